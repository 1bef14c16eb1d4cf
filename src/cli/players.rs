//! The arguments of the commands about players: signing in, history and the ladder.

use oddclusters_client_cli::{GameResult, HistoryFilter, Login};
use oddclusters_engine::Kind;
use oddclusters_protocol::Opponent;

use super::play::GameOptions;
use super::values::word;

/// The arguments of `login`. The password is never one of them.
#[derive(Debug, clap::Args)]
pub(crate) struct LoginOptions {
    /// The account's name; the password is asked for, or read from standard input
    #[arg(value_name = "NAME")]
    player: Option<String>,
    /// Make the account first
    #[arg(long)]
    sign_up: bool,
    /// Mark the new account as a program's, for good
    #[arg(long, requires = "sign_up")]
    bot: bool,
    /// Add the games that this device has played there as a guest to the account, without asking
    #[arg(long)]
    adopt: bool,
}

impl LoginOptions {
    /// How the client is to sign in.
    pub(crate) fn into_login(self) -> Login {
        Login { player: self.player, is_new: self.sign_up, is_bot: self.bot, adopts: self.adopt }
    }
}

/// The arguments of `history`.
#[derive(Debug, clap::Args)]
pub(crate) struct HistoryOptions {
    /// Only this game
    #[arg(long)]
    game: Option<Kind>,
    /// Only games with this result for you
    #[arg(long, ignore_case = true, value_parser = word::<GameResult>(&["won", "drawn", "lost"]))]
    result: Option<GameResult>,
    /// Only games against the computer, or against people
    #[arg(long, ignore_case = true, value_parser = word::<Opponent>(&["computer", "human"]))]
    vs: Option<Opponent>,
    /// Only games against this player
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Only rated games
    #[arg(long)]
    rated: bool,
}

impl HistoryOptions {
    /// Which games the client is to list.
    pub(crate) fn into_filter(self) -> HistoryFilter {
        HistoryFilter {
            game: self.game.map(|kind| kind.id().to_owned()),
            result: self.result,
            rated: self.rated.then_some(true),
            against: self.vs,
            opponent: self.opponent,
        }
    }
}

/// The arguments of `ladder`.
#[derive(Debug, clap::Args)]
pub(crate) struct LadderOptions {
    #[arg(long, help = GameOptions::game_help())]
    game: Option<Kind>,
}

impl LadderOptions {
    /// The ID of the game whose ladder is wanted.
    pub(crate) fn game(&self) -> String {
        self.game.unwrap_or(Kind::ALL[0]).id().to_owned()
    }
}
