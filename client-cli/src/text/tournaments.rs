//! Words for tournaments that are the same for every reader: their terms, their progress, and their tables.

use std::time::Duration;

use oddclusters_protocol::{
    Description, Pairing, PairingSystem, Points, Standing, Status, Tournament, TournamentEnding, TournamentGame,
    TournamentSummary,
};

use super::{players, wording};

/// What is played, how players are paired, and who organises it.
pub(crate) fn terms(summary: &TournamentSummary, games: &[Description]) -> String {
    let pace = wording::pace(summary.clock, summary.days);
    let game = wording::terms(title(summary, games), pace, summary.turns, summary.rated);
    let system = match (summary.system, summary.double) {
        (PairingSystem::Swiss, _) => "A Swiss",
        (PairingSystem::RoundRobin, false) => "A round robin",
        (PairingSystem::RoundRobin, true) => "A double round robin",
        _ => "A tournament",
    };
    format!("{game}. {system}, organised by {}.", summary.organiser)
}

/// The rule for first moves.
pub(crate) fn first_move_rule(summary: &TournamentSummary) -> String {
    let wait = match summary.days {
        Some(days) => wording::count(days as usize, "day"),
        None => wording::wait_in_words(Duration::from_secs(summary.first_move_seconds.into())),
    };
    format!("Whoever makes no first move within {wait} forfeits the game.")
}

/// How far a tournament has got, and what happens next. `pause_left` is the wait until a round starts by itself.
pub(crate) fn progress(tournament: &Tournament, pause_left: Option<Duration>) -> String {
    let TournamentSummary { round, planned_rounds, organiser, .. } = &tournament.summary;
    match (tournament.summary.status, tournament.unfinished, pause_left) {
        (Status::Waiting, ..) => format!("Entries are open. {organiser} will start round 1."),
        (Status::Over, ..) => [Some(ending(tournament.summary.ending).to_owned()), winners(tournament)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        (_, 0, Some(left)) => {
            format!("Round {round} of {planned_rounds} is over. The next starts in {}.", wording::wait_in_words(left))
        }
        (_, 0, None) => format!("Round {round} of {planned_rounds} is over. {organiser} will start the next."),
        (_, games, _) => {
            format!("Round {round} of {planned_rounds}: {} to finish.", wording::count(games as usize, "game"))
        }
    }
}

/// The sentence that says that a tournament is over, and why if that is early.
fn ending(why: Option<TournamentEnding>) -> &'static str {
    match why {
        Some(TournamentEnding::Organiser) => "The tournament is over: its organiser ended it.",
        Some(TournamentEnding::NoPairing) => "The tournament is over: no legal pairing remains.",
        Some(TournamentEnding::TooFewPlayers) => "The tournament is over: fewer than two players remain.",
        Some(TournamentEnding::Idle) => "The tournament is over: nothing happened in it for too long.",
        _ => "The tournament is over.",
    }
}

/// Who leads the standings. `None` if nobody has a point.
fn winners(tournament: &Tournament) -> Option<String> {
    let leaders: Vec<_> = tournament.standings.iter().filter(|it| it.rank == 1 && it.points > Points::LOSS).collect();
    Some(match leaders[..] {
        [] => return None,
        [only] => format!("{} wins.", only.player),
        [one, other] => format!("{} and {} share first place.", one.player, other.player),
        _ => format!("{} players share first place.", leaders.len()),
    })
}

/// A tournament's game in a few words, for a list.
pub(crate) fn place_in_list(game: &TournamentGame) -> String {
    const MAX_COLUMNS: usize = 16;
    format!("{}, round {}", wording::cut(&game.name, MAX_COLUMNS), game.round)
}

/// A tournament's game in full.
pub(crate) fn place(game: &TournamentGame) -> String {
    format!("{}, round {}, board {}", game.name, game.round, game.board)
}

/// What stands in for an empty list of tournaments.
pub(crate) fn none_listed() -> &'static str {
    "You are in no tournament, and none is public. Join one by its link, or announce one with the command `tournament create`."
}

/// The headings of [`summary_cells`].
pub(crate) fn summary_headings() -> Vec<String> {
    ["ID", "Tournament", "Game", "State"].map(String::from).into()
}

/// A tournament as a table's cells: its ID, its name, its game, and how far it has got.
pub(crate) fn summary_cells(summary: &TournamentSummary, games: &[Description]) -> Vec<String> {
    const MAX_COLUMNS: usize = 24;
    let state = match summary.status {
        Status::Waiting => format!("open, {} entered", summary.entrants),
        Status::Over => "over".to_owned(),
        _ => format!("round {} of {}", summary.round, summary.planned_rounds),
    };
    vec![summary.id.to_string(), wording::cut(&summary.name, MAX_COLUMNS), title(summary, games).to_owned(), state]
}

/// The headings of [`standing_cells`].
pub(crate) fn standing_headings() -> Vec<String> {
    ["Rank", "Player", "Points", "Buchholz", "Pieces", "Rating"].map(String::from).into()
}

/// A line of the standings as a table's cells, and then any absence. The `reader`'s own line is marked.
pub(crate) fn standing_cells(standing: &Standing, reader: Option<&str>) -> Vec<String> {
    let tag = if reader == Some(standing.player.as_str()) { Some("you") } else { standing.bot.then_some("bot") };
    let excused: Vec<_> = standing.excused.iter().map(u32::to_string).collect();
    let absence = match standing.withdrawn {
        Some(_) => "withdrawn".to_owned(),
        None if excused.is_empty() => String::new(),
        None => format!("excused {}", excused.join(",")),
    };
    vec![
        format!("{:>4}", standing.rank),
        players::in_list(&standing.player, tag),
        standing.points.to_string(),
        standing.buchholz.to_string(),
        if standing.piece_difference == 0 { "0".to_owned() } else { format!("{:+}", standing.piece_difference) },
        standing.rating.to_string(),
        absence,
    ]
}

/// The headings of [`pairing_cells`].
pub(crate) fn pairing_headings() -> Vec<String> {
    ["Board", "Player 1", "Player 2", "Result"].map(String::from).into()
}

/// A pairing as a table's cells, in a tournament that has this status.
pub(crate) fn pairing_cells(pairing: &Pairing, status: Status) -> Vec<String> {
    let [first, second] = pairing.players.clone();
    vec![format!("{:>5}", pairing.board), first, second, result(pairing, status)]
}

/// A round's bye, as the cells of one more pairing.
pub(crate) fn bye_cells(player: &str) -> Vec<String> {
    ["", player, "", "bye"].map(String::from).into()
}

/// A pairing's result, and how it came about if that was not by play. `status` is its tournament's.
pub(crate) fn result(pairing: &Pairing, status: Status) -> String {
    match (pairing.points, pairing.score) {
        (None, _) if pairing.room.is_none() => "not played".to_owned(),
        (None, _) if status == Status::Over => "no result".to_owned(),
        (None, _) => "playing".to_owned(),
        (Some([first, second]), _) if pairing.set => format!("{first}-{second} (set)"),
        (Some([first, second]), _) if pairing.forfeit => format!("{first}-{second} (forfeit)"),
        (Some([first, second]), Some([own, other])) => format!("{first}-{second} ({own} to {other})"),
        (Some([first, second]), None) => format!("{first}-{second}"),
    }
}

/// The name of a tournament's game. One that this version does not know is called by its ID.
fn title<'a>(summary: &'a TournamentSummary, games: &'a [Description]) -> &'a str {
    games.iter().find(|game| game.game == summary.game).map_or(&summary.game, |game| &game.title)
}
