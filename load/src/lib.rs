//! A tool for developing the server, with no stable interface: real games over real WebSockets, on loopback only.
//!
//! A [`Crowd`] plays in many rooms, checks every reply against the engine, outlasts any outage, and at the end proves
//! that no move was lost or doubled. The fault tests are built on it, and so is each [`Benchmark`].

mod bench;
mod players;

pub use bench::Benchmark;
pub use players::{Addresses, Crowd, Plan, Tally};
