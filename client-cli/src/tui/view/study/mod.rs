//! Draws the study board, and the screens that lead to it.

mod board;
mod captions;
mod evaluation;
mod game_list;
mod graph;
mod keys;
mod layout;
mod move_list;
mod notes;
mod setup;

pub(super) use self::board::{draw as board, title};
pub(super) use self::captions::status;
pub(super) use self::game_list::draw as game_list;
pub(super) use self::keys::{all as all_keys, buttons};
pub(super) use self::setup::draw as setup;
