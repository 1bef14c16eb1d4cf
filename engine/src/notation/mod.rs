//! The parsing that the formats of saved games share.
//!
//! Text is first rid of its [`surroundings`]. It is then cut into [`tokens`], which are grouped into one of the
//! [`sections`] for each game. Text with no tags is split by [`transcripts`] instead. [`moves`] finds the moves in a section, and [`replay`] checks them by the rules.

mod error;
pub(crate) mod moves;
pub(crate) mod position;
pub(crate) mod replay;
pub(crate) mod sections;
pub(crate) mod surroundings;
pub(crate) mod tokens;
pub(crate) mod transcripts;

pub use self::error::RecordError;
pub(crate) use self::error::excerpt;
