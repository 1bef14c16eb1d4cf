//! The commands that are the same in a shell and over ssh. None of them may name a file or a program.

use oddclusters_client_cli::{Command, RoomAddress};

use super::players::{HistoryOptions, LadderOptions, LoginOptions};
use super::tournament::TournamentCommand;

/// Those commands. Their comments are the text of `--help`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum CommonCommand {
    /// List your server's public rooms
    Lobby,
    /// List your games
    Rooms {
        /// Drop this room from the list, and with it your seat
        #[arg(long, value_name = "ROOM")]
        forget: Option<RoomAddress>,
    },
    /// List your finished games
    History(HistoryOptions),
    /// Sign in to your server, or sign up
    Login(LoginOptions),
    /// Sign out, and leave nothing of the account here
    Logout,
    /// Change your password, end sessions, block players, download your games, or delete your account
    Account,
    /// List your server's players by rating
    Ladder(LadderOptions),
    /// Show a player's ratings, and your record against them
    Profile {
        /// The player [default: you]
        #[arg(value_name = "NAME")]
        player: Option<String>,
    },
    /// Organise a tournament, or take part in one
    #[command(subcommand, after_help = TournamentCommand::EXAMPLES)]
    Tournament(TournamentCommand),
}

impl CommonCommand {
    /// Asks the client for what this command does.
    pub(crate) fn into_command(self) -> Command {
        match self {
            Self::Lobby => Command::Lobby,
            Self::Rooms { forget } => forget.map_or(Command::Rooms, Command::Forget),
            Self::History(options) => Command::History(options.into_filter()),
            Self::Login(options) => Command::Login(options.into_login()),
            Self::Logout => Command::Logout,
            Self::Account => Command::Account,
            Self::Ladder(options) => Command::Ladder(options.game()),
            Self::Profile { player } => Command::Profile(player),
            Self::Tournament(command) => command.into_command(),
        }
    }
}
