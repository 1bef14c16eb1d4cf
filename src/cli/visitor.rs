//! The words that an ssh visitor may put after the host. This is a command line of its own, so a command or an option
//! reaches visitors only by being listed here or in `common`. It names no file, program or server, and reads no environment.

use std::num::NonZeroUsize;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, value_parser};
use oddclusters_client_cli::{Command, Destination, Resume, RoomAddress, Source, ThemeChoice};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Name, Seat};

use super::common::CommonCommand;
use super::play::{GameOptions, PlayOptions};
use super::saved::{SavedOptions, StudyOptions};
use super::values::key;

/// Board games for two. With no command, a menu opens.
#[derive(Debug, Parser)]
#[command(name = "oddclusters", version, no_binary_name = true, term_width = 80, color = ColorChoice::Never)]
pub(crate) struct VisitorArgs {
    #[command(subcommand)]
    command: Option<VisitorCommand>,
    /// A club's key for starting games
    #[arg(long, global = true, value_parser = key, help_heading = "Everywhere")]
    pub(crate) key: Option<String>,
    /// What to call you
    #[arg(long, global = true, help_heading = "Everywhere")]
    pub(crate) name: Option<Name>,
    /// The background that the colours are to suit [default: auto]
    #[arg(long, global = true, value_name = "auto|dark|light", help_heading = "Everywhere")]
    pub(crate) theme: Option<ThemeChoice>,
    /// Talk line by line, as for a script or a screen reader
    #[arg(long, global = true, help_heading = "Everywhere")]
    pub(crate) plain: bool,
}

/// The playing commands.
#[derive(Debug, clap::Subcommand)]
enum VisitorCommand {
    /// Start a game
    Play(PlayOptions),
    /// Take the free seat in a room, or enter a tournament
    Join {
        /// A room's or a tournament's ID; with #CODE from `device`, your own seat in a room
        room: Destination,
    },
    /// Return to your seat
    Resume {
        /// A room's ID [default: your latest unfinished game]
        room: Option<RoomAddress>,
        /// Which seat, where you hold both
        #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
        player: Option<u8>,
    },
    /// Follow a game without a seat, or a tournament
    Watch {
        /// A room's or a tournament's ID
        room: Destination,
    },
    #[command(flatten)]
    Common(CommonCommand),
    /// Open the study board, with a game or a position on it
    #[command(mut_arg("what", |arg| arg.help("A room's ID, a link, or the moves or the position itself [default: ask]")))]
    Study(StudyOptions),
    /// Continue a pasted or piped game in a new room
    Load {
        #[command(flatten)]
        input: InputOptions,
        /// Go on from the position after this many moves [default: all]
        #[arg(long, value_name = "N")]
        at: Option<u32>,
        #[command(flatten)]
        options: GameOptions,
    },
    /// Step through a pasted or piped game
    Replay {
        #[command(flatten)]
        input: InputOptions,
        /// The game, where the text does not say
        #[arg(long)]
        game: Option<Kind>,
    },
}

/// Which game of the input.
#[derive(Debug, clap::Args)]
struct InputOptions {
    /// Standard input, which is read in any case
    #[arg(value_name = "-", value_parser = standard_input)]
    _file: Option<()>,
    /// Which game of a text that holds several, from 1
    #[arg(long, value_name = "N")]
    number: Option<NonZeroUsize>,
}

impl VisitorArgs {
    /// Splits a visitor's line into words, with a shell's quotes and none of its other powers, and reads them. The usage
    /// starts with `program`. The error may also be the help that was asked for.
    pub(crate) fn read(line: &str, program: &str) -> Result<Self, clap::Error> {
        // ssh takes an option for its own, unless a command or `--` stands before it.
        let usage = format!("{program} [COMMAND [OPTIONS]]\n       {program} -- [OPTIONS]");
        let mut definition = without_variables(Self::command()).bin_name(program).override_usage(usage);
        let words = shell_words::split(line)
            .map_err(|_| definition.error(ErrorKind::InvalidValue, "A quote is not closed."))?;
        let words = words.into_iter().skip_while(|word| word == "oddclusters");
        Self::from_arg_matches(&definition.try_get_matches_from(words)?)
    }

    /// Whether the command reads a saved game from the input.
    pub(crate) fn reads_input(&self) -> bool {
        match &self.command {
            Some(VisitorCommand::Study(options)) => options.what.as_deref() == Some("-"),
            other => matches!(other, Some(VisitorCommand::Load { .. } | VisitorCommand::Replay { .. })),
        }
    }

    /// Takes out what the client is to do.
    pub(crate) fn take_command(&mut self) -> Command {
        let Some(command) = self.command.take() else { return Command::Menu };
        match command {
            VisitorCommand::Play(options) => options.into_command(),
            VisitorCommand::Join { room } => Command::Join(room),
            VisitorCommand::Resume { room, player } => {
                let seat = player.and_then(|player| Seat::try_from(player - 1).ok());
                Command::Resume(Resume { room, seat, ..Resume::default() })
            }
            VisitorCommand::Watch { room } => Command::Watch(room),
            VisitorCommand::Common(command) => command.into_command(),
            VisitorCommand::Study(options) => Command::Study(options.into_opening(|_| false)),
            VisitorCommand::Load { input, at, options } => {
                let source = Source { at, ..input.into_source(options.game) };
                Command::Play { create: options.to_create(), load: Some(source), host: None }
            }
            VisitorCommand::Replay { input, game } => Command::Replay(input.into_source(game)),
        }
    }
}

impl InputOptions {
    /// Names the input for the client. `game` is the kind of game to assume if the text names none.
    fn into_source(self, game: Option<Kind>) -> Source {
        SavedOptions { file: "-".into(), number: self.number }.into_source(game)
    }
}

/// Accepts `-`, and no file's name.
fn standard_input(text: &str) -> Result<(), &'static str> {
    if text == "-" {
        Ok(())
    } else {
        Err("Over ssh there are no files. Leave the name out, and paste or pipe the game.")
    }
}

/// Keeps the server's environment out of a command, even if an option that it shares with the others names a variable.
fn without_variables(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| arg.env(None)).mut_subcommands(without_variables)
}
