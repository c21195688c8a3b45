use bloom_filter::Params;
use modelled::{Alert, Outbox};
use testkit::check;

const GOAL: Alert = Alert { device: 7, event: 1 };
const RED_CARD: Alert = Alert { event: 2, ..GOAL };

fn outbox() -> Outbox {
    Outbox::new(Params::new(16, 2, 0).unwrap())
}

fn both_report_the_goal() -> (bool, bool) {
    let outbox = outbox();
    model::race(("provider 1", || outbox.claim(GOAL)), ("provider 2", || outbox.claim(GOAL)))
}

#[check]
fn a_goal_buzzes_at_most_once() {
    model::check(|| assert!(both_report_the_goal() != (true, true), "The phone buzzed twice."));
    model::check(|| {
        let outbox = Outbox::new(Params::new(1_024, 2, 0).unwrap());
        let card_then_goal = || {
            outbox.claim(RED_CARD);
            outbox.claim(GOAL)
        };
        let answers = model::race(
            ("claim a goal", || outbox.claim(GOAL)),
            ("claim a red card, then the goal", card_then_goal),
        );
        assert!(answers != (true, true), "The phone buzzed twice for the goal.");
    });
}

#[check]
fn the_first_goal_of_the_day_is_not_lost() {
    model::check(|| assert!(both_report_the_goal() != (false, false), "The phone never buzzed."));
    model::check(|| {
        let outbox = Outbox::new(Params::new(1_024, 2, 0).unwrap());
        let answers = model::race(
            ("claim a goal", || outbox.claim(GOAL)),
            ("claim a red card", || outbox.claim(RED_CARD)),
        );
        assert!(answers == (true, true), "Two new events for one phone were answered {answers:?}.");
    });
}

#[check]
fn screens_never_wait() {
    model::check(|| {
        let outbox = outbox();
        model::while_suspended(
            ("claim", || outbox.claim(GOAL)),
            ("was_sent", || outbox.was_sent(GOAL)),
        );
    });
    model::check(|| {
        let outbox = Outbox::new(Params::new(1_024, 2, 0).unwrap());
        outbox.claim(GOAL);
        let (_, answers) = model::while_suspended(
            ("claim the goal again", || outbox.claim(GOAL)),
            ("was_sent, twice", || [GOAL, RED_CARD].map(|alert| outbox.was_sent(alert))),
        );
        assert!(
            answers == [true, false],
            "The goal was claimed long ago and the red card never, but was_sent says {answers:?}."
        );
    });
}

#[check]
fn claims_for_two_phones_are_both_remembered() {
    let alerts = [GOAL, Alert { device: GOAL.device + 1, ..GOAL }];
    model::check(|| {
        let outbox = Outbox::new(Params::new(64, 1, 0).unwrap());
        let answers = model::race(
            ("claim for one phone", || outbox.claim(alerts[0])),
            ("claim for another", || outbox.claim(alerts[1])),
        );
        assert!(answers == (true, true), "New alerts for two phones were answered {answers:?}.");
        for alert in alerts {
            assert!(!outbox.claim(alert), "{alert:?} was claimed, and can be claimed again.");
        }
    });
}
