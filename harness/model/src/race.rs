//! How a check starts threads. Each is a label, which heads its column in the story, and a closure.

use crate::engine::{self, threads};

/// Runs two threads in every possible order and returns their results.
pub fn race<A: Send, B: Send>(
    a: (&str, impl FnOnce() -> A + Send),
    b: (&str, impl FnOnce() -> B + Send),
) -> (A, B) {
    let (mut first, mut second) = (None, None);
    threads::run_together(vec![job(a, &mut first), job(b, &mut second)], false);
    (finished(first), finished(second))
}

/// [`race`] for three threads, which is the most that one model can start.
pub fn race3<A: Send, B: Send, C: Send>(
    a: (&str, impl FnOnce() -> A + Send),
    b: (&str, impl FnOnce() -> B + Send),
    c: (&str, impl FnOnce() -> C + Send),
) -> (A, B, C) {
    let (mut first, mut second, mut third) = (None, None, None);
    let jobs = vec![job(a, &mut first), job(b, &mut second), job(c, &mut third)];
    threads::run_together(jobs, false);
    (finished(first), finished(second), finished(third))
}

/// Suspends the first thread at each of its steps in turn, and requires the second to run from
/// start to end meanwhile. Waiting for a lock fails this, and so does spinning.
pub fn while_suspended<A: Send, B: Send>(
    suspended: (&str, impl FnOnce() -> A + Send),
    running: (&str, impl FnOnce() -> B + Send),
) -> (A, B) {
    let (mut first, mut second) = (None, None);
    threads::run_together(vec![job(suspended, &mut first), job(running, &mut second)], true);
    (finished(first), finished(second))
}

/// Plays one schedule, in which `rival` is called before every step of `quarry`, for up to 12,000
/// steps. It catches a retry loop that gives up. If the rival has to wait, the quarry goes on.
pub fn chase<A: Send>(
    quarry: (&str, impl FnOnce() -> A + Send),
    (label, mut rival): (&str, impl FnMut(NextStep) + Send),
) -> A {
    let mut result = None;
    engine::chase::run(job(quarry, &mut result), label, || rival(NextStep(())));
    finished(result)
}

/// The step that the quarry of a [`chase`] is about to take.
#[derive(Debug, Clone, Copy)]
pub struct NextStep(());

impl NextStep {
    /// Runs `action`, and returns whether it touched the atomic or lock that this step will.
    pub fn meets(self, action: impl FnOnce()) -> bool {
        engine::chase::meets_next_step(action)
    }
}

/// Waits until every other thread has finished or is waiting, as they would during a very slow
/// call. Threads that settle at the same time go on together.
pub fn settle() {
    threads::settle();
}

/// How many times atomics are written to while `action` runs, even with the values that they had.
pub fn writes_during(action: impl FnOnce()) -> u64 {
    let before = engine::with(|run| run.writes);
    action();
    engine::with(|run| run.writes) - before
}

/// Adds a line to the current thread's column, for an event that the model cannot see.
pub fn note(text: impl Into<String>) {
    engine::note(text.into());
}

fn job<'a, T: Send>(
    (label, work): (&str, impl FnOnce() -> T + Send + 'a),
    result: &'a mut Option<T>,
) -> threads::Job<'a> {
    threads::Job { label: label.to_owned(), work: Box::new(move || *result = Some(work())) }
}

fn finished<T>(result: Option<T>) -> T {
    result.expect("a thread that does not finish stops the model")
}
