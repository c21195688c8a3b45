//! `cargo test -p bloom-service --test long_soak -- --ignored --nocapture`

extern crate bloom_service as subject;

#[path = "../../../exercises/20-production-wrapper/tests/soak.rs"]
mod soak;
#[expect(dead_code, reason = "the checks use the rest")]
#[path = "../../../exercises/20-production-wrapper/tests/table.rs"]
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

#[test]
#[ignore = "takes a minute"]
fn a_minute_of_everything_at_once_denies_no_key() {
    let start = Instant::now();
    let tally = soak::soak(&|_| start.elapsed() > Duration::from_secs(60));
    println!("{tally:?}");
    assert!(tally.reloads.load(Relaxed) >= 200 && tally.rebuilds.load(Relaxed) >= 200);
}
