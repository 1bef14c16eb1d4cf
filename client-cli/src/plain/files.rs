//! `load` and `replay`: choosing a game from a file, and stepping through it.

use std::time::Duration;

use oddclusters_protocol::Create;

use super::console::Console;
use super::report;
use crate::backend::SavedGame;
use crate::client::Client;
use crate::error::Error;
use crate::storage::Source;
use crate::text::{Narrator, wording};

/// Adds a file's game to the options of a new room. `None` if the player chose none.
pub(crate) async fn load(
    client: &Client,
    console: &mut Console,
    source: &Source,
    mut create: Create,
) -> Result<Option<Create>, Error> {
    let Some(game) = choose(client, console, source).await? else { return Ok(None) };
    let moves = game.update_at(u32::MAX).state.moves;
    if let Some(at) = source.at.filter(|&at| at > moves) {
        return Err(Error::Other(format!("That game has no move {at}. Give --at a number from 0 to {moves}.")));
    }
    if game.update_at(source.at.unwrap_or(moves)).state.result.is_some() {
        console
            .explain("This game had ended. If the rules allow another move, play goes on from its last position.")?;
    }
    create.game = None;
    create.record = Some(game.record());
    create.at = source.at;
    Ok(Some(create))
}

/// Steps through a game at a terminal. Elsewhere it prints every move.
pub(crate) async fn replay(client: &Client, console: &mut Console, source: &Source) -> Result<(), Error> {
    let Some(game) = choose(client, console, source).await? else { return Ok(()) };
    let description = game.description();
    let last = game.update_at(u32::MAX).state;
    console.say(&format!("{}, {} moves", description.title, last.moves))?;
    report::players(console, Narrator::neutral(&last, &description))?;
    let mut next = Some(0);
    while let Some(at) = next {
        let update = game.update_at(at);
        let narrator = Narrator::neutral(&update.state, &description);
        if at == 0 {
            console.say("")?;
            report::position(console, narrator, Duration::ZERO)?;
        } else {
            report::change(console, &update.events, narrator)?;
        }
        console.drain().await;
        // Visitors share a thread.
        tokio::task::yield_now().await;
        next = if console.is_interactive() {
            step(console, at, last.moves).await?
        } else {
            (at < last.moves).then_some(at + 1)
        };
    }
    Ok(())
}

/// Prints the transcript of each game in a file, or of the one that was named. Games with none are reported at the end.
pub(crate) fn print_transcripts(client: &Client, console: &mut Console, source: &Source) -> Result<(), Error> {
    let file = source.file.display();
    let mut faults = Vec::new();
    for (number, game) in (source.number.unwrap_or(1)..).zip(source.games(&*client.backend)?) {
        let lacks_one = || format!("{file}, game {number}: only classic Othello has a transcript.");
        match game.and_then(|game| game.transcript().ok_or_else(lacks_one)) {
            Ok(transcript) => console.say(transcript.trim_end())?,
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::Other(faults.join(" "))) }
}

/// Asks which move to show next. `None` to stop.
async fn step(console: &mut Console, at: u32, last: u32) -> Result<Option<u32>, Error> {
    let enter = if at < last { "next" } else { "leave" };
    loop {
        let prompt = format!("Move {at} of {last}. Enter: {enter}, b: back, a number: go there, q: quit >");
        match console.ask(&prompt).await?.map(|line| line.to_lowercase()).as_deref() {
            None | Some("q" | "quit") => return Ok(None),
            Some("" | "n" | "next") => return Ok((at < last).then_some(at + 1)),
            Some("b" | "back") => return Ok(Some(at.saturating_sub(1))),
            Some(other) => {
                if let Ok(number) = other.parse::<u32>() {
                    return Ok(Some(number.min(last)));
                }
            }
        }
    }
}

/// The only game, the one that was named, or the one that the player picks from a list.
pub(super) async fn choose(
    client: &Client,
    console: &mut Console,
    source: &Source,
) -> Result<Option<Box<dyn SavedGame>>, Error> {
    let mut games = source.games(&*client.backend)?;
    let file = if source.file.as_os_str() == "-" { "The input".into() } else { source.file.to_string_lossy() };
    let count = games.len();
    if count > 1 {
        for (number, game) in (1..).zip(&games) {
            let line = game.as_ref().map_or_else(String::clone, |game| wording::one_line_summary(&**game));
            console.say(&format!("{number:>4}. {line}"))?;
        }
        if !console.is_interactive() {
            return Err(Error::Other(format!("{file} holds {count} games. Choose one with --number.")));
        }
    }
    let mut number = (count == 1).then_some(1);
    loop {
        if let Some(number) = number {
            return games.swap_remove(number - 1).map(Some).map_err(Error::Other);
        }
        match console.ask(&format!("Which game, from 1 to {count}? [1]")).await?.as_deref() {
            None | Some("q" | "quit") => return Ok(None),
            Some("") => number = Some(1),
            Some(line) => number = line.parse().ok().filter(|number| (1..=count).contains(number)),
        }
    }
}
