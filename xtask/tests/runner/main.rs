//! The runner, as a learner calls it.

mod calls;
mod keepsakes;
mod misbehaviour;
mod staleness;
mod watching;

use fixture::Checkout;

fn checkout() -> Checkout {
    Checkout::new(env!("CARGO_BIN_EXE_xtask"), env!("CARGO_TARGET_TMPDIR"))
}
