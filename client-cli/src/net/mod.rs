//! Talking to a server: its address, single HTTP requests, and a WebSocket that reconnects by itself.

mod address;
mod connection;
mod http;
mod interfaces;
mod socket;
mod transport;

pub use self::address::{RoomAddress, ServerUrl};
pub(crate) use self::connection::{Connection, ConnectionEvent};
pub(crate) use self::http::{get, get_json};
pub(crate) use self::interfaces::own_addresses;
pub(crate) use self::socket::Loss;
