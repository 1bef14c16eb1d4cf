//! What the engine knows of a game besides its rules.

use oddclusters_protocol::{Description, Seat, Square};

use super::example::Example;
use super::position::Position;
use crate::bitboard::Squares;

/// A game's names, its starting position, and what clients are told of it.
#[derive(Debug)]
pub(crate) struct Definition {
    /// The name on the wire, in the store and in saved games. It never changes.
    pub(crate) id: &'static str,
    /// Other names that people may type.
    pub(crate) aliases: &'static [&'static str],
    /// Makes the position before anybody has moved.
    pub(crate) start: fn() -> Position,
    /// Makes the position that has each seat's pieces, with this seat to move.
    pub(crate) set_up: fn([Squares; 2], Seat) -> Result<Position, Forbidden>,
    /// Makes the description for clients, without its ID and its diagrams.
    pub(crate) describe: fn() -> Description,
    /// The examples from which the diagrams are made.
    pub(crate) examples: &'static [Example],
}

/// Why the rules can never lead to a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forbidden {
    /// A square at fault.
    pub(crate) square: Square,
    /// What is wrong with it, worded to follow its name: "d4 is empty, but …".
    pub(crate) fault: &'static str,
}
