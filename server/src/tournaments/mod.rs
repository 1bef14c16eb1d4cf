//! What drives the [pure tournament](crate::tournament): its log in the store, the commands, and the background jobs.
//!
//! No node owns a tournament. Each row of its log must follow the last, which settles every race, and the tables are in
//! `store/tournaments.sql`. A round's row is stored in one transaction with all of its rooms. A game's end leaves its result
//! in `tournament_games` in the room's own transaction, and any node then moves it to the log, exactly once.

mod background;
mod director;
mod lists;
pub(crate) mod log;

pub(crate) use self::director::Director;
pub(crate) use self::lists::TournamentLists;
