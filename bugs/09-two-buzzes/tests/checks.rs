use bloom_filter::Params;
use subject::{Alert, Outbox};
use testkit::check;

#[check]
fn an_alert_is_sent_once_and_few_are_lost() {
    let outbox = Outbox::new(Params::new(9_586, 7, 9).unwrap());
    let alerts = || (0..1_000).map(|index| Alert { device: index * 1_000_003, event: 1 });
    let lost = alerts().filter(|&alert| !outbox.claim(alert)).count();
    assert!(lost <= 10, "{lost} of 1,000 new alerts were never sent; about 2 may be.");
    for alert in alerts() {
        assert!(outbox.was_sent(alert), "{alert:?} was claimed, but is not shown as sent.");
        assert!(!outbox.claim(alert), "{alert:?} was sent twice.");
    }
    let phantoms = alerts().filter(|&alert| outbox.was_sent(Alert { event: 2, ..alert })).count();
    assert!(phantoms <= 30, "{phantoms} of 1,000 alerts that nobody claimed are shown as sent.");
}
