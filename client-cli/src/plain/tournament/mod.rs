//! Tournaments, line by line: the commands of `oddclusters tournament`, and the dialogue of somebody who attends one.

mod attending;
mod commands;
mod input;
mod report;

pub(crate) use self::attending::attend;
pub(crate) use self::commands::{create_tournament, list_tournaments, run_tournament_task};
pub(super) use self::report::list;
