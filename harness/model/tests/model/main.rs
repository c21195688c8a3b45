//! The model's verdicts, on programs whose right answer is known.

mod brute_force;
mod budgets;
mod chases;
mod differential;
mod litmus;
mod stories;
mod waiting;

use std::collections::BTreeSet;
use std::sync::Mutex;

use model::{Failure, Model};

/// Every value that `program` can return.
fn outcomes<T: Ord + Send>(program: impl Fn() -> T + Sync) -> BTreeSet<T> {
    let seen = Mutex::new(BTreeSet::new());
    model::check(|| {
        let outcome = program();
        seen.lock().unwrap().insert(outcome);
    });
    seen.into_inner().unwrap()
}

fn failure(program: impl Fn() + Sync) -> Failure {
    Model::default().run(&program).expect_err("the model should reject this program")
}
