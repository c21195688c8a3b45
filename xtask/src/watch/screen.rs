//! The terminal, if there is one.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};

use super::Message;
use crate::style::say;

/// Dropping it puts the terminal back as it was, in a panic too.
pub struct Screen {
    is_terminal: bool,
}

impl Screen {
    /// Sends each key press to `messages`. With a pipe at either end there are no keys.
    pub fn open(messages: Sender<Message>) -> Result<Self> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        if is_terminal {
            terminal::enable_raw_mode()?;
            thread::spawn(move || {
                while let Some(key) = next_key() {
                    let _ = messages.send(Message::Key(key));
                }
                messages.send(Message::Quit)
            });
        }
        Ok(Self { is_terminal })
    }

    pub fn has_keys(&self) -> bool {
        self.is_terminal
    }

    pub fn clear(&self) {
        if self.is_terminal {
            let _ = crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0));
        }
    }

    pub fn print(&self, text: &str) {
        // In raw mode a line feed does not return the cursor.
        let carriage_return = if self.is_terminal { "\r" } else { "" };
        text.split('\n').for_each(|line| say!("{line}{carriage_return}"));
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// `None` for Ctrl-C and Ctrl-D, which raw mode delivers as keys, and for a lost terminal.
fn next_key() -> Option<char> {
    loop {
        if let Event::Key(key) = event::read().ok()?
            && let (true, KeyCode::Char(letter)) = (key.is_press(), key.code)
        {
            let is_interrupt =
                key.modifiers.contains(KeyModifiers::CONTROL) && "cd".contains(letter);
            return (!is_interrupt).then_some(letter.to_ascii_lowercase());
        }
    }
}
