//! The definition of the command line. Nothing here runs a command.

mod admin;
mod args;
mod bots;
mod common;
mod listen;
mod play;
mod players;
mod saved;
mod serve;
mod subcommand;
mod tournament;
mod values;
mod visitor;

pub(crate) use self::admin::{
    AdminCommand, AdminOptions, GamesFormat, GamesOptions, PlayersCommand, TournamentsCommand,
};
pub(crate) use self::args::Args;
pub(crate) use self::bots::{ArenaOptions, BotOptions};
pub(crate) use self::play::{HostOptions, LoadOptions, ResumeOptions};
pub(crate) use self::saved::{AnalyseOptions, FileOptions, ReplayOptions, SavedOptions, StudyOptions};
pub(crate) use self::serve::{DatabaseOption, LogFormat, ServeOptions};
pub(crate) use self::subcommand::Subcommand;
pub(crate) use self::visitor::VisitorArgs;
