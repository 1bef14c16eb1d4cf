//! The command line.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{FalseyValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use oddclusters_client_cli::{RoomAddress, ServerUrl, ThemeChoice};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Create, First, Level, Name, Opponent, TimeControl};

use crate::admin::AdminOptions;
use crate::bot_args::{ArenaOptions, BotOptions};
use crate::listen::Listen;
use crate::serve_args::ServeOptions;

/// Board games for two, alone or across a network. No move that anyone saw is ever lost.
///
/// With no command, a menu opens.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, after_help = Args::EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) job: Option<Job>,
    /// Where your seats and this machine's games are kept [default: your user's data directory]
    #[arg(long, global = true, env = "ODDCLUSTERS_DATA_DIR", value_name = "DIR", help_heading = "Everywhere")]
    pub(crate) data_dir: Option<PathBuf>,
    /// Where your preferences are kept [default: oddclusters/config.toml in your user's config directory]
    #[arg(long, global = true, env = "ODDCLUSTERS_CONFIG", value_name = "FILE", help_heading = "Everywhere")]
    pub(crate) config: Option<PathBuf>,
    /// The server to play on [default: a private one inside this process]
    #[arg(long, global = true, env = "ODDCLUSTERS_SERVER", value_name = "URL", help_heading = "Everywhere")]
    pub(crate) server: Option<ServerUrl>,
    /// A club's key for starting games: `serve` demands it, and players give it
    #[arg(long, global = true, env = "ODDCLUSTERS_KEY", hide_env_values = true, help_heading = "Everywhere")]
    #[arg(value_parser = key)]
    pub(crate) key: Option<String>,
    /// What to call you
    #[arg(long, global = true, env = "ODDCLUSTERS_NAME", help_heading = "Everywhere")]
    pub(crate) name: Option<Name>,
    /// The background that the colours are to suit [default: auto]
    #[arg(long, global = true, env = "ODDCLUSTERS_THEME", value_name = "auto|dark|light", help_heading = "Everywhere")]
    pub(crate) theme: Option<ThemeChoice>,
    /// Talk line by line, as for a script or a screen reader
    #[arg(long, global = true, env = "ODDCLUSTERS_PLAIN", value_parser = FalseyValueParser::new())]
    #[arg(help_heading = "Everywhere")]
    pub(crate) plain: bool,
    /// Seconds between pings; a link that is silent for three of them counts as lost
    #[arg(long, global = true, env = "ODDCLUSTERS_HEARTBEAT", value_name = "SECONDS", help_heading = "Everywhere")]
    #[arg(default_value = "10", value_parser = heartbeat)]
    pub(crate) heartbeat: Duration,
    /// Whether `--server` was on the command line, and not in the environment.
    #[arg(skip)]
    pub(crate) is_server_typed: bool,
    /// The same for `--data-dir`.
    #[arg(skip)]
    pub(crate) is_data_dir_typed: bool,
}

/// The commands.
#[derive(Debug, Subcommand)]
pub(crate) enum Job {
    /// Start a game
    Play {
        #[command(flatten)]
        options: GameOptions,
        /// Play a stranger on your server who wants the same game, at 5+3
        #[arg(long, conflicts_with_all = ["vs", "first", "turns", "level", "seed", "clock", "public"])]
        quick: bool,
    },
    /// Start a game that another machine on your network can join
    Host {
        #[command(flatten)]
        options: GameOptions,
        /// The address to serve on [default: 0.0.0.0:7878]
        #[arg(long, env = "ODDCLUSTERS_LISTEN", value_name = "ADDR")]
        listen: Option<Listen>,
        /// Continue this saved game
        #[arg(long, value_name = "FILE")]
        load: Option<PathBuf>,
    },
    /// Take the free seat in a room
    Join {
        /// A room's ID, or its invitation link; with #CODE from `device`, your own seat in it
        room: RoomAddress,
    },
    /// Return to your seat
    Resume {
        /// A room's ID, or its invitation link [default: your latest unfinished game]
        room: Option<RoomAddress>,
        /// Which seat, where this machine holds both
        #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
        player: Option<u8>,
        /// Host a room of this machine's at this address
        #[arg(long, value_name = "ADDR")]
        listen: Option<Listen>,
        /// Agree to send your seat's token to the room's new address
        #[arg(long)]
        moved: bool,
    },
    /// Follow a game without a seat
    Watch {
        /// A room's ID, or its invitation link
        room: RoomAddress,
    },
    /// List your server's public rooms
    Lobby,
    /// List your games
    Rooms {
        /// Drop this room from the list, and with it your seat
        #[arg(long, value_name = "ROOM")]
        forget: Option<RoomAddress>,
    },
    /// Continue a saved game in a new room
    Load {
        #[command(flatten)]
        saved: SavedOptions,
        /// Go on from the position after this many moves [default: all]
        #[arg(long, value_name = "N")]
        at: Option<u32>,
        #[command(flatten)]
        options: GameOptions,
    },
    /// Step through a saved game
    Replay {
        #[command(flatten)]
        file: FileOptions,
        /// Print each game's last position as a line of JSON
        #[arg(long)]
        json: bool,
        /// Print each game as the one line of moves that other Othello programs take
        #[arg(long, conflicts_with = "json")]
        transcript: bool,
    },
    /// Show what the computer makes of each move of a saved game
    #[command(alias = "analyze")]
    Analyse {
        #[command(flatten)]
        file: FileOptions,
        /// Print the verdicts as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Seat a program in a room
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
    #[command(after_help = Args::SERVE_EXAMPLES)]
    Serve(ServeOptions),
    /// Back up, check, copy or prune a server's database
    #[command(after_help = Args::ADMIN_EXAMPLES)]
    Admin(AdminOptions),
}

/// Which saved game.
#[derive(Debug, clap::Args)]
pub(crate) struct SavedOptions {
    /// The saved game
    pub(crate) file: PathBuf,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub(crate) number: Option<NonZeroUsize>,
}

/// Which saved game, for a command that starts no room.
#[derive(Debug, clap::Args)]
pub(crate) struct FileOptions {
    #[command(flatten)]
    pub(crate) saved: SavedOptions,
    /// The game, where the file does not say
    #[arg(long)]
    pub(crate) game: Option<Kind>,
}

/// The options of a new room.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct GameOptions {
    #[arg(long, help = GameOptions::game_help())]
    pub(crate) game: Option<Kind>,
    /// Your opponent; local is a person at this keyboard [default: computer, or human with --public]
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
    /// How well the computer plays [default: random]
    #[arg(long, ignore_case = true, value_parser = level())]
    level: Option<Level>,
    /// Make the computer's choices and the coin toss repeatable
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=Create::MAX_SEED))]
    seed: Option<u64>,
}

