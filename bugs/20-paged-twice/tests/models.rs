use bloom_filter::Params;
use modelled::{Action, Triage};
use testkit::check;

fn triage() -> Triage {
    Triage::new(Params::new(16, 1, 0).unwrap())
}

/// How many tickets two simultaneous reports get. Later reports of either must get none.
fn tickets_for(one: &str, other: &str) -> usize {
    let triage = triage();
    let actions =
        model::race((one, || triage.receive(&[one])), (other, || triage.receive(&[other])));
    for crash in [one, other] {
        assert!(
            triage.receive(&[crash]) == Action::Count,
            "The {crash} has been reported already, but a later report opens a ticket."
        );
    }
    [actions.0, actions.1].iter().filter(|&&action| action == Action::OpenTicket).count()
}

#[check]
fn a_wave_of_one_crash_gets_one_ticket() {
    model::check(|| {
        let tickets = tickets_for("crash in login", "crash in login");
        assert!(tickets == 1, "One crash got {tickets} tickets.");
    });
    model::check(|| {
        let triage = triage();
        let login = || triage.receive(&["crash in login"]);
        let login_then_search = || {
            let action = login();
            triage.receive(&["crash in search"]);
            action
        };
        let (one, other) = model::race(
            ("crash in login", login),
            ("crash in login, then in search", login_then_search),
        );
        assert!(one != other, "Both reports of the crash in login got {one:?}.");
    });
}

#[check]
fn two_crashes_get_a_ticket_each() {
    model::check(|| {
        let tickets = tickets_for("crash in login", "crash in search");
        assert!(tickets == 2, "Of two different crashes, {tickets} got a ticket.");
    });
}

#[check]
fn known_crashes_do_not_queue() {
    model::check(|| {
        let triage = triage();
        triage.receive(&["login"]);
        let repeat = ("a known crash", || triage.receive(&["login"]));
        model::while_suspended(repeat, repeat);
    });
}
