//! A client with no terminal and no network, whose clock moves only when it is told to.

use std::time::Duration;

use crossterm::event::KeyCode;
use oddclusters_protocol::{Description, Event, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use tokio::time::Instant;

use super::fixtures;
use crate::session::{Action, Notice, Room};
use crate::storage::{Preferences, Request};
use crate::text::{Capabilities, Colours, Glyphs};
use crate::tui::message::{Effect, Message};
use crate::tui::state::{App, Game};
use crate::tui::update::update;
use crate::tui::view::{self, Targets};

/// A dark terminal that can show everything.
pub(super) const BEST: Capabilities = Capabilities { colours: Colours::True, glyphs: Glyphs::Full, is_light: false };

/// Every kind of terminal.
pub(super) fn terminals() -> Vec<Capabilities> {
    let mut all = Vec::new();
    for colours in [Colours::None, Colours::Basic, Colours::Indexed, Colours::True] {
        for glyphs in [Glyphs::Ascii, Glyphs::Console, Glyphs::Full] {
            all.extend([false, true].map(|is_light| Capabilities { colours, glyphs, is_light }));
        }
    }
    all
}

/// The client under test.
pub(super) struct Driver {
    pub(super) app: App,
}

impl Driver {
    /// At home.
    pub(super) fn new() -> Self {
        Self { app: App::new(fixtures::games().into(), Preferences::default(), Instant::now()) }
    }

    /// At an empty board of Odd Clusters, and to move.
    pub(super) fn playing() -> Self {
        Self::entering(&fixtures::clusters(), |_| {})
    }

    /// In a room, as `arrange` leaves it.
    pub(super) fn entering(game: &Description, arrange: impl FnOnce(&mut Room)) -> Self {
        let mut driver = Self::new();
        let mut room = fixtures::room(game, driver.app.now);
        arrange(&mut room);
        driver.send(Message::Entered(room.into(), fixtures::invitation()));
        driver
    }

    /// Delivers a message at the present time.
    pub(super) fn send(&mut self, message: Message) -> Vec<Effect> {
        let now = self.app.now;
        update(&mut self.app, message, now)
    }

    /// Lets time pass.
    pub(super) fn wait(&mut self, ms: u64) {
        self.app.now += Duration::from_millis(ms);
        self.send(Message::Tick);
    }

    /// Presses a key.
    pub(super) fn press(&mut self, code: KeyCode) -> Vec<Effect> {
        self.send(Message::Key(code.into()))
    }

    /// Types characters, with a line feed for Enter.
    pub(super) fn keys(&mut self, text: &str) -> Vec<Effect> {
        text.chars().flat_map(|key| self.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) })).collect()
    }

    /// Puts the actions among effects into the room's outbox, as a session does, and returns them.
    #[track_caller]
    pub(super) fn queue(&mut self, effects: Vec<Effect>) -> Vec<Action> {
        let (actions, mut room) = (actions(effects), self.game().room.clone());
        for action in &actions {
            room.outbox.push(Request::new(room.message(action.clone())));
        }
        self.send(Message::Changed(room.into()));
        actions
    }

    /// Changes the room, and delivers the notice that `change` returns.
    pub(super) fn notice(&mut self, change: impl FnOnce(&mut Room) -> Notice) -> Vec<Effect> {
        let mut room = Room { arrived: self.app.now, ..self.game().room.clone() };
        self.send(Message::Notice(change(&mut room), room.into()))
    }

    /// The same for an update.
    pub(super) fn hear(&mut self, change: impl FnOnce(&mut Room) -> Vec<Event>) -> Vec<Effect> {
        self.notice(|room| Notice::Update(change(room)))
    }

    /// Hears of a move, which clears these squares.
    pub(super) fn moved(&mut self, name: &str, cleared: &[&str]) -> Vec<Effect> {
        let cleared: Vec<_> = cleared.iter().map(|name| fixtures::square(name)).collect();
        self.hear(|room| fixtures::place(&mut room.state, fixtures::square(name), &cleared))
    }

    /// The room that the client is in.
    pub(super) fn game(&self) -> &Game {
        self.app.game.as_ref().unwrap()
    }

    /// The square under the cursor.
    pub(super) fn cursor(&self) -> Square {
        self.game().picker.cursor
    }

    /// Draws a frame.
    pub(super) fn draw(&self, capabilities: Capabilities, (width, height): (u16, u16)) -> (Buffer, Targets) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let targets = view::draw(&self.app, capabilities, &mut buffer);
        (buffer, targets)
    }

    /// What is to be read at 80×24.
    pub(super) fn text(&self) -> String {
        text(&self.draw(BEST, (80, 24)).0)
    }

    /// Fails, with the screen, unless it shows these words.
    #[track_caller]
    pub(super) fn shows(&self, words: &str) {
        assert!(self.text().contains(words), "no {words:?} in\n{}", self.text());
    }

    /// Fails, with the screen, if it shows these words.
    #[track_caller]
    pub(super) fn lacks(&self, words: &str) {
        assert!(!self.text().contains(words), "{words:?} in\n{}", self.text());
    }
}

/// A frame's lines, without the cells that wide characters cover.
pub(super) fn text(buffer: &Buffer) -> String {
    let line = |cells: &[ratatui::buffer::Cell]| {
        let (mut line, mut x) = (String::new(), 0);
        while let Some(cell) = cells.get(x) {
            line += cell.symbol();
            x += Span::raw(cell.symbol()).width().max(1);
        }
        format!("{}\n", line.trim_end())
    };
    buffer.content.chunks(buffer.area.width.into()).map(line).collect()
}

/// The actions among effects, which must hold nothing else.
#[track_caller]
pub(super) fn actions(effects: Vec<Effect>) -> Vec<Action> {
    effects.into_iter().map(|it| if let Effect::Act(action) = it { action } else { panic!("{it:?}") }).collect()
}
