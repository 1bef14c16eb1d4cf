//! The player's input and output: this process's standard streams, or those of a visitor who is elsewhere.

mod keys;
mod line_editor;
mod remote;

use std::future::pending;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

pub use self::remote::{Output, Remote, WindowSize};
use crate::text::Capabilities;

/// Where the player types and reads, with the environment that describes their terminal.
#[derive(Clone)]
pub(crate) enum Streams {
    Standard,
    Remote(Arc<Remote>),
}

impl Streams {
    /// One of the player's environment variables.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        match self {
            Self::Standard => std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()),
            Self::Remote(remote) => remote.variable(name),
        }
    }

    /// What the player's terminal can show, as their environment tells.
    pub(crate) fn capabilities(&self) -> Capabilities {
        Capabilities::from_environment(|name| self.variable(name))
    }

    /// Whether the input comes from a terminal.
    pub(crate) fn is_input_terminal(&self) -> bool {
        match self {
            Self::Standard => io::stdin().is_terminal(),
            Self::Remote(remote) => remote.is_terminal(),
        }
    }

    /// Whether the output goes to a terminal.
    pub(crate) fn is_output_terminal(&self) -> bool {
        match self {
            Self::Standard => io::stdout().is_terminal(),
            Self::Remote(remote) => remote.is_terminal(),
        }
    }

    /// Whether input and output are both a terminal, so that a person can answer questions.
    pub(crate) fn is_interactive(&self) -> bool {
        self.is_input_terminal() && self.is_output_terminal()
    }

    /// Writes text to the output, and flushes it. A closed pipe is an error, where `print!` would panic.
    pub(crate) fn write(&self, text: &str) -> io::Result<()> {
        match self {
            Self::Standard => {
                let mut output = io::stdout().lock();
                output.write_all(text.as_bytes()).and_then(|()| output.flush())
            }
            Self::Remote(remote) => remote.write(text),
        }
    }

    /// Writes text where a person sees it even if the output is redirected, if anybody still reads there.
    pub(crate) fn write_error(&self, text: &str) {
        match self {
            Self::Standard => _ = io::stderr().write_all(text.as_bytes()),
            Self::Remote(remote) => remote.write_error(text),
        }
    }

    /// Waits until the reader has caught up. A long text is written in parts, with this between them.
    pub(crate) async fn drain(&self) {
        if let Self::Remote(remote) = self {
            remote.drain().await;
        }
    }

    /// Completes on Ctrl-C, which is caught from the first poll.
    pub(crate) async fn interrupted(&self) {
        match self {
            Self::Standard => {
                if tokio::signal::ctrl_c().await.is_err() {
                    pending::<()>().await;
                }
            }
            Self::Remote(remote) => remote.interrupted().await,
        }
    }
}
