//! The rooms that are in memory. Each is a task that owns its state, so one room's trouble harms no other.

mod audience;
mod computer;
mod hub;
mod ledger;
mod membership;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::hub::Hub;
pub(crate) use self::membership::{Entrance, Membership};
