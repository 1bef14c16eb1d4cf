//! Our own format, which is tags and moves in the style of PGN. One reader also takes other programs' PGN, and
//! transcripts, which are moves with no tags.

mod read;
mod tags;
mod write;

pub(super) use self::read::{games, may_be_classic};
