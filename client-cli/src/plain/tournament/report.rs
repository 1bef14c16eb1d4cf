//! What plain mode prints of a tournament.

use oddclusters_protocol::{Round, Standing, Status, Tournament, TournamentSummary};

use crate::client::Client;
use crate::error::Error;
use crate::plain::console::Console;
use crate::text::{table, tournaments};

/// Prints tournaments in a table, with this before each line.
pub(in crate::plain) fn list(
    client: &Client,
    console: &mut Console,
    listed: &[TournamentSummary],
    indent: &str,
) -> Result<(), Error> {
    let games = client.backend.games();
    let cells = listed.iter().map(|it| tournaments::summary_cells(it, &games));
    let rows: Vec<_> = [tournaments::summary_headings()].into_iter().chain(cells).collect();
    table(&rows).iter().try_for_each(|line| console.say(&format!("{indent}{line}")))
}

/// Prints a tournament's name and its terms.
pub(super) fn heading(client: &Client, console: &mut Console, tournament: &Tournament) -> Result<(), Error> {
    let summary = &tournament.summary;
    console.say(&format!("{}, tournament {}", summary.name, summary.id))?;
    console.explain(&tournaments::terms(summary, &client.backend.games()))
}

/// Prints lines of the standings, after a blank line. Those of the `reader` are marked.
pub(super) fn standings(console: &mut Console, lines: &[&Standing], reader: Option<&str>) -> Result<(), Error> {
    console.say("")?;
    if lines.is_empty() {
        return console.say("Nobody has entered.");
    }
    console.table(tournaments::standing_headings(), lines.iter().map(|it| tournaments::standing_cells(it, reader)))
}

/// Prints a round's pairings and its bye, after a blank line. `status` is its tournament's.
pub(super) fn round(console: &mut Console, round: &Round, status: Status) -> Result<(), Error> {
    console.say("")?;
    console.say(&format!("Round {}", round.number))?;
    let bye = round.bye.as_deref().map(tournaments::bye_cells);
    console.table(
        tournaments::pairing_headings(),
        round.pairings.iter().map(|it| tournaments::pairing_cells(it, status)).chain(bye),
    )
}
