//! The way to a server: its address, single HTTP requests, and a WebSocket that mends itself.

mod address;
mod http;
mod link;
mod socket;
mod transport;

pub use self::address::{RoomAddress, ServerUrl};
pub(crate) use self::http::{get, get_json};
pub(crate) use self::link::{Link, Signal, is_passing};
