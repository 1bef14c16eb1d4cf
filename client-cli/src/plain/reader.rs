//! Reads a line whenever one is asked for, from standard input or from a visitor.

use std::io;
use std::sync::{Arc, mpsc as blocking};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use tokio::sync::mpsc;

use super::lines::{read_hidden, read_line, read_verbatim};
use crate::error::Error;
use crate::streams::{Remote, Streams};

/// How a line is to be read.
pub(super) enum Reading {
    Trimmed,
    /// With its spaces, as a password from a pipe is.
    Verbatim,
    /// Key by key, from a terminal that echoes nothing.
    Hidden,
}

/// The player's lines.
pub(super) enum LineReader {
    /// A thread reads standard input. A pending read does not keep the process alive.
    Standard {
        requests: blocking::Sender<Reading>,
        lines: mpsc::Receiver<String>,
        /// Whether a line has been requested and not yet taken.
        is_reading: bool,
    },
    Remote(Arc<Remote>),
}

impl LineReader {
    /// Reads nothing until it is asked to.
    pub(super) fn new(streams: &Streams) -> Self {
        if let Streams::Remote(remote) = streams {
            return Self::Remote(Arc::clone(remote));
        }
        let (requests, requested) = blocking::channel();
        let (read, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            for reading in requested {
                let input = &mut io::stdin().lock();
                let line = match reading {
                    Reading::Trimmed => read_line(input),
                    Reading::Verbatim => read_verbatim(input),
                    Reading::Hidden => read_hidden(input),
                };
                let Some(line) = line else { break };
                if read.blocking_send(line).is_err() {
                    break;
                }
            }
        });
        Self::Standard { requests, lines, is_reading: false }
    }

    /// The next line, or `None` at the end of input. It is safe to cancel.
    pub(super) async fn read(&mut self, reading: Reading) -> Option<String> {
        match self {
            Self::Standard { requests, lines, is_reading } => {
                if !std::mem::replace(is_reading, true) {
                    _ = requests.send(reading);
                }
                let line = lines.recv().await?;
                *is_reading = false;
                Some(line)
            }
            Self::Remote(remote) => {
                let line = remote.read_line(!matches!(reading, Reading::Hidden)).await?;
                match reading {
                    Reading::Trimmed => read_line(&mut &line[..]),
                    Reading::Verbatim | Reading::Hidden => read_verbatim(&mut &line[..]),
                }
            }
        }
    }

    /// Prompts at a terminal, and reads a line that is not shown. `None` at the end of input, and after Ctrl-C.
    pub(super) async fn read_secret(&mut self, streams: &Streams, prompt: &str) -> Result<Option<String>, Error> {
        let is_standard = matches!(self, Self::Standard { .. });
        if is_standard {
            enable_raw_mode().map_err(|why| Error::Other(format!("This terminal cannot hide a password ({why}).")))?;
        }
        streams.write_error(&format!("{prompt} "));
        let secret = self.read(Reading::Hidden).await;
        if is_standard {
            _ = disable_raw_mode();
            streams.write_error("\n");
        }
        Ok(secret)
    }
}
