//! `tournament`: organising one, and taking part.

use std::num::NonZeroU32;

use oddclusters_client_cli::{Command, TournamentChange, TournamentTask};
use oddclusters_protocol::SetResult;

use crate::cli::TournamentCommand;

/// Asks the client for what one of `tournament`'s commands does.
pub(super) fn client_command(command: TournamentCommand) -> Command {
    let only = |change| TournamentTask::Change(vec![change]);
    let (which, task) = match command {
        TournamentCommand::Create(options) => return Command::CreateTournament(options.into_request().into()),
        TournamentCommand::List => return Command::Tournaments,
        TournamentCommand::Enter { which, no_wait: false } => return Command::EnterTournament(which.tournament),
        TournamentCommand::Enter { which, no_wait: true } => (which, only(TournamentChange::Enter(None))),
        TournamentCommand::Show { which, json: false } => (which, TournamentTask::Show),
        TournamentCommand::Show { which, json: true } => (which, TournamentTask::PrintJson),
        TournamentCommand::Games(which) => (which, TournamentTask::PrintGames),
        TournamentCommand::Standings(which) => (which, TournamentTask::PrintStandings),
        TournamentCommand::Add { which, players } => {
            (which, TournamentTask::Change(players.into_iter().map(Some).map(TournamentChange::Enter).collect()))
        }
        TournamentCommand::Withdraw { which, player } => (which, only(TournamentChange::Withdraw(player))),
        TournamentCommand::Excuse { which, round, player, undo } => {
            (which, only(TournamentChange::Excuse { player, round: round.get(), is_excused: !undo }))
        }
        TournamentCommand::Start { which, round, wait } => {
            (which, TournamentTask::StartRound { number: round.map(NonZeroU32::get), waits: wait })
        }
        TournamentCommand::Result { which, round, board, result: points, score } => {
            let mut result = SetResult::default();
            result.points = points;
            result.score = score;
            (which, only(TournamentChange::SetResult { round: round.get(), board: board.get(), result }))
        }
        TournamentCommand::End(which) => (which, only(TournamentChange::End)),
    };
    Command::Tournament(which.tournament, task)
}
