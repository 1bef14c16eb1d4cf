//! Everything that the screen shows, as plain data.

mod animation;
mod form;
mod game;
mod menu;
mod moves;
mod picker;

use std::rc::Rc;

use oddclusters_protocol::{Description, PastMove, Presets, Update, Verdict};
use tokio::time::Instant;

pub(super) use self::animation::{Animation, Mark, Scene, is_about_board};
pub(super) use self::form::{Field, Form, Row};
pub(super) use self::game::Game;
pub(super) use self::menu::{Choice, Item, Menu, MenuKind};
pub(super) use self::picker::SquarePicker;
use crate::backend::SavedGame;
use crate::client::{Invitation, NewGame, RoomRequest};
use crate::storage::Preferences;

/// The whole state of the full screen.
pub(super) struct App {
    pub(super) screen: Screen,
    /// What lies over the screen, and takes the keys.
    pub(super) dialog: Option<Dialog>,
    /// A sentence for the status line, until the next key.
    pub(super) status_message: Option<String>,
    /// The room that the client is in, whichever screen is shown.
    pub(super) game: Option<Game>,
    /// What to try again once the server's key has been typed.
    pub(super) awaiting_key: Option<RoomRequest>,
    pub(super) games: Vec<Description>,
    /// What the new-game form lists: the defaults, until the server has answered.
    pub(super) presets: Presets,
    pub(super) preferences: Preferences,
    /// The time of the latest message.
    pub(super) now: Instant,
}

/// What fills the window.
pub(super) enum Screen {
    Home(Menu),
    /// The lobby, a file's games, or the games of a quick match.
    List(Menu),
    NewGame(Form<NewGame>),
    Settings(Form<Preferences>),
    /// How to play the game with this index.
    Guide(usize),
    Invitation(Invitation),
    /// The board, and after the end the result.
    Game,
    Review(Box<Review>),
}

/// A box over the screen.
pub(super) enum Dialog {
    /// A sentence, and the keys that answer it. Escape closes it.
    Ask(String, Vec<Item>),
    /// A line being typed.
    Input(Field, String),
    /// What is being waited for. Escape gives up.
    Wait(String),
    /// The keys of the game screen.
    Keys,
}

/// The review screen's state: a saved game, and the position in it that is shown.
pub(super) struct Review {
    pub(super) game: Rc<dyn SavedGame>,
    pub(super) description: Description,
    pub(super) moves: Vec<PastMove>,
    pub(super) shown: Update,
    /// The verdicts so far. `None` for a game that is still being played, which gets none.
    pub(super) verdicts: Option<Vec<Verdict>>,
    /// Whether the panel shows them, in place of the counts and the moves.
    pub(super) shows_analysis: bool,
    /// The list that it was chosen from, to go back to.
    pub(super) list: Option<Menu>,
}

impl App {
    /// Opens on the home screen.
    pub(super) fn new(games: Vec<Description>, preferences: Preferences, now: Instant) -> Self {
        Self {
            screen: Screen::Home(Menu::home(&[])),
            dialog: None,
            status_message: None,
            game: None,
            awaiting_key: None,
            games,
            presets: Presets::default(),
            preferences,
            now,
        }
    }

    /// When the picture will next change by itself. In an untimed game at rest, that is never.
    pub(super) fn next_change(&self) -> Option<Instant> {
        self.game.as_ref().filter(|_| matches!(self.screen, Screen::Game))?.next_change(self.now)
    }
}

impl Review {
    /// Opens at a move, or at the end if there are fewer.
    pub(super) fn new(game: Rc<dyn SavedGame>, at: u32, list: Option<Menu>) -> Self {
        Self {
            description: game.description(),
            moves: game.moves(),
            shown: game.update_at(at),
            game,
            list,
            verdicts: None,
            shows_analysis: false,
        }
    }
}
