//! Internals of the `oddclusters` binary, with no stable interface: the games, saved games and the computer.
//!
//! Everything here is pure. There is no async code, no file and no clock, and randomness is an argument.

mod board8;
mod computer;
mod discs;
mod game;
mod games;
mod guide;
mod position;
mod record;
mod rules;
mod search;
mod solver;
mod squares;
mod view;

pub use computer::{agrees_to_end, choose, think, think_with};
pub use discs::Discs;
pub use game::Game;
pub use games::{Kind, UnknownGame};
pub use position::{Move, Position};
pub use record::{Archive, Record, RecordError};
pub use rules::{Effect, Illegal};
pub use search::Effort;
pub use solver::Solution;
pub use squares::Squares;
