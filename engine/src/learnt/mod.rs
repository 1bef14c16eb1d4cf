//! Learnt evaluations: what a game says about a position, and the weights that turn that into a value.
//!
//! A value is the sum of two parts, either of which a game may leave out. One is a weight from each of several tables,
//! picked by the pieces on a pattern of squares. The other comes from a small network whose inputs are counts.

mod features;
mod layout;
mod network;
mod shape;
mod weights;

pub(crate) use self::features::PatternSums;
pub use self::features::{Counts, Features, Lookups};
pub use self::layout::{Layout, Table};
pub use self::network::Network;
pub use self::shape::Shape;
pub use self::weights::{DamagedWeights, Weights};
