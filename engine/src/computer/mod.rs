//! The computer: as a player, and as an analyst of games.

mod analysis;
mod estimates;
mod player;

pub use self::player::{agrees_to_end, random_move, think, think_with};
