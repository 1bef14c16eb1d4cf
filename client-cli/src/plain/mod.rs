//! Plain mode: a dialogue, line by line, for terminals, scripts and screen readers.

mod analyse;
mod board;
mod console;
mod entering;
mod files;
mod game;
mod lobby;
mod menu;
mod report;
mod rooms;

pub(crate) use self::analyse::analyse;
pub(crate) use self::console::Console;
pub(crate) use self::entering::enter;
pub(crate) use self::files::{load, print_transcripts, replay};
pub(crate) use self::game::play;
pub(crate) use self::lobby::list_lobby;
pub(crate) use self::menu::{MenuChoice, menu};
pub(crate) use self::rooms::{forget_room, list_rooms};
