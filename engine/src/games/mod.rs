//! The games. Each has a folder with its definition (`mod.rs`), its rules, its evaluation and any solver.
//!
//! To add a game, add such a folder, and list its definition in [`Kind::ALL`].

mod kind;
mod odd_clusters;
mod othello_15;
mod othello_8;

pub use self::kind::{Kind, UnknownGame};
pub use self::othello_8::{Discs, Solution};
