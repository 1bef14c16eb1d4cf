//! `admin tournaments`: lists the tournaments, or deletes one.

use oddclusters_protocol::{Status, TournamentSummary};
use oddclusters_server::{Admin, Database};

use super::wording::{counted, deleted, time};
use crate::cli::TournamentsCommand;

/// Carries out the command, or with none lists the tournaments, and returns the lines to print.
pub(super) async fn lines(database: &Database, command: Option<TournamentsCommand>) -> anyhow::Result<Vec<String>> {
    if let Some(TournamentsCommand::Delete { tournament, dry_run }) = command {
        let name = Admin::open(database, dry_run).await?.delete_tournament(tournament).await?;
        return Ok(vec![format!(
            "{} tournament {tournament}: {}.",
            deleted(dry_run),
            name.as_deref().unwrap_or("damaged")
        )]);
    }
    let tournaments = Admin::open(database, true).await?.list_tournaments().await?;
    let total = format!("{}.", counted(tournaments.len() as u64, "tournament"));
    Ok(tournaments.iter().map(line).chain([total]).collect())
}

/// One tournament's line. Its name comes last, since that may hold any text.
fn line(tournament: &TournamentSummary) -> String {
    let TournamentSummary { id, name, organiser, round, planned_rounds, .. } = tournament;
    let stage = match tournament.status {
        Status::Waiting => "open for entries".to_owned(),
        Status::Playing => format!("round {round} of {planned_rounds}"),
        _ => "over".to_owned(),
    };
    let entrants = counted(tournament.entrants.into(), "entrant");
    format!("{id}  {}  {stage}, {entrants}, organised by {organiser}: {name}", time(tournament.created_at))
}
