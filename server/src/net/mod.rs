//! The network side: TCP, HTTP and WebSockets. It knows rooms, and no game.

mod answer;
mod body;
mod listener;
mod origin;
mod page;
mod qr;
mod records;
mod routes;
mod socket;

pub(crate) use self::listener::accept;
pub use self::listener::listen;
