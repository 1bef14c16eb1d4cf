//! The streams of a visitor who is elsewhere. The client uses one side, and whatever carries their bytes the other.

use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, DuplexStream};
use tokio::sync::{Mutex, watch};
use tokio::task::coop;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::keys::KeyDecoder;
use super::line_editor::{Edit, LineEditor};

/// The size of a terminal, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSize {
    /// Its width.
    pub columns: u16,
    /// Its height.
    pub rows: u16,
}

/// Some bytes for the visitor.
#[derive(Debug)]
pub struct Output {
    /// What to send.
    pub bytes: Vec<u8>,
    /// Whether they belong on standard error.
    pub is_error: bool,
}

/// A visitor's input, output, window and environment. Writing never waits, and every buffer is bounded.
pub struct Remote {
    variables: HashMap<String, String>,
    /// `None` without a terminal.
    window: Option<watch::Sender<WindowSize>>,
    input: Mutex<Input>,
    unsent: watch::Sender<Unsent>,
    interruption: CancellationToken,
}

/// The input, with whatever has been read of it and not yet used. Keeping that here makes every read safe to cancel.
struct Input {
    bytes: BufReader<DuplexStream>,
    keys: KeyDecoder,
    /// When an Escape that nothing follows counts as that key, and not as the start of a sequence.
    escape_at: Instant,
    /// The line so far, from a terminal.
    editor: LineEditor,
    /// The line so far, from a pipe.
    piped_line: Vec<u8>,
}

/// The output that waits to be sent.
#[derive(Default)]
struct Unsent {
    parts: VecDeque<Output>,
    bytes: usize,
}

impl Remote {
    /// The most text that may be pasted at once, or piped in as a file.
    pub const MAX_TEXT_BYTES: usize = KeyDecoder::MAX_PASTE_BYTES;
    /// With more than this unsent, the client holds back whatever can wait.
    const BACKLOG_BYTES: usize = 4 << 10;
    /// With more than this unsent, writing fails.
    const MAX_UNSENT_BYTES: usize = 2 << 20;

    /// Makes the streams of a visitor with this environment, and with a terminal if there is a `window`. Their input is
    /// to be written to the returned pipe, and ends when that is dropped.
    pub fn new(variables: HashMap<String, String>, window: Option<WindowSize>) -> (Arc<Self>, DuplexStream) {
        const TYPE_AHEAD_BYTES: usize = 16 << 10;
        const READ_BYTES: usize = 256;
        let (typed, read) = tokio::io::duplex(TYPE_AHEAD_BYTES);
        let input = Input {
            bytes: BufReader::with_capacity(READ_BYTES, read),
            keys: KeyDecoder::default(),
            escape_at: Instant::now(),
            editor: LineEditor::default(),
            piped_line: Vec::new(),
        };
        let remote = Self {
            variables,
            window: window.map(watch::Sender::new),
            input: input.into(),
            unsent: watch::Sender::default(),
            interruption: CancellationToken::new(),
        };
        (remote.into(), typed)
    }

    /// Whether the visitor has a terminal.
    pub fn is_terminal(&self) -> bool {
        self.window.is_some()
    }

    /// Gives the terminal, if there is one, a new size.
    pub fn resize(&self, size: WindowSize) {
        if let Some(window) = &self.window {
            window.send_if_modified(|old| std::mem::replace(old, size) != size);
        }
    }

    /// Asks the client to leave, as Ctrl-C does. Its input ends there.
    pub fn interrupt(&self) {
        self.interruption.cancel();
    }

    /// Whether the client has been asked to leave.
    pub fn is_interrupted(&self) -> bool {
        self.interruption.is_cancelled()
    }

    /// Completes once the client has been asked to leave.
    pub async fn interrupted(&self) {
        self.interruption.cancelled().await;
    }

    /// Waits until there is output to send.
    pub async fn has_output(&self) {
        _ = self.unsent.subscribe().wait_for(|unsent| !unsent.parts.is_empty()).await;
    }

