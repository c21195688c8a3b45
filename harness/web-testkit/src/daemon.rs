//! An item's server, as a process of its own.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::ops::Deref;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::thread::{self, JoinHandle};

use tempfile::NamedTempFile;

use crate::Caller;

/// A running program. Dropping it is `kill -9`.
pub struct Daemon {
    child: Mutex<Child>,
    /// Read all along, or a learner's `println!`s would fill the pipe and stop the server.
    stdout: Option<JoinHandle<String>>,
    caller: Caller,
}

/// What a program printed as it refused to start.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Daemon {
    /// Starts `program` on a free port, and waits until it listens.
    #[track_caller]
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        match Self::try_start(&mut Self::command(program, arguments)) {
            Ok(daemon) => daemon,
            Err(Refusal(message)) => panic!("The server did not start:\n{message}"),
        }
    }

    /// The command that [`start`](Self::start) runs.
    pub fn command(program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(["--listen", "127.0.0.1:0"]).args(arguments).env_remove(web::TOKEN_VARIABLE);
        command
    }

    /// Runs `command` until it listens or exits. Asserts that it does not panic.
    #[track_caller]
    pub fn try_start(command: &mut Command) -> Result<Self, Refusal> {
        let (file, path) = NamedTempFile::new().expect("there is a temporary folder").into_parts();
        let stderr = move || String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into();
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(file);
        let mut child = command.spawn().expect("cargo has built the program");
        let mut stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let address = (&mut stdout)
            .lines()
            .map_while(Result::ok)
            .find_map(|line| line.strip_prefix("listening on http://")?.parse().ok());
        let Some(address) = address else {
            child.wait().expect("the program can be waited for");
            let message: String = stderr();
            assert!(!message.contains("panicked at"), "The server panicked:\n{}", message.trim());
            return Err(Refusal(message));
        };
        let mut caller = Caller::new(address);
        caller.server_output = Box::new(stderr);
        let stdout = thread::spawn(move || {
            let mut bytes = Vec::new();
            stdout.read_to_end(&mut bytes).expect("the pipe is readable");
            String::from_utf8_lossy(&bytes).into()
        });
        Ok(Self { child: Mutex::new(child), stdout: Some(stdout), caller })
    }

    /// `kill -9`, even while other threads are calling it.
    pub fn kill(&self) {
        let mut child = self.child.lock().expect("nothing panics under this lock");
        // Both fail only if it has ended already.
        let _ = (child.kill(), child.wait());
    }

    /// Kills it, and returns what it printed after its address, on either stream.
    pub fn output(mut self) -> String {
        self.kill();
        let stdout = self.stdout.take().and_then(|reader| reader.join().ok());
        (self.caller.server_output)() + &stdout.expect("its output has been read")
    }
}

#[cfg(unix)]
impl Daemon {
    /// Sends SIGUSR1.
    pub fn send_user_signal(&self) {
        self.signal(rustix::process::Signal::USR1);
    }

    /// Sends SIGTERM, and asserts that it exits with success.
    #[track_caller]
    pub fn stop(self) {
        self.signal(rustix::process::Signal::TERM);
        let status = self.child.lock().unwrap().wait().expect("the program can be waited for");
        assert!(status.success(), "After SIGTERM it ended with {status}:\n{}", self.output());
    }

    fn signal(&self, signal: rustix::process::Signal) {
        let id = rustix::process::Pid::from_child(&self.child.lock().unwrap());
        rustix::process::kill_process(id, signal).expect("the program is running");
    }
}

impl Deref for Daemon {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.kill();
    }
}
