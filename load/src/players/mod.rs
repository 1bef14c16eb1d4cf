//! Clients that behave as the protocol asks, and trust nothing that the server says.

mod addresses;
mod connection;
mod counts;
mod oracle;
mod plan;
mod player;
mod room;
mod worker;
mod workload;

pub use addresses::Addresses;
pub use counts::Counts;
pub use plan::Plan;
pub(crate) use room::Room;
pub(crate) use worker::Pace;
pub use workload::Workload;
