//! The computer: as a player, and as an analyst of games.

mod analysis;
mod estimates;
mod opening;
mod player;
mod review;
mod verdicts;

pub use self::analysis::MoveValue;
pub use self::player::{agrees_to_end, random_move, think, think_with};
pub use self::review::Review;
