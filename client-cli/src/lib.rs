//! Internals of the `oddclusters` binary, with no stable interface: the terminal client.
//!
//! It knows no rules. It draws what a server describes, and sends what the player types.
//!
//! [`run()`] picks an interface: `plain`, `tui` or `bot`. Each is built on `client` (outside a room) and `session`
//! (inside one), with the words in `text`. Those rest on `streams`, `storage` and `net`. Imports run only in that
//! direction. All that lies outside the client comes from its [`Surroundings`].

mod backend;
mod bot;
mod client;
mod command;
mod deadline;
mod error;
mod net;
mod plain;
mod run;
mod session;
mod storage;
mod streams;
mod text;
mod tui;

pub use backend::{Backend, SavedGame, SavedGames};
pub use bot::{Bot, Dialect, Fault, Program, StandingTerms};
pub use client::{
    Client, GameResult, HistoryFilter, Opening, Resume, Settings, SshAccess, Surroundings, TournamentChange,
};
pub use command::{Command, Login, TournamentTask};
pub use error::Error;
pub use net::{Connector, Destination, RoomAddress, ServerUrl, TournamentAddress};
pub use run::run;
pub use storage::{DataDir, Lock, Preferences, Source, ThemeChoice, disk};
pub use streams::{Output, Remote, WindowSize};
#[doc(hidden)]
pub use tui::bench;
