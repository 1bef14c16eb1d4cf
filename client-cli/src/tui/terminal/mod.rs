//! The terminal, taken over for the full-screen client: its events in, and frames out.

mod background;
mod local;
mod modes;
mod remote;
mod signals;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, SetTitle};
use crossterm::{Command, execute, queue};
use oddclusters_protocol::printable;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::background::{BackgroundReply, ReplyProgress};
use self::local::LocalDevice;
use self::remote::RemoteDevice;
use crate::error::Error;
use crate::streams::Streams;
use crate::text::{Capabilities, Colours, Glyphs};

/// The whole screen and keyboard. Dropping it gives them back as they were.
pub(super) struct Terminal {
    device: Device,
    /// What the screen shows. It has no area while that is not known.
    shown: Buffer,
    /// What was typed while the terminal was being asked for its background.
    early: VecDeque<Event>,
    reply: BackgroundReply,
    capabilities: Capabilities,
    title: String,
}

/// Where the events come from, and the frames go.
enum Device {
    Local(Box<LocalDevice>),
    Remote(RemoteDevice),
}

/// What a device reports.
enum Report {
    Event(Event),
    /// The terminal was given back for a time, and now shows nothing of the client's.
    Cleared,
    /// It is time to leave.
    End,
}

impl Terminal {
    /// Takes the terminal over. After a panic it is given back before the message is printed.
    pub(super) fn open(streams: &Streams) -> Result<Self, Error> {
        // `Capabilities` honours NO_COLOR. Crossterm's own way of doing so also cancels bold and reverse.
        crossterm::style::force_color_output(true);
        let device = match streams {
            Streams::Standard => LocalDevice::open().map(|local| Device::Local(local.into())),
            Streams::Remote(remote) => RemoteDevice::open(remote.clone()).map(Device::Remote),
        };
        let mut terminal = Self {
            device: device.map_err(Error::Output)?,
            shown: Buffer::default(),
            early: VecDeque::new(),
            reply: BackgroundReply::default(),
            capabilities: streams.capabilities(),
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
            let report = match (self.early.pop_front(), &mut self.device) {
                (Some(event), _) => Report::Event(event),
                (None, Device::Local(local)) => local.next().await,
                (None, Device::Remote(remote)) => remote.next().await,
            };
            let event = match report {
                Report::Event(event) => event,
                Report::Cleared => {
                    self.title.clear();
                    return Some(self.redraw_all());
                }
                Report::End => return None,
            };
            match (self.reply.feed(&event), event) {
                (ReplyProgress::Part, _) => {}
                (ReplyProgress::Whole { is_light }, _) if is_light == self.capabilities.is_light => {}
                (ReplyProgress::Whole { is_light }, _) => {
                    self.capabilities.is_light = is_light;
                    return Some(self.redraw_all());
                }
                (_, Event::Key(key)) if key.kind == KeyEventKind::Release => {}
                (_, Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match (key.code, &mut self.device) {
                    (KeyCode::Char('c'), _) => return None,
                    (KeyCode::Char('z'), Device::Local(local)) => local.suspend(),
                    _ => return Some(Event::Key(key)),
                },
                (_, event) => return Some(event),
            }
        }
    }

    /// Shows a frame, all at once where the terminal can. Only the cells that have changed are written. If the device
    /// cannot take a frame now, it calls for one later with an event.
    pub(super) fn draw(&mut self, view: impl FnOnce(&mut Buffer)) -> Result<(), Error> {
        let area = match &mut self.device {
            Device::Local(local) => local.begin_frame().map_err(Error::Output)?,
            Device::Remote(remote) => remote.begin_frame(),
        };
        let Some(area) = area else { return Ok(()) };
        let mut frame = Buffer::empty(area);
        view(&mut frame);
        self.show(frame).map_err(Error::Output)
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

    /// Writes whatever makes the screen show this frame.
    fn show(&mut self, frame: Buffer) -> io::Result<()> {
        let is_resized = frame.area != self.shown.area;
        if is_resized {
            self.shown = Buffer::empty(frame.area);
        }
        let changes = self.shown.diff(&frame);
        if let Some(mut output) = self.device.output().filter(|_| is_resized || !changes.is_empty()) {
            queue!(&mut output, BeginSynchronizedUpdate)?;
            if is_resized {
                queue!(&mut output, Clear(ClearType::All))?;
            }
            CrosstermBackend::new(&mut output).draw(changes.into_iter())?;
            execute!(&mut output, EndSynchronizedUpdate)?;
        }
        self.shown = frame;
        Ok(())
    }

    /// Writes a command to the terminal at once. A failure is left for the next frame to report.
    fn send(&mut self, command: impl Command) {
        if let Some(mut output) = self.device.output() {
            _ = execute!(&mut output, command);
        }
    }

    /// Asks for the background's colour. A local terminal gets a moment to answer, so that the first frame suits it.
    /// Typed keys are kept.
    fn ask_background(&mut self) {
        let deadline = Instant::now() + Duration::from_millis(60);
        self.send(Print(BackgroundReply::QUESTION));
        while let Device::Local(local) = &self.device
            && let Some(event) = local.next_before(deadline)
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

    /// Makes the next frame draw every cell, and returns the event that calls for it.
    fn redraw_all(&mut self) -> Event {
        let Rect { width, height, .. } = std::mem::take(&mut self.shown).area;
        Event::Resize(width, height)
    }
}

impl Device {
    /// Where to write, unless the terminal has been given back for a time.
    fn output(&mut self) -> Option<&mut dyn Write> {
        match self {
            Self::Local(local) => local.output(),
            Self::Remote(remote) => Some(remote),
        }
    }
}
