//! What the engine knows of a game besides its rules.

use oddclusters_protocol::Description;

use super::example::Example;
use super::position::Position;

/// A game's names, its starting position, and what clients are told of it.
#[derive(Debug)]
pub(crate) struct Definition {
    /// The name on the wire, in the store and in saved games. It never changes.
    pub(crate) id: &'static str,
    /// Other names that people may type.
    pub(crate) aliases: &'static [&'static str],
    /// Makes the position before anybody has moved.
    pub(crate) start: fn() -> Position,
    /// Makes the description for clients, without its ID and its diagrams.
    pub(crate) describe: fn() -> Description,
    /// The examples from which the diagrams are made.
    pub(crate) examples: &'static [Example],
}
