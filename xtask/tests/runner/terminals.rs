//! On a terminal: colours, widths, and the state in which `watch` leaves it.

use std::fs;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use fixture::Checkout;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{PATIENCE, checkout};

/// A command on a terminal of its own.
struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    device: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    first_settings: String,
}

impl Terminal {
    fn start(command: &Command, columns: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env("TERM", "xterm");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let size = PtySize { cols: columns, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let (device, (sender, output)) = (pair.master, mpsc::channel());
        let (mut screen, first_settings) = (device.try_clone_reader().unwrap(), settings(&*device));
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let child = pair.slave.spawn_command(builder).unwrap();
        Self { child, keyboard: device.take_writer().unwrap(), device, output, first_settings }
    }

    /// Returns what was shown up to `phrase`.
    fn wait_for(&self, phrase: &str) -> String {
        let mut bytes = Vec::new();
        loop {
            let shown = String::from_utf8_lossy(&bytes).into_owned();
            if shown.contains(phrase) {
                return shown;
            }
            let more = self.output.recv_timeout(PATIENCE);
            bytes.extend(more.unwrap_or_else(|_| panic!("no {phrase:?} in {shown}")));
        }
    }

    fn press(&mut self, key: u8) {
        self.keyboard.write_all(&[key]).unwrap();
    }

    fn is_as_it_was(&self) -> bool {
        settings(&*self.device) == self.first_settings
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

fn settings(device: &dyn MasterPty) -> String {
    let modes = device.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

#[test]
fn no_color_takes_every_colour_away() {
    let course = checkout();
    for (call, last_words) in [("list", "Next:"), ("show 7", "Next:"), ("watch 7", "quit")] {
        let mut command = course.command(call);
        let coloured = Terminal::start(&command, 80).wait_for(last_words);
        let plain = Terminal::start(command.env("NO_COLOR", "1"), 80).wait_for(last_words);
        assert!(coloured.contains("\x1b[0m"), "{coloured:?}");
        // `watch` still clears the screen.
        assert!(!plain.replace("\x1b[2J\x1b[1;1H", "").contains('\x1b'), "{plain:?}");
    }
}

#[test]
fn a_narrow_terminal_gets_prose_and_lists_that_fit() {
    let course = checkout();
    for (call, last_words) in [("show 7", "Next:"), ("hint 7", "For another"), ("list", "Next:")] {
        let shown =
            Terminal::start(course.command(call).env("NO_COLOR", "1"), 40).wait_for(last_words);
        let before = &shown[..shown.find(last_words).unwrap()];
        // Code and diagrams are indented, and never wrapped.
        for line in before.lines().filter(|line| !line.starts_with("    ")) {
            assert!(line.chars().count() <= 40, "`{call}` shows {line:?}");
        }
    }
}

#[test]
fn watch_leaves_the_terminal_as_it_was_however_it_ends() {
    let ends_with = |code: u32, end: &dyn Fn(&mut Terminal, &Checkout)| {
        let course = checkout();
        let mut terminal = Terminal::start(&course.command("watch 7"), 80);
        terminal.wait_for("quit");
        assert!(!terminal.is_as_it_was());
        end(&mut terminal, &course);
        assert_eq!(terminal.child.wait().unwrap().exit_code(), code);
        assert!(terminal.is_as_it_was());
    };
    ends_with(0, &|terminal, _| terminal.press(b'q'));
    ends_with(0, &|terminal, _| terminal.press(b'\x03'));
    ends_with(0, &|terminal, _| {
        let id = terminal.child.process_id().unwrap().to_string();
        assert!(Command::new("kill").arg(id).status().unwrap().success());
    });
    ends_with(2, &|terminal, course| {
        fs::remove_file(course.path("7", "README.md")).unwrap();
        terminal.press(b'l');
        terminal.wait_for("README.md: No such file");
    });
}
