//! Internals of the `oddclusters` binary, with no stable interface: rooms, the store, sockets and HTTP.
//!
//! A message comes in through `net`, is decided by a pure `room`, is committed to the `store`, and only then is
//! told to the room's sockets. `live` holds the rooms that are in memory, and ties those steps together.

mod admin;
mod club;
mod limits;
mod live;
mod metrics;
mod net;
mod public_url;
mod room;
mod server;
mod settings;
mod store;

pub use admin::Admin;
pub use club::Club;
pub use limits::Limits;
pub use net::listen;
pub use public_url::PublicUrl;
pub use server::Server;
pub use settings::Settings;
pub use store::{Database, OpenError};
