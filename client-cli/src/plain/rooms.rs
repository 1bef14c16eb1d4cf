//! `rooms`: the list of the player's games.

use oddclusters_protocol::RoomId;

use super::console::Console;
use crate::client::{Client, MyGame};
use crate::error::Error;
use crate::storage::SeatStore;
use crate::text::table;

/// Prints every game, the latest played first.
pub(crate) async fn list_rooms(client: &Client, console: &mut Console) -> Result<(), Error> {
    let games = client.my_games().await?;
    if games.is_empty() {
        console.say("You have no games yet. Start one with `oddclusters play`.")?;
    } else {
        let header = ["Room", "Game", "Opponent", "State", "Server"].map(String::from).into();
        let rows: Vec<_> = [header].into_iter().chain(games.iter().map(MyGame::cells)).collect();
        for line in &table(&rows) {
            console.say(line)?;
        }
    }
    client
        .seat_store()
        .contents()?
        .damaged
        .iter()
        .try_for_each(|file| console.explain(&SeatStore::damage_message(file)))
}

/// Drops a room from the list. At a terminal, giving up the seat in an unfinished game is confirmed first.
pub(crate) async fn forget_room(client: &Client, console: &mut Console, room: RoomId) -> Result<(), Error> {
    let would_lose_seat = |game: &MyGame| game.saved_seat.room == Some(room) && game.is_unfinished();
    if console.is_interactive() && client.my_games().await?.iter().any(would_lose_seat) {
        let question = format!("The game in room {room} is unfinished. Give up your seat for good?");
        if !console.confirm(&question, false).await? {
            return console.say("The seat is kept.");
        }
    }
    client.forget(room)?;
    console.say(&format!("Room {room} is off your list, and this machine no longer holds your seat in it."))
}
