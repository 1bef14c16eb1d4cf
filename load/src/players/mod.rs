//! Clients that behave as the protocol asks, and trust nothing that the server says.

mod addresses;
mod crowd;
mod link;
mod plan;
mod player;
mod room;
mod table;
mod tally;
mod witness;

pub use addresses::Addresses;
pub use crowd::Crowd;
pub use plan::Plan;
pub(crate) use room::Room;
pub(crate) use table::Pace;
pub use tally::Tally;
