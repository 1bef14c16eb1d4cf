//! The trait that each game's rules implement, and what can come of a move.

use std::fmt::Debug;

use oddclusters_protocol::{Code, Seat, Square};

use crate::bitboard::Squares;
use crate::search::{Estimator, Searchable};

/// One game's position, and the rules that change it.
pub(crate) trait Rules: Searchable + Estimator + Debug + Send + Sync {
    /// Every square of the board.
    fn board(&self) -> Squares;

    /// One seat's pieces.
    fn pieces(&self, seat: Seat) -> Squares;

    /// The seat whose turn it is, or `None` once nobody can move.
    fn to_move(&self) -> Option<Seat>;

    /// Where the seat to move may play.
    fn legal(&self) -> Squares;

    /// The legal squares that would clear the mover's own pieces.
    fn clearing(&self) -> Squares {
        Squares::default()
    }

    /// The reason to give a player who chooses an empty square that is not legal.
    fn why_illegal(&self) -> Illegal;

    /// Plays a legal square for the seat to move.
    fn place(&mut self, square: Square) -> Effect;

    /// Copies the position. This stands in for `Clone`, which a trait object cannot have.
    fn clone_boxed(&self) -> Box<dyn Rules>;
}

/// What a move did besides placing its piece. The set is empty if no other piece changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// These pieces of the mover's were removed.
    Cleared(Squares),
    /// These opposing stones became the mover's.
    Flipped(Squares),
}

/// Why a square cannot be played. Each message is worded to follow the square's name: "d4 is taken".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// Nobody is to move.
    #[error("comes after the end of the game")]
    GameOver,
    /// The board has no such square.
    #[error("is off the board")]
    OffBoard,
    /// A piece is there.
    #[error("is taken")]
    Occupied,
    /// No stone is next to it.
    #[error("touches no stone")]
    NotAdjacent,
    /// It encloses no opposing disc.
    #[error("flips nothing")]
    NoFlip,
}

impl Illegal {
    /// The wire's code, and what the player should do instead.
    pub(crate) fn code_and_advice(self) -> (Code, &'static str) {
        match self {
            Self::GameOver => (Code::GameOver, "Start a new game."),
            Self::OffBoard => (Code::OffBoard, "Choose one that the labels show."),
            Self::Occupied => (Code::Occupied, "Choose an empty square."),
            Self::NotAdjacent => (Code::NotAdjacent, "Choose an empty point next to any stone."),
            Self::NoFlip => (Code::NoFlip, "Choose a square that encloses an opposing disc."),
        }
    }
}
