//! Clients that behave as the protocol asks, and trust nothing that the server says.

mod addresses;
mod audience;
mod connection;
mod counts;
mod entrant;
mod oracle;
mod plan;
mod player;
mod room;
mod visitor;
mod worker;
mod workload;

pub use addresses::Addresses;
pub(crate) use audience::Audience;
pub use counts::Counts;
pub(crate) use entrant::{Attendance, Entrant};
pub use plan::Plan;
pub(crate) use room::Room;
pub(crate) use visitor::VisitorPair;
pub(crate) use worker::Pace;
pub use workload::Workload;
