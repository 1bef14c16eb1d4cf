//! Sets of squares, stored as one bit for each square.

pub(crate) mod board8;
mod squares;

pub use self::squares::Squares;
