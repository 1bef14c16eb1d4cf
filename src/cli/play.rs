//! The arguments of the commands that start a game or return to one.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::value_parser;
use oddclusters_client_cli::{Command, RoomAddress};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Create, First, Level, Opponent, Seek, TimeControl};

use super::listen::Listen;
use super::saved::SavedOptions;
use super::values::{level, word};

/// The arguments of `play`.
#[derive(Debug, clap::Args)]
pub(crate) struct PlayOptions {
    #[command(flatten)]
    pub(crate) options: GameOptions,
    /// Play a stranger on your server who wants the same game, at 5+3 or with --clock another of its quick clocks
    #[arg(long, conflicts_with_all = ["vs", "first", "turns", "level", "seed", "public", "days", "invite", "random_opening"])]
    pub(crate) quick: bool,
}

impl PlayOptions {
    /// Asks the client for a new room, or with `--quick` for a stranger to play.
    pub(crate) fn into_command(self) -> Command {
        let create = self.options.to_create_with_defaults();
        if !self.quick {
            return Command::Play { create, load: None, host: None };
        }
        let mut seek = Box::<Seek>::default();
        seek.game = create.game.unwrap_or_default();
        seek.clock = create.clock;
        seek.rated = create.rated;
        Command::Quick(seek)
    }
}

/// The arguments of `host`. Its help leaves out the options that a private game between two people has no use for.
#[derive(Debug, clap::Args)]
#[command(mut_args = |arg| if ["vs", "level", "rated", "invite"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub(crate) struct HostOptions {
    #[command(flatten)]
    pub(crate) options: GameOptions,
    /// The address to serve on [default: 0.0.0.0:7878]
    #[arg(long, env = "ODDCLUSTERS_LISTEN", value_name = "ADDR")]
    pub(crate) listen: Option<Listen>,
    /// Let the other player come over ssh too, at this address or port
    #[arg(long, env = "ODDCLUSTERS_SSH_LISTEN", value_name = "ADDR")]
    pub(crate) ssh_listen: Option<Listen>,
    /// Continue this saved game
    #[arg(long, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
}

/// The arguments of `resume`.
#[derive(Debug, clap::Args)]
pub(crate) struct ResumeOptions {
    /// A room's ID, or its invitation link [default: your latest unfinished game]
    pub(crate) room: Option<RoomAddress>,
    /// Which seat, where this machine holds both
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub(crate) player: Option<u8>,
    /// Host a room of this machine's at this address
    #[arg(long, value_name = "ADDR")]
    pub(crate) listen: Option<Listen>,
    /// Let the other player of a hosted room come over ssh too, at this address or port
    #[arg(long, value_name = "ADDR")]
    pub(crate) ssh_listen: Option<Listen>,
    /// Agree to send your seat's token to the room's new address
    #[arg(long)]
    pub(crate) moved: bool,
}

/// The arguments of `load`.
#[derive(Debug, clap::Args)]
pub(crate) struct LoadOptions {
    #[command(flatten)]
    pub(crate) saved: SavedOptions,
    /// Go on from the position after this many moves [default: all]
    #[arg(long, value_name = "N")]
    pub(crate) at: Option<u32>,
    #[command(flatten)]
    pub(crate) options: GameOptions,
}

/// The options of a new room.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct GameOptions {
    #[arg(long, help = GameOptions::game_help())]
    pub(crate) game: Option<Kind>,
    /// Your opponent; local is a person at this keyboard [default: computer, or human with --public, --invite, --rated or --days]
    #[arg(long, ignore_case = true, value_parser = word::<Opponent>(&["computer", "human", "local"]))]
    pub(crate) vs: Option<Opponent>,
    /// Who opens, as Player 1 [default: me]
    #[arg(long, ignore_case = true, value_parser = word::<First>(&["me", "opponent", "random"]))]
    first: Option<First>,
    /// End the game after N turns each, and count
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    turns: Option<u32>,
    /// Minutes each, and seconds added for each move, as in 5+3 [default: no clock]
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<TimeControl>,
    /// List the room in the server's lobby, for anybody to join or watch
    #[arg(long)]
    public: bool,
    /// Play slowly, with N days for each move in place of a clock
    #[arg(long, value_name = "N", conflicts_with = "clock")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Create::MAX_DAYS)))]
    days: Option<u32>,
    /// Challenge this player of your server
    #[arg(long, value_name = "NAME", conflicts_with = "public")]
    invite: Option<String>,
    /// Play for ratings, between two players who are signed in; it needs --clock or --days
    #[arg(long)]
    rated: bool,
    /// Start classic Othello after eight random moves that favour neither side
    #[arg(long, conflicts_with = "rated")]
    random_opening: bool,
    /// How well the computer plays [default: random]
    #[arg(long, ignore_case = true, value_parser = level())]
    level: Option<Level>,
    /// Make the computer's choices and the coin toss repeatable
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=Create::MAX_SEED))]
    seed: Option<u64>,
}

impl GameOptions {
    /// The request for a room, with only the options that were given, so that a saved game can fill in the rest.
    pub(crate) fn to_create(&self) -> Box<Create> {
        let mut create = Box::<Create>::default();
        create.game = self.game.map(|kind| kind.id().to_owned());
        let needs_person = self.public || self.rated || self.invite.is_some() || self.days.is_some();
        create.opponent = self.vs.or(needs_person.then_some(Opponent::Human));
        create.days = self.days;
        create.invite.clone_from(&self.invite);
        create.rated = self.rated;
        create.random_opening = self.random_opening;
        create.first = self.first;
        create.level = self.level;
        create.seed = self.seed;
        create.clock = self.clock;
        create.public = self.public;
        create.turns = self.turns.and_then(NonZeroU32::new);
        create
    }

    /// The request for a room whose game starts from the beginning. The game and the opponent get their defaults.
    pub(crate) fn to_create_with_defaults(&self) -> Box<Create> {
        let mut create = self.to_create();
        let suitable = Kind::ALL.iter().find(|kind| !self.random_opening || kind.description().random_opening);
        create.game.get_or_insert_with(|| suitable.unwrap_or(&Kind::ALL[0]).id().to_owned());
        create.opponent.get_or_insert(Opponent::Computer);
        create
    }

    /// The help text of `--game`, which lists the engine's games.
    pub(crate) fn game_help() -> String {
        let games: Vec<_> = Kind::ALL.iter().map(|kind| kind.id()).collect();
        format!("The game: {} [default: {}]", games.join(", "), games[0])
    }
}
