//! `rooms`: the list of the player's games.

use oddclusters_protocol::RoomId;

use super::console::Console;
use crate::book::Book;
use crate::columns::table;
use crate::listing::Listed;
use crate::{Client, Error};

/// Prints every game, the latest played first.
pub(super) async fn list(client: &Client, console: &mut Console) -> Result<(), Error> {
    let games = client.listing().await?;
    if games.is_empty() {
        console.say("You have no games yet. Start one with `oddclusters play`.")?;
    } else {
        let header = ["Room", "Game", "Opponent", "State", "Server"].map(String::from).into();
        let rows: Vec<_> = [header].into_iter().chain(games.iter().map(Listed::cells)).collect();
        table(&rows).iter().try_for_each(|line| console.say(line))?;
    }
    client.book().contents()?.damaged.iter().try_for_each(|file| console.explain(&Book::complaint(file)))
}

/// Drops a room from the list. At a terminal, giving up the seat in an unfinished game is confirmed first.
pub(super) async fn forget(client: &Client, console: &mut Console, room: RoomId) -> Result<(), Error> {
    let is_at_stake = |game: &Listed| game.ticket.room == Some(room) && game.is_unfinished();
    if console.is_interactive() && client.listing().await?.iter().any(is_at_stake) {
        let question = format!("The game in room {room} is unfinished. Give up your seat for good?");
        if !console.confirm(&question, false).await? {
            return console.say("The seat is kept.");
        }
    }
    client.forget(room)?;
    console.say(&format!("Room {room} is off your list, and this machine no longer holds your seat in it."))
}
