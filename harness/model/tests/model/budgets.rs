//! Scenes with more schedules than the budget.

use std::panic::{AssertUnwindSafe, catch_unwind};

use model::sync::atomic::AtomicU64;
use model::sync::atomic::Ordering::SeqCst;
use model::{Fault, Model, race};

/// Two threads draw nine tickets each. Returns the second one's first.
fn draw_tickets() -> u64 {
    let next = AtomicU64::new(0);
    let draw = || std::array::from_fn::<_, 9, _>(|_| next.fetch_add(1, SeqCst))[0];
    race(("", draw), ("", draw)).1
}

fn sound() {
    assert!(draw_tickets() <= 9);
}

/// It needs an early interruption, and the full search tries the late ones first.
fn faulty() {
    assert!(draw_tickets() != 1, "It drew ticket 1.");
}

fn within(max_schedules: u64) -> Model {
    Model { max_schedules, ..Model::default() }
}

fn large_failure(model: Model, scene: fn()) -> Option<String> {
    let panic = catch_unwind(AssertUnwindSafe(|| model.check_large(scene))).err()?;
    Some(*panic.downcast().unwrap())
}

#[test]
fn a_large_scene_is_narrowed_until_its_search_can_finish() {
    for budget in [300, 3_000] {
        assert_eq!(within(budget).run(&sound).unwrap_err().fault, Fault::Inconclusive);
        assert_eq!(large_failure(within(budget), sound), None);
    }
}

#[test]
fn narrowing_finds_a_fault_that_lies_beyond_the_full_searchs_budget() {
    assert_eq!(within(300).run(&faulty).unwrap_err().fault, Fault::Inconclusive);
    assert!(large_failure(within(300), faulty).unwrap().contains("It drew ticket 1."));
}

#[test]
fn if_no_search_finishes_it_is_no_pass() {
    assert!(large_failure(within(10), sound).unwrap().starts_with("Inconclusive"));
}
