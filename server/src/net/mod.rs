//! The network side: TCP, HTTP and WebSockets. It knows rooms, and no game.

mod caller;
mod http;
mod limits;
mod listener;
mod services;
mod ssh;
mod ws;

pub use self::listener::listen;
pub(crate) use self::listener::{Acceptor, accept_scrapes};
pub(crate) use self::services::Services;
pub use self::ssh::{SshAdmission, SshGateway, SshVisitor};
