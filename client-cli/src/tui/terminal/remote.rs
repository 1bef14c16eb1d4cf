//! A visitor's terminal. Its frames are rationed, and are skipped while the visitor is behind, so that neither a flood
//! of keys nor a slow link costs the server more than a steady player does.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::Rect;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::Report;
use crate::streams::{Remote, WindowSize};

/// The terminal at the far end of a visitor's streams. Dropping it gives that back as it was, even in a panic.
pub(super) struct RemoteDevice {
    remote: Arc<Remote>,
    window: watch::Receiver<WindowSize>,
    /// What has been written since the last flush.
    unflushed: Vec<u8>,
    /// The earliest time for the next frame.
    next_frame_at: Instant,
    /// Whether a frame was skipped, and none has been drawn since.
    is_frame_owed: bool,
}

impl RemoteDevice {
    /// Saves the title, and switches on the alternate screen, the mouse and bracketed paste. It hides the cursor.
    const MODES_ON: &[u8] = b"\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?2004h";
    /// Undoes all that. The title is emptied first, for a terminal that saved none.
    const MODES_OFF: &[u8] =
        b"\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[0m\x1b[?1049l\x1b[?25h\x1b]0;\x1b\\\x1b[23;0t";
    /// The time between frames, in the long run.
    const FRAME_TIME: Duration = Duration::from_millis(30);
    /// How many frames may follow each other at once, after a pause.
    const SAVED_FRAMES: u32 = 4;

    /// Takes the terminal over.
    pub(super) fn open(remote: Arc<Remote>) -> io::Result<Self> {
        remote.write_raw(Self::MODES_ON)?;
        let window = remote.window();
        Ok(Self { remote, window, unflushed: Vec::new(), next_frame_at: Instant::now(), is_frame_owed: false })
    }

    /// Waits for an event. A frame that is owed, once it can be drawn, is called for as by a new size. It is safe to
    /// cancel.
    pub(super) async fn next(&mut self) -> Report {
        let can_draw = async {
            sleep_until(self.next_frame_at).await;
            self.remote.drain().await;
        };
        tokio::select! {
            biased;
            () = can_draw, if self.is_frame_owed => {}
            Ok(()) = self.window.changed() => {}
            event = self.remote.next_event() => return event.map_or(Report::End, Report::Event),
        }
        let WindowSize { columns, rows } = *self.window.borrow();
        Report::Event(Event::Resize(columns, rows))
    }

    /// The area of the next frame, unless that has to wait.
    pub(super) fn begin_frame(&mut self) -> Option<Rect> {
        let now = Instant::now();
        self.is_frame_owed = now < self.next_frame_at || self.remote.is_behind();
        if self.is_frame_owed {
            return None;
        }
        let saved_since = now.checked_sub(Self::FRAME_TIME * Self::SAVED_FRAMES).unwrap_or(now);
        self.next_frame_at = self.next_frame_at.max(saved_since) + Self::FRAME_TIME;
        let WindowSize { columns, rows } = *self.window.borrow();
        Some(Rect::new(0, 0, columns, rows))
    }
}

impl Write for RemoteDevice {
    /// Keeps the bytes until the next flush.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unflushed.write(bytes)
    }

    /// Queues what has been written for the visitor.
    fn flush(&mut self) -> io::Result<()> {
        self.remote.write_raw(&std::mem::take(&mut self.unflushed))
    }
}

impl Drop for RemoteDevice {
    /// Restores the terminal.
    fn drop(&mut self) {
        _ = self.remote.write_raw(Self::MODES_OFF);
    }
}
