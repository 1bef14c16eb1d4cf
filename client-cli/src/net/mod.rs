//! Talking to a server: its address, single HTTP requests, and WebSockets that reconnect by themselves.

mod address;
mod backoff;
mod connection;
mod endpoint;
mod heartbeat;
mod http;
mod interfaces;
mod network;
mod socket;
mod subscriptions;
mod tournament_address;
mod transport;

pub use self::address::{RoomAddress, ServerUrl};
pub(crate) use self::connection::{Connection, ConnectionEvent};
pub(crate) use self::endpoint::Endpoint;
pub(crate) use self::http::escaped;
pub use self::network::Connector;
pub(crate) use self::network::Network;
pub(crate) use self::socket::Loss;
pub(crate) use self::subscriptions::{ListEvent, Subscriptions};
pub use self::tournament_address::{Destination, TournamentAddress};
