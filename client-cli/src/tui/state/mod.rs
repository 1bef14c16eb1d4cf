//! Everything that the screen shows, as plain data.

mod animation;
mod form;
mod game;
mod menu;
mod moves;
mod picker;
mod premove;

use std::rc::Rc;
use std::time::Duration;

use oddclusters_protocol::{Description, PastMove, Presets, Update, Verdict};
use tokio::time::Instant;
use tui_input::Input;

pub(super) use self::animation::{Animation, Mark, Scene, is_about_board};
pub(super) use self::form::{Field, Form, Row};
pub(super) use self::game::Game;
pub(super) use self::menu::{Choice, Item, Menu, MenuKind};
pub(super) use self::picker::SquarePicker;
pub(super) use self::premove::{Fate, Premove};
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
    /// The prompt whose answer is being acted on. If that fails, it opens again with its text.
    pub(super) submitted: Option<Prompt>,
    /// When a menu's line was last clicked. A click straight afterwards is the second half of a double click.
    pub(super) chosen_at: Option<Instant>,
    /// When to fetch the lobby again, if it is on the screen by then.
    pub(super) lobby_refresh_at: Option<Instant>,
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
    /// A quick match that waits for a stranger.
    Searching,
    /// The board, and after the end the result.
    Game,
    Review(Box<Review>),
}

/// A box over the screen.
pub(super) enum Dialog {
    /// A sentence, and the keys that answer it. Escape closes it.
    Ask(String, Vec<Item>),
    /// Whether to leave a timed game by this choice. Its words follow the room, so they cannot go stale.
    Leave(Choice),
    Input(Prompt),
    /// What is being waited for. Escape gives up.
    Wait(String),
    /// The keys of the game screen.
    Keys,
}

/// A line being typed.
#[derive(Clone)]
pub(super) struct Prompt {
    pub(super) field: Field,
    pub(super) line: Input,
    /// The files that the line could be completed to, if there are several.
    pub(super) names: Vec<String>,
}

/// The review screen's state: a saved game, and the position in it that is shown.
pub(super) struct Review {
    pub(super) game: Rc<dyn SavedGame>,
    pub(super) description: Description,
    pub(super) moves: Vec<PastMove>,
    pub(super) shown: Update,
    /// The verdicts, of which there are none until all have come. `None` for a game that is still being played, which gets none.
    pub(super) verdicts: Option<Vec<Verdict>>,
    /// Whether the panel shows them, in place of the counts and the moves.
    pub(super) shows_analysis: bool,
    /// The list that it was chosen from, to go back to.
    pub(super) list: Option<Menu>,
}

impl App {
    /// The longest time between the two halves of a double click, or of a double press of Enter.
    pub(super) const DOUBLE_PRESS: Duration = Duration::from_millis(400);

    /// Opens on the home screen.
    pub(super) fn new(games: Vec<Description>, preferences: Preferences, now: Instant) -> Self {
        Self {
            screen: Screen::Home(Menu::home(&[])),
            dialog: None,
            status_message: None,
            game: None,
            awaiting_key: None,
            submitted: None,
            chosen_at: None,
            lobby_refresh_at: None,
            games,
            presets: Presets::default(),
            preferences,
            now,
        }
    }

    /// When the picture will next change by itself. In an untimed game at rest, that is never.
    pub(super) fn next_change(&self) -> Option<Instant> {
        match self.screen {
            Screen::Game => self.game.as_ref()?.next_change(self.now),
            Screen::List(Menu { kind: MenuKind::Lobby, .. }) => self.lobby_refresh_at,
            _ => None,
        }
    }

    /// The line that keys and pasted text go into: that of a prompt, or of the chat.
    pub(super) fn typed_line(&mut self) -> Option<&mut Input> {
        match (&mut self.dialog, &self.screen) {
            (Some(Dialog::Input(prompt)), _) => Some(&mut prompt.line),
            (None, Screen::Game) => self.game.as_mut()?.draft.as_mut(),
            _ => None,
        }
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
