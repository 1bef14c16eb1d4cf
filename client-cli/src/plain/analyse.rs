//! `analyse`: the computer's verdicts on a saved game, as text or JSON.

use oddclusters_protocol::{Seat, Verdict};
use serde_json::json;

use super::console::Console;
use super::files;
use crate::client::Client;
use crate::error::Error;
use crate::storage::Source;
use crate::text::analysis;

/// Prints each move's verdict as it comes, and then each player's costliest. JSON is one line at the end.
pub(crate) async fn analyse(
    client: &Client,
    console: &mut Console,
    source: &Source,
    is_json: bool,
) -> Result<(), Error> {
    let Some(saved) = files::choose(client, console, source).await? else { return Ok(()) };
    let game = saved.description();
    let last = saved.update_at(u32::MAX).state;
    let mut receiver = saved.analyse();
    let mut verdicts = Vec::new();
    if !is_json {
        let [first, second] = Seat::BOTH.map(|seat| last.name(seat));
        console.explain(&format!(
            "{}. Figures are estimates, in pieces. A positive one favours {first}, and a negative one {second}.",
            game.title
        ))?;
    }
    while let Some(verdict) = receiver.recv().await {
        if !is_json {
            let better = verdict.better.and_then(|square| game.name(square));
            let advice = better.map(|better| format!("cost {:.1}; better {better}", verdict.cost)).unwrap_or_default();
            let number = verdict.number;
            let square = game.name(verdict.square).unwrap_or_default();
            let value = verdict.value;
            console.say(format!("{number:>4}. {square:<5} {value:>+6.1} {} {advice}", bar(&verdict)).trim_end())?;
        }
        verdicts.push(verdict);
    }
    let costliest = Seat::BOTH.map(|seat| analysis::costliest(&verdicts, seat));
    if is_json {
        return console.say(&json!({"game": game.game, "verdicts": verdicts, "costliest": costliest}).to_string());
    }
    for seat in Seat::BOTH {
        let none = if costliest[seat].is_empty() { " none" } else { "" };
        console.say(&format!("Costliest moves of {}:{none}", last.name(seat)))?;
        for line in costliest[seat].iter().filter_map(|verdict| analysis::advice(verdict, &game)) {
            console.say(&format!("  {line}"))?;
        }
    }
    Ok(())
}

/// One row of the graph: a mark for every two pieces, to the right for the first seat.
fn bar(verdict: &Verdict) -> String {
    const WIDTH: usize = 12;
    let side = |lead: f64| "#".repeat(((lead / 2.0).round() as usize).min(WIDTH));
    format!("{:>WIDTH$}|{:<WIDTH$}", side(-verdict.value), side(verdict.value))
}
