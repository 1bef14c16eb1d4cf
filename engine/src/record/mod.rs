//! Saved games: our own text in the manner of PGN, and the formats of Othello players.

mod archive;
mod encoding;
mod ggf;
mod moves;
mod pieces;
mod read;
mod replay;
mod sections;
mod tags;
mod transcripts;
mod write;
mod wthor;

use oddclusters_protocol::{Event, Level, Outcome, Player, PlayerKind, Seat, State, Status, TimeControl, Update};

pub use self::archive::Archive;
use crate::Game;

/// A game that can be stored in a file, with who played it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The moves, all legal.
    pub game: Game,
    /// The players' names, where they gave any.
    pub names: [Option<String>; 2],
    /// Who made each seat's moves, where that is known.
    pub kinds: [Option<PlayerKind>; 2],
    /// The saver's seat, where the other player was remote.
    pub seat: Option<Seat>,
    /// The computer's strength.
    pub level: Option<Level>,
    /// The time control, in a timed game.
    pub clock: Option<TimeControl>,
    /// How the game ended, if it has.
    pub result: Option<Outcome>,
}

impl Record {
    /// A record that says nothing of the players.
    pub fn new(game: Game) -> Self {
        Self {
            result: game.outcome(),
            game,
            names: Default::default(),
            kinds: [None; 2],
            seat: None,
            level: None,
            clock: None,
        }
    }

    /// Keeps only the first `moves` moves. If that drops any, it drops the result too.
    pub fn truncate(&mut self, moves: usize) {
        if moves < self.game.moves().len() {
            self.game.rewind(moves);
            self.result = None;
        }
    }

    /// What a watcher would have seen after this many moves, or at the end if there are fewer.
    pub fn update_at(&self, moves: usize) -> Update {
        let mut game = self.game.clone();
        let made = game.rewind(moves);
        let state = self.state_of(&game);
        let events = made.into_iter().flat_map(|made| made.events()).chain(state.result.map(|_| Event::Ended));
        Update::new(events.collect(), state)
    }

    /// The state after the last move.
    pub fn last_state(&self) -> State {
        self.state_of(&self.game)
    }

    /// The state of a game that holds some or all of the record's moves.
    fn state_of(&self, game: &Game) -> State {
        let result = self.result.filter(|_| game.moves().len() == self.game.moves().len());
        let mut state = game.state(if result.is_some() { Status::Over } else { Status::Playing }, result);
        state.players = Seat::BOTH.map(|seat| {
            let name = self.names[seat].clone().unwrap_or_else(|| seat.to_string());
            Some(Player::new(name, self.kinds[seat].unwrap_or(PlayerKind::Human)))
        });
        state
    }
}

/// Why a saved game cannot be read. The message continues a file's name: `games.pgn, move 3: e5 is taken.`
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
pub struct RecordError {
    place: String,
    fault: String,
    is_foreign: bool,
}

impl RecordError {
    /// Takes where the fault is, such as `line 3`, and a sentence about it.
    fn new(place: impl Into<String>, fault: impl Into<String>) -> Self {
        Self { place: place.into(), fault: fault.into(), is_foreign: false }
    }

    /// The error for something that has no trace of a game.
    fn foreign(place: impl Into<String>) -> Self {
        Self { is_foreign: true, ..Self::new(place, "This is not a saved game.") }
    }

    /// Whether the text does not even start as a game does, so that its first fault is of no help.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }
}

/// The start of a piece of a file, made safe to quote in a message.
fn excerpt(text: &str) -> String {
    oddclusters_protocol::printable(&text.chars().take(24).collect::<String>())
}
