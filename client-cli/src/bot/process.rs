//! A child process that is spoken to in lines, and that leaves nothing running.

use std::ffi::OsString;
use std::io;
use std::process::Stdio;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::Fault;

/// A running program, in its own process group so that its children can be killed with it. It shares our standard
/// error.
pub(super) struct Process {
    child: Child,
    /// The group's ID, until the group has been killed.
    group: Option<u32>,
    /// Kept apart from the child, which would close it on being waited for.
    input: Option<ChildStdin>,
    output: ChildStdout,
    /// Output that has been read, and not yet taken as a line.
    pending: Vec<u8>,
    /// How many bytes have come since the latest request.
    received: usize,
}

impl Process {
    /// The most that a program may write in answer to one request.
    const MAX_ANSWER: usize = 16 << 10;

    /// Runs the executable directly, with no shell.
    pub(super) fn start(words: &[OsString]) -> Result<Self, Fault> {
        let (executable, arguments) = words.split_first().ok_or(Fault::Unstartable(io::ErrorKind::NotFound.into()))?;
        let mut command = Command::new(executable);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(Fault::Unstartable)?;
        let output = child.stdout.take().expect("the output is piped");
        Ok(Self { group: child.id(), input: child.stdin.take(), child, output, pending: Vec::new(), received: 0 })
    }

    /// Writes a line to the program. A failed write is ignored, since the next read reports what became of the program.
    pub(super) async fn send(&mut self, line: &str) {
        self.received = 0;
        if let Some(input) = &mut self.input {
            _ = input.write_all(format!("{line}\n").as_bytes()).await;
        }
    }

    /// The next line, trimmed.
    pub(super) async fn line(&mut self) -> Result<String, Fault> {
        loop {
            if let Some(end) = self.pending.iter().position(|&byte| byte == b'\n') {
                let line: Vec<_> = self.pending.drain(..=end).collect();
                return Ok(String::from_utf8_lossy(&line).trim().to_owned());
            }
            self.read_more().await?;
        }
    }

    /// The next line that is not blank.
    pub(super) async fn non_blank_line(&mut self) -> Result<String, Fault> {
        loop {
            let line = self.line().await?;
            if !line.is_empty() {
                return Ok(line);
            }
        }
    }

    /// Whether the program has written more than whitespace since its latest answer. This does not wait.
    pub(super) fn has_extra_output(&mut self) -> bool {
        if self.received == 0 {
            return false;
        }
        _ = self.read_more().now_or_never();
        !self.pending.trim_ascii().is_empty()
    }

    /// Tells the program that nothing more will come.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the program to exit, and returns that as a fault. It is safe to cancel.
    pub(super) async fn exit(&mut self) -> Fault {
        let status = self.child.wait().await;
        self.kill_group();
        status.map_or(Fault::Closed, Fault::Crashed)
    }

    /// Waits for more output. An exit kills the group, whose other members might hold the pipe open for ever.
    async fn read_more(&mut self) -> Result<(), Fault> {
        const EXIT_TIMEOUT: Duration = Duration::from_millis(500);
        let mut chunk = [0; 4096];
        let length = tokio::select! {
            biased;
            read = self.output.read(&mut chunk) => read.unwrap_or(0),
            _ = self.child.wait(), if self.group.is_some() => {
                self.kill_group();
                return Ok(());
            }
        };
        if length == 0 {
            return Err(timeout(EXIT_TIMEOUT, self.exit()).await.unwrap_or(Fault::Closed));
        }
        self.pending.extend(&chunk[..length]);
        self.received += length;
        if self.received > Self::MAX_ANSWER { Err(Fault::Flooded) } else { Ok(()) }
    }

    /// Kills the program and its descendants. It does so only once, since the system may reuse the group's ID.
    fn kill_group(&mut self) {
        let group = self.group.take();
        #[cfg(unix)]
        if let Some(group) = group.and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)) {
            _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

impl Drop for Process {
    /// Leaves nothing running, however the game ended.
    fn drop(&mut self) {
        self.kill_group();
    }
}
