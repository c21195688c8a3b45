//! Real threads.

use std::sync::Barrier;
use std::thread;

/// Runs `work(0)` to `work(count - 1)` on threads that start together.
pub fn on_threads(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let start = &Barrier::new(count);
    thread::scope(|scope| {
        for index in 0..count {
            scope.spawn(move || {
                start.wait();
                work(index);
            });
        }
    });
}
