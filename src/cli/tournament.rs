//! The arguments of `tournament`.

use std::num::NonZeroU32;

use clap::value_parser;
use oddclusters_client_cli::{Command, TournamentAddress, TournamentChange, TournamentTask};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Create, NewTournament, PairingSystem, Points, SetResult, TimeControl};

use super::play::GameOptions;

/// The commands of `tournament`. Their comments are the text of `--help`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum TournamentCommand {
    /// Announce a tournament, and print its ID and its link
    Create(NewTournamentOptions),
    /// List your tournaments, and the public ones
    List,
    /// Show the pairings and the standings
    Show {
        #[command(flatten)]
        which: Which,
        /// Print the whole tournament as JSON
        #[arg(long)]
        json: bool,
    },
    /// Enter, and play your game in each round
    Enter {
        #[command(flatten)]
        which: Which,
        /// Only enter, and exit, as a bot's account always does
        #[arg(long)]
        no_wait: bool,
    },
    /// Enter other players, as the organiser
    Add {
        #[command(flatten)]
        which: Which,
        /// Their accounts' names
        #[arg(value_name = "NAME", required = true)]
        players: Vec<String>,
    },
    /// Withdraw from all further rounds
    Withdraw {
        #[command(flatten)]
        which: Which,
        /// Whom to withdraw, as the organiser [default: you]
        #[arg(value_name = "NAME")]
        player: Option<String>,
    },
    /// Sit out a round that has not begun
    Excuse {
        #[command(flatten)]
        which: Which,
        /// The round's number
        round: NonZeroU32,
        /// Whom to excuse, as the organiser [default: you]
        #[arg(value_name = "NAME")]
        player: Option<String>,
        /// Take the excuse back
        #[arg(long)]
        undo: bool,
    },
    /// Start a round, unless it has begun, and print its pairings
    Start {
        #[command(flatten)]
        which: Which,
        /// The round's number [default: the one under way, or else the next]
        round: Option<NonZeroU32>,
        /// Exit only when the round has all its results
        #[arg(long)]
        wait: bool,
    },
    /// Set or correct a result
    Result {
        #[command(flatten)]
        which: Which,
        /// The round's number
        round: NonZeroU32,
        /// The board's number in that round
        board: NonZeroU32,
        /// With Player 1 first: 1-0, 0-1, draw, or 0-0 if neither came
        #[arg(value_parser = points)]
        result: [Points; 2],
        /// Each player's pieces at the end, for the tie-break, as in 40-24
        #[arg(long, value_name = "N-M", value_parser = score)]
        score: Option<[u16; 2]>,
    },
    /// End the tournament early
    End(Which),
    /// Print all the games, as one file of saved games
    Games(Which),
    /// Print the standings, as CSV
    Standings(Which),
}

impl TournamentCommand {
    /// What `--help` shows after the list of commands.
    pub(super) const EXAMPLES: &str = "Examples:
  oddclusters tournament create 'Club night' --clock 5+3 --rounds 4 --public
  oddclusters tournament enter http://192.0.2.7:7878/t/K7QM-2XPD
  oddclusters tournament start K7QM-2XPD
  oddclusters tournament result K7QM-2XPD 2 5 1-0
  oddclusters tournament standings K7QM-2XPD > standings.csv";

    /// Asks the client for what this command does.
    pub(crate) fn into_command(self) -> Command {
        let only = |change| TournamentTask::Change(vec![change]);
        let (which, task) = match self {
            Self::Create(options) => return Command::CreateTournament(options.into_request().into()),
            Self::List => return Command::Tournaments,
            Self::Enter { which, no_wait: false } => return Command::EnterTournament(which.tournament),
            Self::Enter { which, no_wait: true } => (which, only(TournamentChange::Enter(None))),
            Self::Show { which, json: false } => (which, TournamentTask::Show),
            Self::Show { which, json: true } => (which, TournamentTask::PrintJson),
            Self::Games(which) => (which, TournamentTask::PrintGames),
            Self::Standings(which) => (which, TournamentTask::PrintStandings),
            Self::Add { which, players } => {
                (which, TournamentTask::Change(players.into_iter().map(Some).map(TournamentChange::Enter).collect()))
            }
            Self::Withdraw { which, player } => (which, only(TournamentChange::Withdraw(player))),
            Self::Excuse { which, round, player, undo } => {
                (which, only(TournamentChange::Excuse { player, round: round.get(), is_excused: !undo }))
            }
            Self::Start { which, round, wait } => {
                (which, TournamentTask::StartRound { number: round.map(NonZeroU32::get), waits: wait })
            }
            Self::Result { which, round, board, result: points, score } => {
                let mut result = SetResult::default();
                result.points = points;
                result.score = score;
                (which, only(TournamentChange::SetResult { round: round.get(), board: board.get(), result }))
            }
            Self::End(which) => (which, only(TournamentChange::End)),
        };
        Command::Tournament(which.tournament, task)
    }
}

