//! The one search that plays every game. A game plugs into it by implementing [`Node`].

mod alpha_beta;
mod budget;
mod effort;
mod node;
mod score;
mod searchable;
mod transposition;

pub(crate) use self::budget::{Aborted, NodeBudget};
pub use self::effort::Effort;
pub(crate) use self::node::Node;
pub(crate) use self::score::Score;
pub(crate) use self::searchable::{MoveComparison, SearchParameters, Searchable};
pub(crate) use self::transposition::TranspositionTable;
