//! WebSockets, from the bottom up: `transport` has the bytes, `frames` the frames, `socket` the pings and the rate
//! limit, and `connection` what the messages ask for.

mod connection;
mod entering;
mod frames;
mod handshake;
mod scanner;
mod signed_in;
mod socket;
mod subscriptions;
mod transport;

pub(super) use self::handshake::upgrade;
