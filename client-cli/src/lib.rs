//! Internals of the `oddclusters` binary, with no stable interface: the terminal client.
//!
//! It knows no rules. It draws what a server describes, and sends what the player types.

mod abilities;
mod analysis;
mod backend;
mod book;
mod bot;
mod client;
mod columns;
mod command;
mod deadline;
pub mod disk;
mod error;
mod invitation;
mod listing;
mod lobby;
mod net;
mod plain;
mod preferences;
mod reach;
mod save;
mod session;
mod start;
mod tui;
mod typed;
mod wording;

pub use backend::{Backend, SavedGame, SavedGames};
pub use bot::{Bot, Dialect, Fault, Program};
pub use client::{Client, Settings};
pub use command::{Command, Resume, Source};
pub use error::Error;
pub use net::{RoomAddress, ServerUrl};
pub use preferences::{Preferences, ThemeChoice};
pub use start::run;
#[doc(hidden)]
pub use tui::bench;
