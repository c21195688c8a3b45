//! `cargo xtask watch`
//!
//! It looks at the item's few files many times a second instead of asking for events. So it works
//! the same on every mount and with every editor, and a save that changes nothing starts nothing.

mod run;
mod screen;

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::Result;
use course::{Course, Item, Judge, Tree};

use crate::commands::hint::next_hint;
use crate::commands::{ITEM_HELP, next_after, one_item};
use crate::style::{FAINT, STRONG};
use crate::{Outcome, markdown};
use run::Run;
use screen::Screen;

/// Check your code at every save
#[derive(clap::Args)]
pub struct Watch {
    #[arg(help = ITEM_HELP)]
    item: Vec<String>,
    /// Look for changes only four times a second, to spare a network or container mount
    #[arg(long)]
    poll: bool,
}

enum Message {
    Key(char),
    Quit,
    /// From the run with this number: a line of its output, or `None` at the end.
    Output(u64, Option<String>),
}

struct Session<'a> {
    course: &'a Course,
    item: &'a Item,
    /// The files that the latest run was started for.
    checked: Tree,
    run: Option<Run>,
    runs_started: u64,
    screen: Screen,
    messages: Sender<Message>,
}

impl Watch {
    pub fn run(self, course: &Course) -> Result<Outcome> {
        let item = one_item(course, &self.item)?;
        let interval = Duration::from_millis(if self.poll { 250 } else { 15 });
        let (messages, inbox) = mpsc::channel();
        let on_signal = messages.clone();
        ctrlc::set_handler(move || _ = on_signal.send(Message::Quit))?;
        let screen = Screen::open(messages.clone())?;
        let mut session = Session {
            course,
            item,
            checked: Tree::default(),
            run: None,
            runs_started: 0,
            screen,
            messages,
        };
        session.check(item)?;

        let mut last_seen = session.checked.clone();
        loop {
            match inbox.recv_timeout(interval) {
                Ok(Message::Quit | Message::Key('q')) => return Ok(Outcome::Success),
                Ok(Message::Key(key)) => session.press(key)?,
                Ok(Message::Output(run, line)) if run == session.runs_started => {
                    session.output(line)?
                }
                Ok(Message::Output(..)) => {}
                Err(_) => {
                    // Only what is seen twice running counts, since a save can be caught half-way.
                    let files = Tree::read(&session.item.path(""))?;
                    if files != session.checked && files == last_seen {
                        session.check(session.item)?;
                    }
                    last_seen = files;
                }
            }
        }
    }
}

impl<'a> Session<'a> {
    /// Abandons the run in progress, and starts one for `item` as it now stands.
    fn check(&mut self, item: &'a Item) -> Result<()> {
        self.run = None;
        (self.item, self.checked) = (item, Tree::read(&item.path(""))?);
        self.runs_started += 1;
        self.screen.clear();
        self.run = Some(Run::start(item, self.runs_started, self.messages.clone())?);
        Ok(())
    }

    fn output(&mut self, line: Option<String>) -> Result<()> {
        match line {
            Some(line) => self.screen.print(&line),
            None => {
                self.run.take().map(Run::finish).transpose()?;
                self.offer_keys();
            }
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Result<()> {
        match key {
            'h' => {
                self.screen.print(&format!("\n{}", next_hint(self.course, self.item)?.0.trim_end()))
            }
            'l' => {
                let lesson = markdown::render_file(&self.item.path("README.md"))?;
                self.screen.print(&format!("\n{lesson}"));
            }
            'n' => {
                self.run = None;
                match next_after(self.course, &mut Judge::new(self.course), self.item)? {
                    Some(next) => return self.check(next),
                    None => self.screen.print("\nEvery other item passes."),
                }
            }
            _ => return Ok(()),
        }
        self.offer_keys();
        Ok(())
    }

    fn offer_keys(&self) {
        self.screen.print(&format!("\n{FAINT}Watching {}/src/{FAINT:#}", self.item.folder));
        if self.screen.has_keys() {
            let keys = [('l', "lesson"), ('h', "hint"), ('n', "next item"), ('q', "quit")];
            self.screen.print(
                &keys.map(|(key, action)| format!("{STRONG}{key}{STRONG:#} {action}")).join("   "),
            );
        }
    }
}
