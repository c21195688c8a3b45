//! The runner, as a learner calls it.

mod calls;
mod keepsakes;
mod misbehaviour;
mod staleness;
mod watching;

use fixture::Checkout;

/// The line of task 7's reference that sets a bit.
const SET_BIT: &str = "self.words[probe.word].fetch_or(probe.mask, Relaxed);";

const LOST_UPDATE: &str = "let word = &self.words[probe.word];
word.store(word.load(Relaxed) | probe.mask, Relaxed);";

fn checkout() -> Checkout {
    Checkout::new(env!("CARGO_BIN_EXE_xtask"), env!("CARGO_TARGET_TMPDIR"))
}