/// The argument that names a tournament.
#[derive(Debug, clap::Args)]
pub(crate) struct Which {
    /// A tournament's ID, or its link
    tournament: TournamentAddress,
}

/// The arguments of `tournament create`.
#[derive(Debug, clap::Args)]
pub(crate) struct NewTournamentOptions {
    /// What to call it
    title: String,
    #[arg(long, help = GameOptions::game_help())]
    game: Option<Kind>,
    /// Minutes each, and seconds added for each move [default: 5+3]
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<TimeControl>,
    /// Play slowly, with N days for each move in place of a clock
    #[arg(long, value_name = "N", conflicts_with = "clock")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Create::MAX_DAYS)))]
    days: Option<u32>,
    /// End each game after N turns each, and count [default: the usual match, in a game with no end of its own]
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroU32>,
    /// Play for ratings
    #[arg(long)]
    rated: bool,
    /// List it in the server's lobby; otherwise people need its link
    #[arg(long)]
    public: bool,
    /// How many rounds the Swiss has [default: enough for the entries]
    #[arg(long, value_name = "N", conflicts_with = "round_robin")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(NewTournament::MAX_ROUNDS)))]
    rounds: Option<u32>,
    /// Have everybody meet everybody, in place of a Swiss
    #[arg(long)]
    round_robin: bool,
    /// Have everybody meet twice
    #[arg(long, requires = "round_robin")]
    double: bool,
    /// Start each round after the first by itself, this long after the last result
    #[arg(long, value_name = "SECONDS")]
    pause: Option<u32>,
    /// How long a player has for their first move, before they forfeit [default: 120]
    #[arg(long, value_name = "SECONDS", conflicts_with = "days")]
    first_move: Option<u32>,
}

impl NewTournamentOptions {
    /// The request for the tournament. The game and the clock get their defaults.
    fn into_request(self) -> NewTournament {
        let mut new = NewTournament::default();
        new.name = self.title;
        new.game = self.game.unwrap_or(Kind::ALL[0]).id().to_owned();
        new.system = if self.round_robin { PairingSystem::RoundRobin } else { PairingSystem::Swiss };
        new.rounds = self.rounds;
        new.double = self.double;
        new.clock = self.clock.or(self.days.is_none().then_some(TimeControl::QUICK));
        new.days = self.days;
        new.turns = self.turns;
        new.rated = self.rated;
        new.public = self.public;
        new.pause_seconds = self.pause;
        new.first_move_seconds = self.first_move;
        new
    }
}

/// Parses a result as people write one. A half alone is a draw.
fn points(text: &str) -> Result<[Points; 2], &'static str> {
    let side = |text: &str| match text.trim().to_lowercase().as_str() {
        "1" => Some(Points::WIN),
        "0" => Some(Points::LOSS),
        "½" | "1/2" | "0.5" | "0,5" | ".5" | "=" | "draw" => Some(Points::DRAW),
        _ => None,
    };
    match sides(text).unwrap_or([text; 2]).map(side) {
        [Some(Points::DRAW), Some(Points::DRAW)] => Ok([Points::DRAW; 2]),
        [Some(Points::WIN), Some(Points::LOSS)] => Ok([Points::WIN, Points::LOSS]),
        [Some(Points::LOSS), Some(second @ (Points::WIN | Points::LOSS))] if sides(text).is_some() => {
            Ok([Points::LOSS, second])
        }
        _ => Err("Write 1-0 if Player 1 won, 0-1 if Player 2 did, draw, or 0-0 if neither came."),
    }
}

/// Parses `--score`.
fn score(text: &str) -> Result<[u16; 2], &'static str> {
    match sides(text).map(|sides| sides.map(|side| side.trim().parse())) {
        Some([Ok(first), Ok(second)]) => Ok([first, second]),
        _ => Err("Write both players' pieces, with Player 1's first, as in 40-24."),
    }
}

/// What stands before and after the dash or the colon of a result.
fn sides(text: &str) -> Option<[&str; 2]> {
    text.split_once(['-', '–', '—', ':']).map(<[&str; 2]>::from)
}
