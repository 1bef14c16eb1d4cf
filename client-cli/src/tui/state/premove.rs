//! A move that is chosen during the opponent's turn, and sent as soon as the turn comes.

use oddclusters_protocol::{Grid, Square, Step};

use crate::session::Room;

/// A square that the player has chosen in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Premove {
    pub(crate) square: Square,
    /// Whether it was marked as clearing the player's own cluster, in the last options that they had.
    pub(crate) clears: bool,
    /// The step at which it was chosen.
    pub(crate) step: Step,
}

/// What becomes of a premove, as the room stands.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Waits,
    Plays,
    /// It is dropped, and the player is told this reason.
    Cancelled(&'static str),
    /// It is dropped, because the game is over.
    Void,
}

impl Premove {
    /// Judges the premove by the server's options.
    pub(crate) fn fate(self, room: &Room) -> Fate {
        if room.state.result.is_some() {
            return Fate::Void;
        }
        if room.own_turn().is_none() || room.pending_move().is_some() {
            return Fate::Waits;
        }
        match room.state.options.get(self.square) {
            _ if room.state.step <= self.step => Fate::Cancelled("the move before it was not made"),
            Some(Grid::LEGAL) => Fate::Plays,
            Some(Grid::CLEARS) if self.clears => Fate::Plays,
            Some(Grid::CLEARS) => Fate::Cancelled("it would clear your own cluster"),
            _ => Fate::Cancelled("it cannot be played now"),
        }
    }
}