impl Args {
    const EXAMPLES: &str = "Examples:
  oddclusters play --game othello-15 --first opponent
  oddclusters host --turns 32 --clock 5+3 --name Ada
  oddclusters join http://192.0.2.7:7878/r/K7QM-2XPD
  oddclusters resume
  oddclusters serve --listen 0.0.0.0:7878";
    const SERVE_EXAMPLES: &str = "Examples:
  oddclusters serve --listen 0.0.0.0:7878
  oddclusters serve --public-url https://games.example.org --trusted-proxy 127.0.0.1
  oddclusters serve --database postgres://games@db.example.org/games --metrics-listen 9100";
    const ADMIN_EXAMPLES: &str = "Examples:
  oddclusters admin backup monday.db
  oddclusters admin check --database monday.db
  oddclusters admin prune --days 365 --dry-run";

    /// Reads the arguments and the environment. Wrong usage exits with status 2.
    pub(crate) fn read() -> Self {
        let matches = without_empty_variables(Self::command()).try_get_matches();
        let matches = matches.unwrap_or_else(|error| without_passwords(error).exit());
        let mut args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let is_typed = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        (args.is_server_typed, args.is_data_dir_typed) = (is_typed("server"), is_typed("data_dir"));
        if let Some(Job::Host { options, .. }) = &args.job
            && (args.is_server_typed || options.vs.is_some_and(|vs| vs != Opponent::Human))
        {
            let advice = "`host` serves a game for two people from this machine. With --server or --vs, use `play`.";
            Self::command().error(ErrorKind::ArgumentConflict, advice).exit();
        }
        args
    }
}

impl GameOptions {
    /// The options as they were given. A saved game fills in the rest.
    pub(crate) fn given(&self) -> Box<Create> {
        let mut create = Box::<Create>::default();
        create.game = self.game.map(|kind| kind.id().to_owned());
        (create.opponent, create.first, create.level, create.seed) = (self.vs, self.first, self.level, self.seed);
        (create.clock, create.public) = (self.clock, self.public);
        create.opponent = create.opponent.or(self.public.then_some(Opponent::Human));
        create.turns = self.turns.and_then(NonZeroU32::new);
        create
    }

    /// The options with their defaults, for a game from the start.
    pub(crate) fn fresh(&self) -> Box<Create> {
        let mut create = self.given();
        create.game.get_or_insert_with(|| Kind::ALL[0].id().to_owned());
        create.opponent.get_or_insert(Opponent::Computer);
        create
    }

    /// Lists the engine's games.
    pub(crate) fn game_help() -> String {
        let games: Vec<_> = Kind::ALL.iter().map(|kind| kind.id()).collect();
        format!("The game: {} [default: {}]", games.join(", "), games[0])
    }
}

/// Parses a number of seconds that a timer can keep up with.
fn heartbeat(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("Give a number of seconds from 0.01 to 3600.")
}

/// Refuses a key that everybody could guess.
fn key(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("A key cannot be blank.") } else { Ok(text.to_owned()) }
}

/// Parses the name of a level.
pub(crate) fn level() -> impl TypedValueParser<Value = Level> {
    word(&["random", "easy", "medium", "hard", "expert"])
}

/// Parses one of the wire's words for an enum.
fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.to_lowercase().into()))
}

/// Makes a variable that is set to nothing count as unset.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |arg: &clap::Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command.mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg }).mut_subcommands(without_empty_variables)
}

/// Replaces a complaint that would quote a database's URL, which may hold a password.
fn without_passwords(error: clap::Error) -> clap::Error {
    let is_url = |word: &String| word.to_lowercase().starts_with("postgres") && word.contains("://");
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).filter(is_url);
    if words.any(|url| error.render().to_string().contains(&url)) && error.use_stderr() {
        Args::command().error(error.kind(), "A database's URL goes after --database.")
    } else {
        error
    }
}
