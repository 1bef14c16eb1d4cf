//! The state of the study board, and of the screens that lead to it.

mod board;
mod game_list;
mod menus;
mod retry;
mod setup;
mod tree;

pub(crate) use self::board::{Errand, Study, Verdicts};
pub(crate) use self::game_list::GameList;
pub(crate) use self::retry::{Attempt, Retry};
pub(crate) use self::setup::Setup;
pub(crate) use self::tree::Tree;
