//! This process's own terminal, with its signals and job control.

use std::io::{self, BufWriter, Stdout, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, EventStream};
use futures_util::StreamExt;
use ratatui::layout::Rect;

use super::Report;
use super::modes::Modes;
use super::signals::{self, Request, Signals};

/// The terminal on the standard streams. Dropping it gives that back as it was.
pub(super) struct LocalDevice {
    output: BufWriter<Stdout>,
    events: EventStream,
    signals: Signals,
    modes: Modes,
}

impl LocalDevice {
    /// Takes the terminal over. A panic on this thread gives it back before the message is printed.
    pub(super) fn open() -> io::Result<Self> {
        /// Enough for most frames to go out in one write.
        const BUFFER_BYTES: usize = 1 << 16;
        Ok(Self {
            signals: Signals::catch()?,
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            modes: Modes::take()?,
            events: EventStream::new(),
        })
    }

    /// Waits for an event or a signal. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Report {
        while self.modes.are_on() {
            tokio::select! {
                biased;
                request = self.signals.next() => match request {
                    Request::Leave => return Report::End,
                    Request::Suspend => self.suspend(),
                },
                event = self.events.next() => return event.and_then(Result::ok).map_or(Report::End, Report::Event),
            }
        }
        self.resume_after_stop().await
    }

    /// Blocks until an event comes, but not past a deadline.
    pub(super) fn next_before(&self, deadline: Instant) -> Option<Event> {
        let left = deadline.checked_duration_since(Instant::now())?;
        if event::poll(left).ok()? { event::read().ok() } else { None }
    }

    /// The area of the next frame, unless the terminal has been given back for a time.
    pub(super) fn begin_frame(&self) -> io::Result<Option<Rect>> {
        if !self.modes.are_on() {
            return Ok(None);
        }
        let (columns, rows) = crossterm::terminal::size()?;
        Ok(Some(Rect::new(0, 0, columns, rows)))
    }

    /// Where to write, unless the terminal has been given back for a time.
    pub(super) fn output(&mut self) -> Option<&mut dyn Write> {
        if self.modes.are_on() { Some(&mut self.output) } else { None }
    }

    /// Handles Ctrl-Z: restores the terminal and stops the process, if there is a shell that can continue it.
    pub(super) fn suspend(&mut self) {
        if signals::has_job_control() {
            self.modes.switch_off();
            signals::stop_job();
        }
    }

    /// Takes the terminal again after a stop, unless the job was woken only to be ended.
    async fn resume_after_stop(&mut self) -> Report {
        if !signals::is_in_foreground()
            && let Ok(Request::Leave) = tokio::time::timeout(Duration::from_millis(200), self.signals.next()).await
        {
            return Report::End;
        }
        self.modes.switch_on().map_or(Report::End, |()| Report::Cleared)
    }
}
