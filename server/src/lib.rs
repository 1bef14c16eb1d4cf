//! Internals of the `oddclusters` binary, with no stable interface: rooms, the store, sockets and HTTP.
//!
//! A message comes in through `net` and is handed to its room's task in `rooms`. The pure `room` decides it, the
//! `store` commits the result, and only then are the room's sockets told. `docs/architecture.md` has the full map.

mod admin;
mod changes;
mod cluster;
mod computer;
mod config;
mod feeds;
mod heavy;
mod lobby;
mod metrics;
mod net;
mod players;
mod presence;
mod room;
mod rooms;
mod server;
mod shutdown;
mod ssh_tables;
mod store;
#[cfg(test)]
mod tests;
mod timekeeping;
mod tournament;
mod tournaments;

pub use admin::{Admin, ChatEntry, Finding, GameSelection, StoredGame, Totals};
pub use config::{Club, Limits, PublicUrl, Settings};
pub use net::{SshAdmission, SshGateway, SshVisitor, listen};
pub use players::ListedPlayer;
pub use server::Server;
pub use ssh_tables::VisitorData;
pub use store::{Database, OpenError};
