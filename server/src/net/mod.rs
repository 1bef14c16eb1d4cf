//! The network side: TCP, HTTP and WebSockets. It knows rooms, and no game.

mod caller;
mod http;
mod limits;
mod listener;
mod services;
mod ws;

pub use self::listener::listen;
pub(crate) use self::listener::{accept, accept_scrapes};
pub(crate) use self::services::Services;
