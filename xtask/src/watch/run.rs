//! One `check`, in a process of its own so that it can be abandoned at any point.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::{env, thread};

use anyhow::Result;
use course::{Family, Item};
use tempfile::TempDir;

use super::Message;

/// Dropping it stops the compiler and the checks, wherever they are.
pub struct Run {
    child: Child,
    family: Family,
    _leftovers: TempDir,
}

impl Run {
    pub fn start(item: &Item, number: u64, messages: Sender<Message>) -> Result<Self> {
        let (leftovers, (reader, writer)) = (tempfile::tempdir()?, io::pipe()?);
        let mut command = Command::new(env::current_exe()?);
        command.args(["check", &item.id.to_string(), "--no-advice"]);
        // The screen takes the colours out again if it must.
        command.env("CLICOLOR_FORCE", "1").envs(["TMPDIR", "TMP"].map(|it| (it, leftovers.path())));
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let (child, family) = Family::spawn(command)?;
        thread::spawn(move || {
            let lines = BufReader::new(reader).lines().map_while(Result::ok);
            lines
                .map(Some)
                .chain([None])
                .try_for_each(|line| messages.send(Message::Output(number, line)))
        });
        Ok(Self { child, family, _leftovers: leftovers })
    }

    /// For a run whose output has ended.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.child.wait().map(drop)?)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.family.kill();
            let _ = self.child.wait();
        }
    }
}
