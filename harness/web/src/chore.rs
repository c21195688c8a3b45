//! Work that a server repeats beside its requests.

use std::thread;
use std::time::Duration;

/// Runs `chore` on a thread of its own: at once, and again after each `pause`.
pub fn every(pause: Duration, mut chore: Box<dyn FnMut() + Send>) {
    thread::spawn(move || {
        loop {
            chore();
            thread::sleep(pause);
        }
    });
}
