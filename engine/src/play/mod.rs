//! A game that is being played or has been played, whichever its rules are.

mod game;
mod record;
mod setup;
mod wire;

pub use self::game::Game;
pub use self::record::Record;
pub use self::setup::Setup;
