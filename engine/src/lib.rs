//! Internals of the `oddclusters` binary, with no stable interface: the games, saved games and the computer.
//!
//! Everything here is pure. There is no async code, no file and no clock, and randomness is an argument.
//!
//! Each folder imports only from those above it in this list:
//!
//! - `bitboard`: sets of squares.
//! - `simd`: the choice of vector instructions.
//! - `learnt`: the tables and networks of a learnt evaluation.
//! - `search`: the searches that play every game.
//! - `rules`: what a game must supply, and a position of any game.
//! - `games`: one folder for each game, and the list of them.
//! - `play`: a game in progress, its record, and both as the wire shows them.
//! - `computer`: the computer's moves, and its analysis.
//! - `notation`: the parsing that the formats of saved games share.
//! - `formats`: reading and writing each of those formats.

mod bitboard;
mod computer;
mod formats;
mod games;
mod learnt;
mod notation;
mod play;
mod rules;
mod search;
mod simd;

pub use bitboard::Squares;
pub use computer::{MoveValue, Review, agrees_to_end, random_move, think, think_with};
pub use formats::GameFile;
pub use games::{Discs, Kind, Solution, UnknownGame};
pub use learnt::{Counts, DamagedWeights, Features, Layout, Lookups, Network, Shape, Table, Weights};
pub use notation::RecordError;
pub use play::{Game, Record, Setup};
pub use rules::{Effect, Illegal, Move, Position};
pub use search::{AnalysisBudget, Effort, Estimate, Limits, Score};
