//! `analyse`: the computer's verdicts on a saved game, as text or JSON.

use oddclusters_protocol::{Seat, Verdict};
use serde_json::json;

use super::console::Console;
use super::files;
use crate::{Client, Error, Source, analysis};

/// Prints each move's verdict as it comes, and then each player's costliest. JSON is one line at the end.
pub(super) async fn run(client: &Client, console: &mut Console, source: &Source, is_json: bool) -> Result<(), Error> {
    let Some(saved) = files::choose(client, console, source).await? else { return Ok(()) };
    let (game, last) = (saved.description(), saved.update_at(u32::MAX).state);
    let (mut coming, mut verdicts) = (saved.analyse(), Vec::new());
    if !is_json {
        let [first, second] = Seat::BOTH.map(|seat| last.name(seat));
        console.explain(&format!(
            "{}. Figures are estimates, in pieces. A positive one favours {first}, and a negative one {second}.",
            game.title
        ))?;
    }
    while let Some(verdict) = coming.recv().await {
        if !is_json {
            let better = verdict.better.and_then(|square| game.name(square));
            let advice = better.map(|better| format!("cost {:.1}; better {better}", verdict.cost)).unwrap_or_default();
            let (number, square, value) =
                (verdict.number, game.name(verdict.square).unwrap_or_default(), verdict.value);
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
        let lines = costliest[seat].iter().filter_map(|verdict| analysis::advice(verdict, &game));
        lines.into_iter().try_for_each(|line| console.say(&format!("  {line}")))?;
    }
    Ok(())
}

/// One row of the graph: a mark for every two pieces, to the right for the first seat.
fn bar(verdict: &Verdict) -> String {
    const WIDTH: usize = 12;
    let side = |lead: f64| "#".repeat(((lead / 2.0).round() as usize).min(WIDTH));
    format!("{:>WIDTH$}|{:<WIDTH$}", side(-verdict.value), side(verdict.value))
}
