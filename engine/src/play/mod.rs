//! A game that is being played or has been played, whichever its rules are.

mod game;
mod record;
mod wire;

pub use self::game::Game;
pub use self::record::Record;
