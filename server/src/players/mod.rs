//! The people whom a server knows: their accounts and sessions, their lists of games, and their ratings.
//!
//! All of it is in the tables of `store/players.sql`, and is written once for both stores. Nothing here reaches into a
//! room. A room's task stores what [`game_index`] gives it, in the transaction of the row that it follows from.
//!
//! Three columns hold codes. A player's `standing` is 0 if active, 1 if banned and 2 if deleted. A game's `stage` is 0
//! while unfinished, 1 once finished, and 2 if it was called off. `points` is 0 for a loss, 1 for a draw and 2 for a win.

mod accounts;
mod blocks;
mod game_filter;
pub(crate) mod game_index;
mod game_lists;
mod names;
mod passwords;
mod profiles;
mod rater;
mod ratings;
mod revisions;
mod sessions;
mod tables;

use std::sync::Arc;

pub use self::accounts::ListedPlayer;
pub(crate) use self::accounts::{Accounts, StoredPlayer};
pub(crate) use self::blocks::Blocks;
pub(crate) use self::game_filter::GameFilter;
pub(crate) use self::game_lists::{Audience, GameLists};
pub(crate) use self::names::PlayerName;
pub(crate) use self::passwords::Passwords;
pub(crate) use self::profiles::Profiles;
pub(crate) use self::rater::Rater;
pub(crate) use self::ratings::Ratings;
pub(crate) use self::revisions::Revisions;
pub(crate) use self::sessions::{Ending, Session, Sessions};
pub(crate) use self::tables::Tables;
use crate::changes::Changes;
use crate::heavy::HeavyWork;

/// Each of the jobs that concern players. It only holds them.
pub(crate) struct Players {
    pub(crate) accounts: Accounts,
    pub(crate) passwords: Passwords,
    pub(crate) sessions: Sessions,
    pub(crate) revisions: Revisions,
    pub(crate) blocks: Blocks,
    pub(crate) lists: GameLists,
    pub(crate) ratings: Ratings,
    pub(crate) rater: Rater,
    pub(crate) profiles: Profiles,
}

impl Players {
    /// Makes each part.
    pub(crate) fn new(tables: &Tables, changes: &Arc<Changes>, heavy_work: Arc<HeavyWork>) -> Self {
        let revisions = Revisions::new(tables.clone(), Arc::clone(changes));
        Self {
            accounts: Accounts::new(tables.clone(), revisions.clone()),
            passwords: Passwords::new(heavy_work),
            sessions: Sessions::new(tables.clone(), revisions.clone()),
            revisions,
            blocks: Blocks(tables.clone()),
            lists: GameLists(tables.clone()),
            ratings: Ratings(tables.clone()),
            rater: Rater::new(tables.clone(), Arc::clone(changes)),
            profiles: Profiles(tables.clone()),
        }
    }
}
