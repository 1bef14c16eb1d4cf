//! The options that every command takes, and the reading of the whole command line.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};
use oddclusters_client_cli::{ServerUrl, ThemeChoice};
use oddclusters_protocol::{Name, Opponent};
use oddclusters_server::Database;

use super::listen::Listen;
use super::play::{HostOptions, ResumeOptions};
use super::subcommand::Subcommand;
use super::values::{heartbeat, key};

/// Board games for two, alone or across a network. No move that anyone saw is ever lost.
///
/// With no command, a menu opens.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, after_help = Args::EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) subcommand: Option<Subcommand>,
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
    /// Whether `--data-dir` was on the command line, and not in the environment.
    #[arg(skip)]
    pub(crate) is_data_dir_typed: bool,
    /// Where the rooms that this process hosts take visitors over ssh, if `host` or `resume` asks for that.
    #[arg(skip)]
    pub(crate) hosted_ssh: Option<SocketAddr>,
}

impl Args {
    const EXAMPLES: &str = "Examples:
  oddclusters play --game othello-15 --first opponent
  oddclusters host --turns 32 --clock 5+3 --name Ada
  oddclusters join http://192.0.2.7:7878/r/K7QM-2XPD
  oddclusters resume
  oddclusters serve --listen 0.0.0.0:7878";

    /// Reads the arguments and the environment. Wrong usage exits with status 2.
    pub(crate) fn read() -> Self {
        let matches = without_empty_variables(Self::command()).try_get_matches();
        let matches = matches.unwrap_or_else(|error| without_passwords(error).exit());
        let mut args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let is_typed = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        args.is_server_typed = is_typed("server");
        args.is_data_dir_typed = is_typed("data_dir");
        if let Some(
            Subcommand::Host(HostOptions { ssh_listen, .. }) | Subcommand::Resume(ResumeOptions { ssh_listen, .. }),
        ) = &args.subcommand
        {
            args.hosted_ssh = ssh_listen.map(Listen::for_ssh);
        }
        if let Some(Subcommand::Host(HostOptions { options, .. })) = &args.subcommand
            && (args.is_server_typed || options.vs.is_some_and(|vs| vs != Opponent::Human))
        {
            let advice = "`host` serves a game for two people from this machine. With --server or --vs, use `play`.";
            Self::command().error(ErrorKind::ArgumentConflict, advice).exit();
        }
        args
    }
}

/// Makes an environment variable that is set to the empty string count as unset, for every command.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |arg: &clap::Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command.mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg }).mut_subcommands(without_empty_variables)
}

/// Replaces a complaint that would quote a database's URL, which may hold a password.
fn without_passwords(error: clap::Error) -> clap::Error {
    let is_url = |word: &String| Database::is_url(word) && !word.starts_with("http");
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).filter(is_url);
    if words.any(|url| error.render().to_string().contains(&url)) && error.use_stderr() {
        Args::command().error(error.kind(), "A database's URL goes after --database.")
    } else {
        error
    }
}
