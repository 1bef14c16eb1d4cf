//! The network side: TCP, HTTP and WebSockets. It knows rooms, and no game.

mod listener;
mod origin;
mod routes;
mod socket;

pub(crate) use self::listener::accept;
pub use self::listener::listen;
