//! `history`: the player's finished games.

use super::console::Console;
use crate::client::{Client, HistoryFilter, HistoryPages, MyGame};
use crate::error::Error;

/// Prints the finished games that pass a filter, the latest first. A person is asked before each further page, and a
/// script gets them all in one table.
pub(crate) async fn list_history(client: &Client, console: &mut Console, filter: HistoryFilter) -> Result<(), Error> {
    let none = if filter == HistoryFilter::default() { "You have no finished game yet." } else { "No game matches." };
    let mut pages = HistoryPages::new(filter);
    loop {
        let mut games = client.history_page(&mut pages).await?;
        while !console.is_interactive() && pages.has_more() {
            games.extend(client.history_page(&mut pages).await?);
        }
        if games.is_empty() {
            return console.say(none);
        }
        let with_room = |cells: Vec<String>, room: String| cells.into_iter().chain([room]).collect();
        let room = |game: &MyGame| game.room.map(|room| room.to_string()).unwrap_or_default();
        let rows = games.iter().map(|game| with_room(game.history_cells(), room(game)));
        console.table(with_room(MyGame::history_headings(), "Room".to_owned()), rows)?;
        if !pages.has_more() || !console.confirm("Show earlier games?", true).await? {
            return Ok(());
        }
    }
}
