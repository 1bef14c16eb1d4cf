//! What a game must supply to the engine, and a position of any game. Nothing here names a game.

mod definition;
mod example;
mod interface;
mod position;

pub(crate) use self::definition::{Definition, Forbidden};
pub(crate) use self::example::Example;
pub(crate) use self::interface::Rules;
pub use self::interface::{Effect, Illegal};
pub use self::position::{Move, Position};
