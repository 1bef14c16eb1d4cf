//! The two searches that play every game.
//!
//! The levels up to `expert` search every move to the same depth, over an evaluation that a game supplies by implementing
//! [`Node`]. `master` searches selectively, over weights that were learnt for the features that [`Learnt`] supplies.

mod alpha_beta;
mod budget;
mod deepening;
mod effort;
mod estimator;
mod learnt;
mod move_scores;
mod node;
mod score;
mod searchable;
mod selective;
mod transposition;

pub(crate) use self::budget::{Aborted, NodeBudget};
pub use self::deepening::Estimate;
pub use self::effort::Effort;
pub(crate) use self::effort::Method;
pub(crate) use self::estimator::Estimator;
pub use self::estimator::Limits;
pub(crate) use self::learnt::{Learnt, Selectivity, Tracked};
pub use self::move_scores::AnalysisBudget;
pub(crate) use self::move_scores::Candidate;
pub(crate) use self::node::Node;
pub use self::score::Score;
pub(crate) use self::searchable::{SearchParameters, Searchable};
pub(crate) use self::selective::Selective;
pub(crate) use self::transposition::TranspositionTable;
