use bloom_filter::Params;
use subject::Gate;
use testkit::{Rate, assert_all_present, check, keys, text};

#[check]
fn valid_tickets_pass_and_refunded_ones_drop_off() {
    let gate = Gate::new(Params::new(9_586, 7, 14).unwrap());
    let (refunded, valid) = (testkit::strangers(1_000), keys("seat-", 1_000));
    for list in [&refunded, &valid] {
        gate.refresh(list.iter().map(|ticket| text(ticket).to_owned()));
    }
    assert_all_present(&valid, |ticket| gate.passes(text(ticket)));
    Rate::at_capacity(1_000, 0.01).assert_not_exceeded(1_000, |ticket| gate.passes(text(ticket)));
    gate.refresh(std::iter::empty());
    assert!(!gate.passes("seat-0"), "Every ticket has been refunded, but \"seat-0\" still passes.");
}
