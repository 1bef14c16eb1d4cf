//! A child's output: awaited as it arrives, and examined afterwards.

use std::io::Read;
use std::ops::Deref;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;
use std::{fmt, thread};

use super::PATIENCE;

/// A stream that is read all the time, so that its writer never blocks.
pub(super) struct Transcript {
    chunks: Receiver<Vec<u8>>,
    pub(super) bytes: Vec<u8>,
    /// Where the last awaited text ended.
    cursor: usize,
}

impl Transcript {
    /// Reads on a thread until the stream ends.
    pub(super) fn follow(mut stream: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { chunks, bytes: Vec::new(), cursor: 0 }
    }

    /// Waits for the next occurrence of a text, and returns everything since the last wait, up to its end.
    #[track_caller]
    pub(super) fn expect(&mut self, text: &str) -> Text {
        let (start, deadline) = (self.cursor, Instant::now() + PATIENCE);
        loop {
            if let Some(at) = self.bytes[start..].windows(text.len()).position(|window| window == text.as_bytes()) {
                self.cursor = start + at + text.len();
                return Text::new(&self.bytes[start..self.cursor]);
            }
            if let Err(why) = self.read_more(deadline) {
                panic!("no {text:?} ({why}) after byte {start} of:\n{}", Text::new(&self.bytes));
            }
        }
    }

    /// Waits for the end of the stream, and returns all of it.
    #[track_caller]
    pub(super) fn whole(&mut self) -> Text {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read_more(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => return Text::new(&self.bytes),
                Err(RecvTimeoutError::Timeout) => panic!("the output did not end:\n{}", Text::new(&self.bytes)),
            }
        }
    }

    /// Takes one more chunk.
    pub(super) fn read_more(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        self.bytes.extend(self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))?);
        Ok(())
    }
}

/// Output, with a terminal's line ends made plain.
pub(crate) struct Text(String);

impl Text {
    /// Output must be UTF-8.
    pub(crate) fn new(bytes: &[u8]) -> Self {
        Self(str::from_utf8(bytes).unwrap().replace("\r\n", "\n"))
    }

    /// Asserts that each part appears, in this order.
    #[track_caller]
    pub(crate) fn shows(&self, parts: &[&str]) -> &Self {
        let mut rest = self.0.as_str();
        for part in parts {
            let Some((_, after)) = rest.split_once(part) else { panic!("no {part:?} in its place in:\n{self}") };
            rest = after;
        }
        self
    }

    /// Asserts that a part appears nowhere.
    #[track_caller]
    pub(crate) fn lacks(&self, part: &str) -> &Self {
        assert!(!self.contains(part), "{part:?} is in:\n{self}");
        self
    }

    /// The rest of the first line that holds this label.
    #[track_caller]
    pub(crate) fn after(&self, label: &str) -> String {
        let Some((_, rest)) = self.split_once(label) else { panic!("no {label:?} in:\n{self}") };
        rest.lines().next().unwrap_or_default().to_owned()
    }

    /// The ID in a game's heading.
    #[track_caller]
    pub(crate) fn room(&self) -> String {
        self.after(", room ")
    }
}

impl Deref for Text {
    type Target = str;

    /// Lends every method of a string.
    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    /// Writes the text as it is.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