    /// Takes the oldest output that has not been sent, if there is any.
    pub fn take_output(&self) -> Option<Output> {
        let mut taken = None;
        self.unsent.send_if_modified(|unsent| {
            taken = unsent.parts.pop_front();
            unsent.bytes -= taken.as_ref().map_or(0, |part| part.bytes.len());
            taken.is_some()
        });
        taken
    }

    /// Writes text to standard output.
    ///
    /// # Errors
    /// If the visitor is too far behind.
    pub fn write(&self, text: &str) -> io::Result<()> {
        self.write_text(text, false)
    }

    /// Writes text to standard error, unless the visitor is too far behind.
    pub fn write_error(&self, text: &str) {
        _ = self.write_text(text, true);
    }

    /// Reads all of the input, or its first bytes past [`Self::MAX_TEXT_BYTES`]. At a terminal it is typed or pasted,
    /// up to Ctrl-D.
    pub async fn read_to_end(&self) -> Vec<u8> {
        let mut text = Vec::new();
        if self.is_terminal() {
            while text.len() <= Self::MAX_TEXT_BYTES
                && let Some(line) = self.read_line(true).await
            {
                text.extend(line);
            }
        } else {
            let mut input = self.input.lock().await;
            _ = (&mut input.bytes).take(Self::MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut text).await;
        }
        text
    }

    /// One of the visitor's environment variables.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).cloned()
    }

    /// The terminal's size, and its changes. Without a terminal it is nothing, and never changes.
    pub(crate) fn window(&self) -> watch::Receiver<WindowSize> {
        self.window.clone().unwrap_or_default().subscribe()
    }

    /// Writes bytes as they are, for a terminal in raw mode.
    pub(crate) fn write_raw(&self, bytes: &[u8]) -> io::Result<()> {
        self.push(bytes, false)
    }

    /// Whether so much is unsent that whatever can wait should.
    pub(crate) fn is_behind(&self) -> bool {
        self.unsent.borrow().bytes > Self::BACKLOG_BYTES
    }

    /// Waits until the visitor is not behind.
    pub(crate) async fn drain(&self) {
        _ = self.unsent.subscribe().wait_for(|unsent| unsent.bytes <= Self::BACKLOG_BYTES).await;
    }

    /// The terminal's next key, click or paste, or `None` at the end of the input. It is safe to cancel.
    pub(crate) async fn next_event(&self) -> Option<Event> {
        self.interruption.run_until_cancelled(async { self.input.lock().await.next_event().await }).await?
    }

    /// The next line with its line end, or `None` at the end of the input. A terminal's can be edited, and is echoed if
    /// it `is_shown`. It is safe to cancel.
    pub(crate) async fn read_line(&self, is_shown: bool) -> Option<Vec<u8>> {
        let reading = async {
            self.drain().await;
            let mut input = self.input.lock().await;
            if !self.is_terminal() {
                return input.piped_line().await;
            }
            loop {
                let edit = match input.editor.next_pasted() {
                    Some(edit) => edit,
                    None => {
                        let event = input.next_event().await?;
                        input.editor.apply(event)
                    }
                };
                match edit {
                    Edit::Echo(echo) if is_shown => self.write(&echo).ok()?,
                    Edit::Echo(_) => {}
                    Edit::Line(line) => return self.write("\n").ok().map(|()| format!("{line}\n").into()),
                    Edit::End => return None,
                }
            }
        };
        self.interruption.run_until_cancelled(reading).await?
    }

    /// Queues text. A terminal has one stream, and no driver on this side to add its carriage returns.
    fn write_text(&self, text: &str, is_error: bool) -> io::Result<()> {
        if self.is_terminal() {
            self.write_raw(text.replace('\n', "\r\n").as_bytes())
        } else {
            self.push(text.as_bytes(), is_error)
        }
    }

    /// Queues bytes, together with the last ones if those are for the same stream.
    fn push(&self, bytes: &[u8], is_error: bool) -> io::Result<()> {
        if self.unsent.borrow().bytes > Self::MAX_UNSENT_BYTES {
            return Err(io::Error::new(ErrorKind::WouldBlock, "it is not being read"));
        }
        if !bytes.is_empty() {
            self.unsent.send_modify(|unsent| {
                unsent.bytes += bytes.len();
                match unsent.parts.back_mut().filter(|last| last.is_error == is_error) {
                    Some(last) => last.bytes.extend(bytes),
                    None => unsent.parts.push_back(Output { bytes: bytes.into(), is_error }),
                }
            });
        }
        Ok(())
    }
}

