//! Runs an item's program.

use std::io::Write;
use std::process::{self, Command, Stdio};
use std::{env, thread};

/// What a program did.
#[derive(Debug)]
pub struct Output {
    /// Whether it exited with status 0.
    pub succeeded: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs `program` to its end with `input` on stdin, and asserts that it did not panic.
#[track_caller]
pub fn run_program(program: &str, arguments: &[&str], input: &[u8]) -> Output {
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("cargo has built the program");
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let output = thread::scope(|scope| {
        // A program is free to stop reading.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the program can be waited for")
    });
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    assert!(
        !stderr.contains("panicked at"),
        "The program panicked on {arguments:?}:\n{}",
        stderr.trim()
    );
    Output { succeeded: output.status.success(), stdout, stderr }
}

/// A path for a file that a program reads or writes. Under the runner it is in the check's own
/// temporary folder, the only place where a graded check may write.
pub fn scratch_file(name: &str) -> String {
    let path = env::temp_dir().join(format!("bloom-workshop-{}-{name}", process::id()));
    path.to_string_lossy().into_owned()
}
