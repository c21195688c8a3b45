//! The runner, as a learner calls it.

mod calls;
mod keepsakes;
mod misbehaviour;
mod staleness;
#[cfg(unix)]
mod terminals;
mod watching;

use std::time::Duration;

use fixture::Checkout;

/// Only ends a run that has already failed.
const PATIENCE: Duration = Duration::from_secs(900);

fn checkout() -> Checkout {
    Checkout::new(env!("CARGO_BIN_EXE_xtask"), env!("CARGO_TARGET_TMPDIR"))
}
