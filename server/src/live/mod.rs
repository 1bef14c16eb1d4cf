//! The rooms that are in memory. Each is a task that owns its state, so one room's trouble harms no other.

mod audience;
mod chores;
mod computer;
mod expiry;
mod hub;
mod ledger;
mod lobby;
mod membership;
mod pool;
mod roll;
mod table;
#[cfg(test)]
mod tests;
mod thinking;
mod vigil;

pub(crate) use self::audience::Outgoing;
pub(crate) use self::hub::Hub;
pub(crate) use self::membership::{Entrance, Membership};
