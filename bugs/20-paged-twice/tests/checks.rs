use bloom_filter::Params;
use subject::{Action, Triage};
use testkit::{assert_all_present, check, keys, text};

#[check]
fn one_report_at_a_time_gives_one_ticket_a_crash() {
    let (triage, crashes) = (Triage::new(Params::new(9_586, 7, 20).unwrap()), keys("draw_", 1_000));
    let receive = |top: &[u8], bottom| triage.receive(&[text(top), "layout", "frame", bottom]);
    let tickets = crashes.iter().filter(|top| receive(top, "tap") == Action::OpenTicket).count();
    assert!(tickets >= 990, "1,000 different crashes got only {tickets} tickets.");
    assert_all_present(&crashes, |top| receive(top, "swipe") == Action::Count);
}
