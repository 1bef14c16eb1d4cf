//! `analyse`: the computer's verdicts on a saved game, as text or JSON.

use oddclusters_protocol::{Description, Seat, Verdict};
use serde_json::json;

use super::console::Console;
use super::files;
use crate::client::Client;
use crate::error::Error;
use crate::storage::Source;
use crate::text::analysis;

/// Prints each move's verdict, and then each player's costliest moves. JSON is one line.
pub(crate) async fn analyse(
    client: &Client,
    console: &mut Console,
    source: &Source,
    is_json: bool,
) -> Result<(), Error> {
    let Some(saved) = files::choose(client, console, source).await? else { return Ok(()) };
    let game = saved.description();
    let last = saved.update_at(u32::MAX).state;
    if !is_json {
        let [first, second] = Seat::BOTH.map(|seat| last.name(seat));
        console.explain(&format!(
            "{}. Each figure is the final lead in pieces after that move: an estimate, unless it is marked exact. \
             A positive one favours {first}, and a negative one {second}.",
            game.title
        ))?;
    }
    let verdicts = saved.analyse().recv().await.expect("a review that is not stopped sends its verdicts");
    if is_json {
        let costliest = Seat::BOTH.map(|seat| analysis::costliest(&verdicts, seat));
        return console.say(&json!({"game": game.game, "verdicts": verdicts, "costliest": costliest}).to_string());
    }
    for verdict in &verdicts {
        console.say(row(verdict, &game).trim_end())?;
    }
    for seat in Seat::BOTH {
        let worst = analysis::worst(&verdicts, seat);
        let none = if worst.is_empty() { " none" } else { "" };
        console.say(&format!("Costliest moves of {}:{none}", last.name(seat)))?;
        for line in worst.iter().filter_map(|verdict| analysis::advice(verdict, &game)) {
            console.say(&format!("  {line}"))?;
        }
    }
    Ok(())
}

/// A move's line: its number and square, the lead after it as a figure and as a bar, and any better move.
fn row(verdict: &Verdict, game: &Description) -> String {
    let square = game.name(verdict.square).unwrap_or_default();
    let lead =
        format!("{}{:+.*}", if verdict.exact { "exact " } else { "" }, analysis::decimals(verdict), verdict.value);
    let criticism = analysis::criticism(verdict, game).unwrap_or_default();
    format!("{:>4}. {square:<5} {lead:>10} {} {criticism}", verdict.number, bar(verdict))
}

/// One row of the graph: a mark for every two pieces, to the right for the first seat.
fn bar(verdict: &Verdict) -> String {
    const WIDTH: usize = 10;
    let side = |lead: f64| "#".repeat(((lead / 2.0).round() as usize).min(WIDTH));
    format!("{:>WIDTH$}|{:<WIDTH$}", side(-verdict.value), side(verdict.value))
}
