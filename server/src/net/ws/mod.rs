//! WebSockets: `socket` deals with frames, and `connection` with what the messages in them ask for.

mod connection;
mod socket;

pub(super) use self::socket::upgrade;
