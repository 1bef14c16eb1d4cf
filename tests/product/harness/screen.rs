//! A running command at an emulated terminal, judged by what a person would see there.

use std::io::Write;
use std::process::Command;

use portable_pty::PtySize;
use rustix::process::Signal;
use vt100::{Callbacks, MouseProtocolMode, Parser};

use super::{Terminal, Text};

/// What a terminal does besides showing cells.
#[derive(Default)]
pub(crate) struct Window {
    pub(crate) title: String,
    pub(crate) bells: usize,
}

impl Callbacks for Window {
    /// Counts it.
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.bells += 1;
    }

    /// Keeps the latest.
    fn set_window_title(&mut self, _: &mut vt100::Screen, title: &[u8]) {
        self.title = String::from_utf8_lossy(title).into();
    }
}

/// A [`Terminal`] whose output is drawn.
pub(crate) struct Screen {
    terminal: Terminal,
    parser: Parser<Window>,
    /// How many bytes of the output have been drawn.
    drawn: usize,
}

impl Screen {
    /// Starts a command from [`Home::command`](super::Home::command).
    pub(crate) fn start(command: &Command) -> Self {
        let parser = Parser::new_with_callbacks(24, 80, 0, Window::default());
        Self { terminal: Terminal::start(command), parser, drawn: 0 }
    }

    /// Sends keys as they are.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.terminal.press(keys);
        self
    }

    /// Presses and releases the left button on a cell, counted from 0.
    pub(crate) fn click(&mut self, row: u16, column: u16) -> &mut Self {
        write!(self.terminal.keyboard, "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1).unwrap();
        self
    }

    /// Changes the window's size, and waits for the frame that follows.
    #[track_caller]
    pub(crate) fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        let start = self.drawn;
        // The emulator cannot wrap in a single row or column.
        self.parser.screen_mut().set_size(rows.max(2), columns.max(2));
        self.terminal.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self.until("a cleared screen", |screen| screen.output()[start..].windows(4).any(|it| it == b"\x1b[2J"))
    }

    /// Sends a signal to whatever has the terminal.
    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        let group = rustix::process::Pid::from_raw(self.terminal.master.process_group_leader().unwrap()).unwrap();
        rustix::process::kill_process(group, signal).unwrap();
        self
    }

    /// Waits until a text is in view.
    #[track_caller]
    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.text().contains(text))
    }

    /// Waits until a text is out of view.
    #[track_caller]
    pub(crate) fn see_no(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the end of {text}"), |screen| !screen.text().contains(text))
    }

    /// Waits until something is so, and never judges half a frame.
    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = std::time::Instant::now() + super::PATIENCE;
        while self.is_in_frame() || !is_so(self) {
            if let Err(why) = self.terminal.screen.read_more(deadline) {
                panic!("no {what:?} ({why}) under the title {:?}:\n{}", self.window().title, self.text());
            }
            self.draw();
        }
        self
    }

    /// Waits for an exit with status 0 that leaves the terminal as it was, and returns what stays in view.
    #[track_caller]
    pub(crate) fn success(&mut self) -> Text {
        self.terminal.screen.whole();
        self.draw();
        assert!(self.terminal.child.wait().unwrap().success(), "{}", self.text());
        assert!(self.is_restored() && self.has_line_input(), "{}", self.text());
        self.text()
    }

    /// Whether every mode that an escape sequence sets is as a shell expects it.
    pub(crate) fn is_restored(&self) -> bool {
        let screen = self.cells();
        let has_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || has_mouse)
    }

    /// Whether input is echoed and read by the line.
    pub(crate) fn has_line_input(&self) -> bool {
        let wanted = (rustix::termios::LocalModes::ICANON | rustix::termios::LocalModes::ECHO).bits();
        self.terminal.master.get_termios().unwrap().local_flags.bits() & wanted == wanted
    }

    /// The characters in view.
    pub(crate) fn text(&self) -> Text {
        Text::new(self.cells().contents().as_bytes())
    }

    /// The cells in view.
    pub(crate) fn cells(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The title and the bell.
    pub(crate) fn window(&self) -> &Window {
        self.parser.callbacks()
    }

    /// Every byte that has been drawn.
    pub(crate) fn output(&self) -> &[u8] {
        &self.terminal.screen.bytes[..self.drawn]
    }

    /// Draws what has arrived.
    fn draw(&mut self) {
        let bytes = &self.terminal.screen.bytes;
        self.parser.process(&bytes[self.drawn..]);
        self.drawn = bytes.len();
    }

    /// Whether a synchronised update has begun and not ended.
    fn is_in_frame(&self) -> bool {
        self.output().windows(8).rfind(|window| window.starts_with(b"\x1b[?2026")).is_some_and(|last| last[7] == b'h')
    }
}
