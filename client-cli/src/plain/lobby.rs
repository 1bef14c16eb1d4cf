//! `lobby`: the list of a server's public rooms.

use super::console::Console;
use crate::columns::table;
use crate::lobby::cells;
use crate::{Client, Error};

/// Prints the rooms to join and the games to watch, each with the command that enters the first.
pub(super) async fn list(client: &Client, console: &mut Console) -> Result<(), Error> {
    let (lobby, server) = (client.lobby().await?, client.meeting_place()?);
    let program = &client.settings.program;
    for (heading, command, rooms) in [("Open rooms", "join", &lobby.open), ("Games to watch", "watch", &lobby.playing)]
    {
        let Some(first) = rooms.first() else {
            console.say(&format!("{heading}: none."))?;
            continue;
        };
        console.say(&format!("{heading}:"))?;
        let header = ["Room", "Game", "Clock", "Turns", "Players"].map(String::from).into();
        let rows: Vec<_> = [header].into_iter().chain(rooms.iter().map(cells)).collect();
        table(&rows).iter().try_for_each(|line| console.say(&format!("  {line}")))?;
        console.say(&format!("To {command} one: {program} {command} {}", server.link(first.room)))?;
    }
    console.say(&format!("To be paired: {program} play --quick --server {server}"))
}
