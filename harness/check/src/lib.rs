//! How a running check reports to the runner.
//!
//! Exit codes and printed text prove nothing: the code under test can call `process::exit(0)` or
//! print "test result: ok". So the runner hands each check two random tokens on stdin, the check
//! takes them before any of that code runs, and writes one back only when its body has ended.

mod panics;
mod receipt;

pub use panics::{describe_panic, tidy_path};
pub use receipt::Receipt;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::{env, fs, io, process};

/// Names the file for the [`Receipt`]. Unset under plain `cargo test`.
pub const RECEIPT_VARIABLE: &str = "WORKSHOP_RECEIPT";

/// Runs the body of a `#[check]`.
pub fn run(body: &dyn Fn()) {
    let Some(receipt_path) = env::var_os(RECEIPT_VARIABLE) else {
        return body();
    };
    let tokens = io::read_to_string(io::stdin()).expect("the runner sends the tokens");

    static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);
    panic::set_hook(Box::new(|info| {
        let mut last = LAST_PANIC.lock().expect("nothing panics under this lock");
        if last.is_none() || !panics::is_echo(info) {
            *last = Some(describe_panic(info));
        }
    }));

    let failure = panic::catch_unwind(AssertUnwindSafe(body)).err().map(|_| {
        let mut last = LAST_PANIC.lock().expect("nothing panics under this lock");
        last.take().unwrap_or_else(|| "The check panicked.".into())
    });
    fs::write(receipt_path, Receipt { failure }.encode(&tokens)).expect("the receipt is writable");
    // Leave before the test harness adds its summary to what the learner's code has printed.
    process::exit(0);
}
