//! The terminal, taken over for the full-screen client: its events in, and frames out.

mod background;
mod modes;
mod signals;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, Event, EventStream, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate, SetTitle};
use crossterm::{Command, execute, queue};
use futures_util::StreamExt;
use oddclusters_protocol::printable;
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use self::background::{BackgroundReply, ReplyProgress};
use self::modes::Modes;
use self::signals::{Request, Signals};
use crate::error::Error;
use crate::text::{Capabilities, Colours, Glyphs};

/// The whole screen and keyboard. Dropping it gives them back as they were.
pub(super) struct Terminal {
    /// Never dropped, because its destructor panics once the terminal has hung up. `modes` does that work.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: EventStream,
    /// What was typed while the terminal was being asked for its background.
    early: VecDeque<Event>,
    reply: BackgroundReply,
    signals: Signals,
    capabilities: Capabilities,
    title: String,
    modes: Modes,
}

impl Terminal {
    /// Takes the terminal over. A panic on this thread gives it back before the message is printed.
    pub(super) fn open() -> Result<Self, Error> {
        /// Enough for most frames to go out in one write.
        const BUFFER_BYTES: usize = 1 << 16;
        // `Capabilities` honours NO_COLOR. Crossterm's own way of doing so also cancels bold and reverse.
        crossterm::style::force_color_output(true);
        let signals = Signals::catch().map_err(Error::Output)?;
        let backend = CrosstermBackend::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        let mut terminal = Self {
            screen: ManuallyDrop::new(ratatui::Terminal::new(backend).map_err(Error::Output)?),
            modes: Modes::take().map_err(Error::Output)?,
            events: EventStream::new(),
            early: VecDeque::new(),
            reply: BackgroundReply::default(),
            signals,
            capabilities: Capabilities::detect(),
            title: String::new(),
        };
        if terminal.capabilities.colours > Colours::None
            && terminal.capabilities.glyphs != Glyphs::Console
            && cfg!(unix)
        {
            terminal.ask_background();
        }
        Ok(terminal)
    }

    /// What the terminal can show. If its background colour is reported late, this changes, and a `Resize` event
    /// follows.
    pub(super) fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The next event, or `None` when it is time to leave. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Option<Event> {
        loop {
            if !self.modes.are_on() {
                return self.resume_after_stop().await;
            }
            let event = match self.early.pop_front() {
                Some(event) => event,
                None => tokio::select! {
                    biased;
                    request = self.signals.next() => match request {
                        Request::Leave => return None,
                        Request::Suspend => {
                            self.suspend();
                            continue;
                        }
                    },
                    event = self.events.next() => event?.ok()?,
                },
            };
            match (self.reply.feed(&event), event) {
                (ReplyProgress::Part, _) => {}
                (ReplyProgress::Whole { is_light }, _) => {
                    self.capabilities.is_light = is_light;
                    return self.redraw_all();
                }
                (_, Event::Key(key)) if key.kind == KeyEventKind::Release => {}
                (_, Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                    KeyCode::Char('c') => return None,
                    KeyCode::Char('z') => self.suspend(),
                    _ => return Some(Event::Key(key)),
                },
                (_, event) => return Some(event),
            }
        }
    }

    /// Shows a frame, all at once where the terminal can.
    pub(super) fn draw(&mut self, view: impl FnOnce(&mut Frame)) -> Result<(), Error> {
        if !self.modes.are_on() {
            return Ok(());
        }
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)
            .and_then(|()| self.screen.draw(view).map(drop))
            .and_then(|()| execute!(self.screen.backend_mut(), EndSynchronizedUpdate))
            .map_err(Error::Output)
    }

    /// Rings the bell.
    pub(super) fn ring(&mut self) {
        self.send(Print('\x07'));
    }

    /// Sets the window's title. Control characters are replaced, so it may hold anybody's text.
    pub(super) fn set_title(&mut self, title: &str) {
        let mut title = printable(title);
        if self.capabilities.glyphs == Glyphs::Ascii {
            title = title.replace(|character: char| !character.is_ascii(), "?");
        }
        if title != self.title {
            self.send(SetTitle(&title));
            self.title = title;
        }
    }

    /// Asks the terminal to put text on the clipboard. There is no telling whether it does.
    pub(super) fn copy(&mut self, text: &str) {
        self.send(CopyToClipboard::to_clipboard_from(text));
    }

    /// Writes a command to the terminal at once. A failure is left for the next frame to report.
    fn send(&mut self, command: impl Command) {
        if self.modes.are_on() {
            let output = self.screen.backend_mut();
            _ = queue!(output, command).and_then(|()| output.flush());
        }
    }

    /// Waits a moment for the background's colour, so that the first frame suits it. Typed keys are kept.
    fn ask_background(&mut self) {
        let deadline = Instant::now() + Duration::from_millis(60);
        self.send(Print(BackgroundReply::QUESTION));
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && event::poll(left).unwrap_or(false)
            && let Ok(event) = event::read()
        {
            match self.reply.feed(&event) {
                ReplyProgress::Other => self.early.push_back(event),
                ReplyProgress::Part => {}
                ReplyProgress::Whole { is_light } => {
                    self.capabilities.is_light = is_light;
                    return;
                }
            }
        }
    }

    /// Handles Ctrl-Z: restores the terminal and stops the process, if there is a shell that can continue it.
    fn suspend(&mut self) {
        if signals::has_job_control() {
            self.modes.switch_off();
            signals::stop_job();
        }
    }

    /// Takes the terminal again after a stop, unless the job was woken only to be ended.
    async fn resume_after_stop(&mut self) -> Option<Event> {
        if !signals::is_in_foreground()
            && let Ok(Request::Leave) = tokio::time::timeout(Duration::from_millis(200), self.signals.next()).await
        {
            return None;
        }
        self.modes.switch_on().ok()?;
        let title = std::mem::take(&mut self.title);
        self.set_title(&title);
        self.redraw_all()
    }

    /// Makes the next frame draw every cell, and returns the event that calls for it.
    fn redraw_all(&mut self) -> Option<Event> {
        let size = self.screen.size().ok()?;
        self.screen.resize(size.into()).ok()?;
        Some(Event::Resize(size.width, size.height))
    }
}
