//! `ladder` and `profile`: a server's players and their ratings.

use super::console::Console;
use crate::client::Client;
use crate::error::Error;
use crate::text::{graph, players};

/// Prints a game's ladder. A person is asked before each further page, and a script gets the first.
pub(crate) async fn list_ladder(client: &Client, console: &mut Console, game: &str) -> Result<(), Error> {
    let mut page = None;
    loop {
        let ladder = client.ladder(game, page.as_deref()).await?;
        if ladder.players.is_empty() {
            return console.say("Nobody has a rated result at this game yet.");
        }
        console.table(players::ladder_headings(), ladder.players.iter().map(players::ladder_cells))?;
        if ladder.players.iter().any(|entry| entry.rating.provisional) {
            console.say(players::provisional_note())?;
        }
        page = ladder.next;
        if page.is_none() || !console.is_interactive() || !console.confirm("Show more?", true).await? {
            return Ok(());
        }
    }
}

/// Prints a player's profile, by default the user's own: each rating, with a graph of how it came about.
pub(crate) async fn show_profile(client: &Client, console: &mut Console, name: Option<String>) -> Result<(), Error> {
    const GRAPH_SIZE: (usize, usize) = (60, 5);
    let name = name.map_or_else(|| client.signed_in().map(|account| account.player), Ok)?;
    let profile = client.profile(&name).await?;
    console.say(&players::tagged(&profile.name, profile.bot.then_some("bot")))?;
    for line in players::about(&profile) {
        console.say(&line)?;
    }
    for game in client.backend.games() {
        console.say(&format!("{}: {}", game.title, players::standing_at(&profile, &game.game)))?;
        let history = profile.history.get(&game.game).map(Vec::as_slice).unwrap_or_default();
        for line in graph::ratings(history, GRAPH_SIZE, '*') {
            console.say(&format!("  {line}"))?;
        }
    }
    if profile.ratings.values().any(|rating| rating.provisional && rating.games > 0) {
        console.say(players::provisional_note())?;
    }
    Ok(())
}
