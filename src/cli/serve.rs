//! The arguments of `serve`.

use std::ffi::OsString;

use clap::builder::{FalseyValueParser, PossibleValuesParser, TypedValueParser};
use oddclusters_protocol::{Level, SignUp};
use oddclusters_server::{Limits, PublicUrl};
use tracing::level_filters::LevelFilter;

use super::listen::Listen;
use super::values::level;

/// The arguments of `serve`.
#[derive(Debug, clap::Args)]
pub(crate) struct ServeOptions {
    /// The address to serve on; port 0 picks a free one [default: 127.0.0.1:7878]
    #[arg(long, env = "ODDCLUSTERS_LISTEN", value_name = "ADDR")]
    pub(crate) listen: Option<Listen>,
    /// Let people play over ssh at this address; a lone port is on all of this machine's [default: nowhere]
    #[arg(long, env = "ODDCLUSTERS_SSH_LISTEN", value_name = "ADDR")]
    pub(crate) ssh_listen: Option<Listen>,
    #[command(flatten)]
    pub(crate) database: DatabaseOption,
    /// The address that players open, behind a proxy; it may have a sub-path
    #[arg(long, env = "ODDCLUSTERS_PUBLIC_URL", value_name = "URL")]
    pub(crate) public_url: Option<PublicUrl>,
    /// Switch chat off
    #[arg(long, env = "ODDCLUSTERS_NO_CHAT", value_parser = FalseyValueParser::new())]
    pub(crate) no_chat: bool,
    /// Give no values or hints, and review only the games of finished rooms
    #[arg(long, env = "ODDCLUSTERS_NO_STUDY", value_parser = FalseyValueParser::new())]
    pub(crate) no_study: bool,
    /// The highest level at which a new room's computer may play [default: master]
    #[arg(long, env = "ODDCLUSTERS_MAX_LEVEL", value_name = "LEVEL", ignore_case = true, value_parser = level())]
    pub(crate) max_level: Option<Level>,
    /// Who may sign up: anybody, whoever has the club's key, or nobody [default: key if there is one, or else open]
    #[arg(long, env = "ODDCLUSTERS_SIGN_UP", ignore_case = true, value_name = "WHO")]
    pub(crate) sign_up: Option<SignUpRule>,
    /// Let only players who are signed in take a seat
    #[arg(long, env = "ODDCLUSTERS_NO_GUESTS", value_parser = FalseyValueParser::new())]
    pub(crate) no_guests: bool,
    /// Serve /metrics for Prometheus on this address; a lone port is for this machine only [default: nowhere]
    #[arg(long, env = "ODDCLUSTERS_METRICS_LISTEN", value_name = "ADDR")]
    pub(crate) metrics_listen: Option<Listen>,
    /// The form of the log, which goes to standard error
    #[arg(long, env = "ODDCLUSTERS_LOG_FORMAT", ignore_case = true, default_value = "text")]
    pub(crate) log_format: LogFormat,
    /// How much to log; debug adds each room's comings and goings
    #[arg(long, env = "ODDCLUSTERS_LOG_LEVEL", ignore_case = true, default_value = "info")]
    #[arg(value_parser = PossibleValuesParser::new(["error", "warn", "info", "debug"]).try_map(|word| word.parse::<LevelFilter>()))]
    pub(crate) log_level: LevelFilter,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl ServeOptions {
    pub(super) const EXAMPLES: &str = "Examples:
  oddclusters serve --listen 0.0.0.0:7878 --ssh-listen 2222
  oddclusters serve --public-url https://games.example.org --trusted-proxy 127.0.0.1
  oddclusters serve --database postgres://games@db.example.org/games --metrics-listen 9100";
}

/// `--database`, which `serve` and `admin` share. It is parsed later, since clap's errors would quote a password.
#[derive(Debug, clap::Args)]
pub(crate) struct DatabaseOption {
    /// A SQLite file, or postgres://USER@HOST/NAME [default: rooms.db in the data directory]
    #[arg(long, global = true, env = "ODDCLUSTERS_DATABASE", hide_env_values = true, value_name = "PATH-OR-URL")]
    pub(crate) database: Option<OsString>,
}

/// The values of `--sign-up`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum SignUpRule {
    Open,
    Key,
    Closed,
}

impl From<SignUpRule> for SignUp {
    /// Converts the flag's value for the server.
    fn from(rule: SignUpRule) -> Self {
        match rule {
            SignUpRule::Open => Self::Open,
            SignUpRule::Key => Self::Key,
            SignUpRule::Closed => Self::Closed,
        }
    }
}

/// How a line of the log is written.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}
