//! The list of commands. Their comments are the text of `--help`.

use std::path::PathBuf;

use oddclusters_client_cli::Destination;

use super::admin::AdminOptions;
use super::bots::{ArenaOptions, BotOptions};
use super::common::CommonCommand;
use super::play::{HostOptions, LoadOptions, PlayOptions, ResumeOptions};
use super::saved::{AnalyseOptions, ReplayOptions, StudyOptions};
use super::serve::ServeOptions;

/// The commands.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Start a game
    Play(PlayOptions),
    /// Start a game that another machine on your network can join
    Host(HostOptions),
    /// Take the free seat in a room, or enter a tournament
    Join {
        /// A room's or a tournament's ID, or its link; with #CODE from `device`, your own seat in a room
        room: Destination,
    },
    /// Return to your seat
    Resume(ResumeOptions),
    /// Follow a game without a seat, or a tournament
    Watch {
        /// A room's or a tournament's ID, or its link
        room: Destination,
    },
    #[command(flatten)]
    Common(CommonCommand),
    /// Continue a saved game in a new room
    Load(LoadOptions),
    /// Open the study board, with a game or a position on it
    Study(StudyOptions),
    /// Step through a saved game
    Replay(ReplayOptions),
    /// Show what the computer makes of each move of a saved game
    #[command(alias = "analyze")]
    Analyse(AnalyseOptions),
    /// Seat a program in a room, or have it wait for opponents
    Bot(BotOptions),
    /// Play levels or programs against each other, with no server
    Arena(ArenaOptions),
    /// Write the manual pages and the shell completions
    Manual {
        /// Where to put the folders man and completions
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Run a lasting server
    #[command(after_help = ServeOptions::EXAMPLES)]
    Serve(ServeOptions),
    /// Look after a server's database, players, games and tournaments
    #[command(after_help = AdminOptions::EXAMPLES)]
    Admin(AdminOptions),
}
