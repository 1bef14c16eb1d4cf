//! Plain mode: a dialogue, line by line, for terminals, scripts and screen readers.

mod account;
mod analyse;
mod board;
mod challenge;
mod console;
mod entering;
mod files;
mod game;
mod history;
mod lines;
mod lobby;
mod login;
mod menu;
mod players;
mod questions;
mod reader;
mod report;
mod rooms;
mod tournament;

pub(crate) use self::account::account_menu;
pub(crate) use self::analyse::analyse;
pub(crate) use self::console::Console;
pub(crate) use self::entering::enter;
pub(crate) use self::files::{load, print_transcripts, replay};
pub(crate) use self::game::{Departure, play};
pub(crate) use self::history::list_history;
pub(crate) use self::lobby::list_lobby;
pub(crate) use self::login::{login, logout};
pub(crate) use self::menu::{MenuChoice, menu};
pub(crate) use self::players::{list_ladder, show_profile};
pub(crate) use self::rooms::{forget_room, list_rooms};
pub(crate) use self::tournament::{attend, create_tournament, list_tournaments, run_tournament_task};
