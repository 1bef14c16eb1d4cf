//! A tool for developing the server, with no stable interface: real games over real WebSockets, on loopback only.
//!
//! A [`Workload`] plays in many rooms, checks every reply against the engine, reconnects after outages, and at the
//! end verifies that no move was lost or doubled. The fault tests are built on it, and so is each [`Benchmark`].

mod bench;
mod players;

pub use bench::Benchmark;
pub use players::{Addresses, Counts, Plan, Workload};
