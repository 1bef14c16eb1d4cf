//! A running command on pipes, and how it ended.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

use super::transcript::{Text, Transcript};

/// A child that is typed to and listened to. It is killed when it is dropped.
pub(crate) struct Process {
    child: Child,
    output: Transcript,
    errors: Transcript,
}

impl Process {
    /// Starts a command from [`Home::command`](super::Home::command).
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { output: follow(child.stdout.take()), errors: follow(child.stderr.take()), child }
    }

    /// Types a line. A child that has already left is judged by its output and its status instead.
    pub(crate) fn type_line(&mut self, line: &str) {
        _ = self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes());
    }

    /// Waits for a text on standard output, and returns what came since the last wait.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> Text {
        self.output.expect(text)
    }

    /// The same for standard error.
    #[track_caller]
    pub(crate) fn expect_error(&mut self, text: &str) -> Text {
        self.errors.expect(text)
    }

    /// Its process ID.
    pub(crate) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Sends a signal.
    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// Ends the input and waits for the exit, which must not be a panic.
    #[track_caller]
    pub(crate) fn finish(mut self) -> Finished {
        drop(self.child.stdin.take());
        let (output, errors) = (self.output.whole(), self.errors.whole());
        errors.lacks("panicked");
        Finished { status: self.child.wait().unwrap(), output, errors }
    }
}

impl Drop for Process {
    /// Leaves no process behind, even after a failed assertion.
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A stream's transcript, which is empty if the stream goes elsewhere.
fn follow(stream: Option<impl Read + Send + 'static>) -> Transcript {
    stream.map_or_else(|| Transcript::follow(io::empty()), Transcript::follow)
}

/// Everything that a command left.
#[must_use = "say how it should have ended"]
pub(crate) struct Finished {
    status: ExitStatus,
    pub(crate) output: Text,
    pub(crate) errors: Text,
}

impl Finished {
    /// Asserts status 0, and returns standard output.
    #[track_caller]
    pub(crate) fn success(self) -> Text {
        assert!(self.status.success(), "{}:\n{}\n{}", self.status, self.output, self.errors);
        self.output
    }

    /// Asserts this status, and returns standard error.
    #[track_caller]
    pub(crate) fn failure(self, status: i32) -> Text {
        assert_eq!(self.status.code(), Some(status), "\n{}\n{}", self.output, self.errors);
        self.errors
    }
}
