//! Text that every interface shares: sentences, tables, typed squares and paths, and what a terminal can show.

pub(crate) mod analysis;
mod capabilities;
pub(crate) mod delivery;
pub(crate) mod graph;
mod hue;
mod label;
mod narrator;
mod path;
pub(crate) mod players;
pub(crate) mod squares;
pub(crate) mod study;
mod table;
pub(crate) mod tournaments;
pub(crate) mod wording;

pub(crate) use self::capabilities::{Capabilities, Colours, Glyphs};
pub(crate) use self::hue::Hue;
pub(crate) use self::label::Label;
pub(crate) use self::narrator::Narrator;
pub(crate) use self::path::typed_path;
pub(crate) use self::squares::{SquareError, SquareInput};
pub(crate) use self::table::table;
