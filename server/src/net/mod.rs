//! The network side: TCP, HTTP and WebSockets. It knows rooms, and no game.

mod accounts;
mod address;
mod allowance;
mod answer;
mod body;
mod caller;
mod gate;
mod guest;
mod listener;
mod origin;
mod page;
mod qr;
mod records;
mod routes;
mod socket;

pub use self::listener::listen;
pub(crate) use self::listener::{accept, accept_scrapes};