impl Input {
    /// Decodes the next event. A flood of them lets the thread's other visitors go first.
    async fn next_event(&mut self) -> Option<Event> {
        const ESCAPE_WAIT: Duration = Duration::from_millis(25);
        coop::consume_budget().await;
        loop {
            if let Some(event) = self.keys.pop() {
                return Some(event);
            }
            let read = if self.keys.is_after_escape() {
                timeout_at(self.escape_at, self.bytes.fill_buf()).await.ok()
            } else {
                Some(self.bytes.fill_buf().await)
            };
            let Some(read) = read else {
                self.keys.end_escape();
                continue;
            };
            let bytes = read.ok().filter(|bytes| !bytes.is_empty())?;
            let length = bytes.len();
            self.keys.feed(bytes);
            self.bytes.consume(length);
            self.escape_at = Instant::now() + ESCAPE_WAIT;
        }
    }

    /// Reads up to the next line end. Of a very long line, only the start is kept.
    async fn piped_line(&mut self) -> Option<Vec<u8>> {
        const KEPT_BYTES: usize = 16 << 10;
        coop::consume_budget().await;
        loop {
            let bytes = self.bytes.fill_buf().await.ok()?;
            let end = bytes.iter().position(|&byte| byte == b'\n');
            let length = end.map_or(bytes.len(), |at| at + 1);
            if self.piped_line.len() < KEPT_BYTES {
                self.piped_line.extend(&bytes[..length]);
            }
            self.bytes.consume(length);
            if end.is_some() || length == 0 {
                return Some(std::mem::take(&mut self.piped_line)).filter(|line| !line.is_empty());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;
    use tokio::io::AsyncWriteExt;

    use super::*;

    fn sent(remote: &Remote) -> String {
        String::from_utf8(std::iter::from_fn(|| remote.take_output()).flat_map(|part| part.bytes).collect()).unwrap()
    }

    #[tokio::test]
    async fn a_terminal_edits_its_lines_and_hides_a_password() {
        let (remote, mut typed) = Remote::new(HashMap::new(), Some(WindowSize::default()));
        typed.write_all("d界\x7f4\r\x1b[Aoops\x15secret\r\x04".as_bytes()).await.unwrap();
        assert_eq!(remote.read_line(true).await.unwrap(), b"d4\n");
        assert_eq!(remote.read_line(false).await.unwrap(), b"secret\n");
        assert_eq!(remote.read_line(true).await, None);
        assert_eq!(sent(&remote), "d界\x08 \x08\x08 \x084\r\n\r\n");
    }

    #[tokio::test]
    async fn a_lone_escape_is_a_key() {
        let (remote, mut typed) = Remote::new(HashMap::new(), Some(WindowSize::default()));
        typed.write_all(b"\x1b").await.unwrap();
        assert_eq!(remote.next_event().await, Some(Event::Key(KeyCode::Esc.into())));
    }

    #[test]
    fn output_that_nobody_takes_is_bounded() {
        let (remote, _typed) = Remote::new(HashMap::new(), None);
        let part = "x".repeat(1 << 16);
        assert_eq!((0..100).filter(|_| remote.write(&part).is_ok()).count(), 33);
        assert!(remote.is_behind() && remote.take_output().is_some() && !remote.is_behind());
    }
}
