//! Turns the arguments into a job for the server or the client, and its outcome into an exit status.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use etcetera::BaseStrategy;
use oddclusters_client_cli::{Client, Command, Preferences, Resume, Settings, Source};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Opponent, Seat, printable};
use oddclusters_server::{Club, Database};
use tokio_util::task::TaskTracker;

use crate::args::{Args, FileOptions, Job, SavedOptions};
use crate::backend::InProcess;
use crate::serve_args::DatabaseOption;
use crate::{admin, arena, files, serve, system};

/// Does the job, and reports a failure on standard error.
pub(crate) fn run(args: Args) -> ExitCode {
    let runtime = system::runtime().context("No thread can be started");
    match runtime.and_then(|runtime| runtime.block_on(dispatch(args))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error, if anybody still reads it.
pub(crate) fn complain(sentence: &str) {
    _ = writeln!(io::stderr(), "{}", printable(sentence));
}

/// The failure of a write to standard output.
pub(crate) fn closed_output(error: io::Error) -> anyhow::Error {
    anyhow!("The output cannot be written ({error}). Send it to a file, or to a program that reads it all.")
}

/// Hands the job to whoever does it.
async fn dispatch(mut args: Args) -> anyhow::Result<()> {
    system::survive_oversized_writes();
    let command = match args.job.take() {
        Some(Job::Serve(options)) => {
            let database = database(&options.database, &args)?;
            let club = Club::new(args.key.as_deref(), options.no_chat, options.max_level);
            return serve::run(options, &database, oddclusters_server::Settings { club, ..server_settings(&args) })
                .await;
        }
        Some(Job::Admin(options)) => return admin::run(options.chore, &database(&options.database, &args)?).await,
        Some(Job::Replay { file: FileOptions { saved, game }, json, transcript }) => match (json, transcript) {
            (true, _) => return files::print_json(&saved.file, game, saved.number),
            (_, true) => Command::Transcript(source(saved, game)),
            _ => Command::Replay(source(saved, game)),
        },
        Some(Job::Analyse { file, json }) => Command::Analyse { source: source(file.saved, file.game), is_json: json },
        Some(Job::Play { options, quick: true }) => Command::Quick(options.fresh().game.unwrap_or_default()),
        Some(Job::Play { options, .. }) => Command::Play { create: options.fresh(), load: None, host: None },
        Some(Job::Load { saved, at, options }) => Command::Play {
            create: options.given(),
            load: Some(Source { at, ..source(saved, options.game) }),
            host: None,
        },
        Some(Job::Host { mut options, listen, load }) => {
            options.vs = Some(Opponent::Human);
            let create = if load.is_some() { options.given() } else { options.fresh() };
            let load = load.map(|file| source(SavedOptions { file, number: None }, options.game));
            Command::Play { create, load, host: Some(listen.unwrap_or_default().or(Ipv4Addr::UNSPECIFIED)) }
        }
        Some(Job::Join { room }) => Command::Join(room),
        Some(Job::Resume { room, player, listen, moved }) => Command::Resume(Resume {
            room,
            seat: player.and_then(|player| Seat::try_from(player - 1).ok()),
            host: listen.map(|listen| listen.or(Ipv4Addr::UNSPECIFIED)),
            moved,
        }),
        Some(Job::Bot(options)) => return run_bot(args, options.into()).await,
        Some(Job::Arena(options)) => return arena::run(options).await,
        Some(Job::Watch { room }) => Command::Watch(room),
        Some(Job::Manual { folder }) => return crate::manual::write(&folder),
        Some(Job::Lobby) => Command::Lobby,
        Some(Job::Rooms { forget }) => forget.map_or(Command::Rooms, Command::Forget),
        None => Command::Menu,
    };
    run_client(args, command).await
}

/// Runs the client for a program. A signal drops the client, which kills the program and keeps the seat.
async fn run_bot(args: Args, command: Command) -> anyhow::Result<()> {
    let stop = system::stop_signal()?;
    tokio::select! {
        outcome = run_client(args, command) => outcome,
        () = stop => Err(anyhow!("Stopped. The same command returns to the game.")),
    }
}

/// Runs the client, and then lets any server that it started finish its writes.
async fn run_client(args: Args, command: Command) -> anyhow::Result<()> {
    let data_dir = data_dir(&args)?;
    let servers = TaskTracker::new();
    let backend =
        InProcess { database: database_in(&data_dir), settings: server_settings(&args), servers: servers.clone() };
    let settings = client_settings(args, data_dir)?;
    let outcome = oddclusters_client_cli::run(Client::new(settings, Box::new(backend)), command).await;
    servers.close();
    servers.wait().await;
    Ok(outcome?)
}

/// How the client behaves. Flags and the environment beat the config file.
fn client_settings(args: Args, data_dir: PathBuf) -> anyhow::Result<Settings> {
    let usual = || Some(etcetera::choose_base_strategy().ok()?.config_dir().join("oddclusters").join("config.toml"));
    let config_file = args.config.or_else(usual);
    let kept = Preferences::read(config_file.as_deref(), &data_dir)?;
    let is_elsewhere = args.server.as_ref().zip(kept.server.as_ref()).is_some_and(|(given, kept)| given != kept);
    let has_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb");
    Ok(Settings {
        options: if args.is_data_dir_typed { format!(" --data-dir {}", quoted(&data_dir)) } else { String::new() },
        program: program(),
        data_dir,
        config_file,
        preferences: Preferences {
            name: args.name.or(kept.name),
            server: args.server.or(kept.server),
            key: args.key.or(kept.key.filter(|_| !is_elsewhere)),
            theme: args.theme.unwrap_or(kept.theme),
            ..kept
        },
        is_server_typed: args.is_server_typed,
        is_plain: args.plain || !has_screen,
        heartbeat: args.heartbeat,
    })
}

/// How any server of this process behaves.
fn server_settings(args: &Args) -> oddclusters_server::Settings {
    let has_rate_limits = env::var_os("ODDCLUSTERS_RATE_LIMITS").is_none_or(|value| !value.eq_ignore_ascii_case("off"));
    oddclusters_server::Settings { heartbeat: args.heartbeat, has_rate_limits, ..Default::default() }
}

/// A saved game, as the client names one.
fn source(saved: SavedOptions, game: Option<Kind>) -> Source {
    Source {
        file: saved.file,
        game: game.map(|kind| kind.id().to_owned()),
        number: saved.number.map(usize::from),
        at: None,
    }
}

/// The folder that was asked for, or else the user's own.
fn data_dir(args: &Args) -> anyhow::Result<PathBuf> {
    let usual = || etcetera::choose_base_strategy().map(|folders| folders.data_dir().join("oddclusters"));
    args.data_dir.clone().map_or_else(usual, Ok).context("You have no home folder. Choose a folder with --data-dir.")
}

/// The database that was asked for, or else the data directory's.
fn database(option: &DatabaseOption, args: &Args) -> anyhow::Result<Database> {
    match option.database.clone() {
        Some(text) => Ok(Database::parse(text)?),
        None => Ok(Database::File(database_in(&data_dir(args)?))),
    }
}

/// The database of a data directory.
fn database_in(data_dir: &Path) -> PathBuf {
    data_dir.join("rooms.db")
}

/// This program as it was started, so that a printed command works even when it is not on the PATH.
fn program() -> String {
    env::args_os().next().map_or_else(|| "oddclusters".to_owned(), |program| quoted(program.as_ref()))
}

/// A path as a shell needs it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-:".contains(c) || c == std::path::MAIN_SEPARATOR;
    if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
