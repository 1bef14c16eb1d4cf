//! A running command at a pseudo-terminal.

use std::io::Write;
use std::process::Command;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::transcript::{Text, Transcript};

/// A child at a colour terminal of 24 by 80 that speaks UTF-8. It is killed when it is dropped.
pub(crate) struct Terminal {
    pub(super) child: Box<dyn Child + Send + Sync>,
    pub(super) keyboard: Box<dyn Write + Send>,
    pub(super) screen: Transcript,
    pub(super) master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Starts a command from [`Home::command`](super::Home::command).
    pub(crate) fn start(command: &Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        builder.env("TERM", "xterm-256color");
        builder.env("LANG", "C.UTF-8");
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap_or_default()));
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        Self {
            child: pty.slave.spawn_command(builder).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            screen: Transcript::follow(pty.master.try_clone_reader().unwrap()),
            master: pty.master,
        }
    }

    /// Sends keys as they are, control keys included.
    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line, whatever the prompt.
    pub(crate) fn type_line(&mut self, line: &str) {
        self.press(&format!("{line}\r"));
    }

    /// Leaves with Ctrl-C, and returns all that was shown.
    #[track_caller]
    pub(crate) fn leave(mut self) -> Text {
        self.press("\x03");
        self.success()
    }

    /// Waits for a text, and returns what came since the last wait.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> Text {
        self.screen.expect(text)
    }

    /// Waits for a prompt, types a line, and returns what led up to the prompt.
    #[track_caller]
    pub(crate) fn answer(&mut self, prompt: &str, line: &str) -> Text {
        let before = self.expect(prompt);
        self.type_line(line);
        before
    }

    /// Waits for the command to leave by itself with status 0, and returns all that it showed.
    #[track_caller]
    pub(crate) fn success(mut self) -> Text {
        let shown = self.screen.whole();
        assert!(self.child.wait().unwrap().success(), "{shown}");
        shown
    }
}

impl Drop for Terminal {
    /// Leaves no process behind, even after a failed assertion.
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
