//! `rooms`: the list of the player's games.

use oddclusters_protocol::RoomId;
use tokio::time::Instant;

use super::console::Console;
use crate::client::{Client, MyGame};
use crate::error::Error;
use crate::storage::SeatStore;

/// Prints the player's challenges and unfinished games on every account, and then every guest's seat of this device.
pub(crate) async fn list_rooms(client: &Client, console: &mut Console) -> Result<(), Error> {
    let mine = client.my_games().await?;
    let program = &client.settings.program;
    if !mine.games.is_empty() {
        let headings = ["Room", "Game", "Opponent", "State", "Server"].map(String::from).into();
        console.table(headings, mine.games.iter().map(|game| game.cells(Instant::now())))?;
    } else if client.accounts().all().is_empty() {
        console.say(&format!("You have no games yet. Start one with `{}`.", client.command("play")))?;
    } else if mine.unanswered.is_empty() {
        console
            .say(&format!("You have no unfinished game. `{}` lists the finished ones.", client.command("history")))?;
    }
    for challenge in mine.games.iter().filter(|game| game.is_challenge()) {
        console.explain(&challenge.challenge_sentence())?;
        if let Some(address) = challenge.address() {
            console.say(&format!("  To accept: {program} join {address}{}", client.settings.options))?;
        }
    }
    for server in &mine.unanswered {
        console.explain(&format!("{server} does not answer, so some of your games there may be missing."))?;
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
    let would_lose_seat = |game: &MyGame| game.room == Some(room) && !game.is_players() && game.is_unfinished();
    if console.is_interactive() && client.my_games().await?.games.iter().any(would_lose_seat) {
        let question = format!("The game in room {room} is unfinished. Give up your seat for good?");
        if !console.confirm(&question, false).await? {
            return console.say("The seat is kept.");
        }
    }
    client.forget(room)?;
    console.say(&format!("Room {room} is off your list, and this machine no longer holds your seat in it."))
}
