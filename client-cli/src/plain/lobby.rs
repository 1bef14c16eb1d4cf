//! `lobby`: the list of a server's public rooms.

use super::console::Console;
use super::tournament;
use crate::client::{Client, lobby};
use crate::error::Error;
use crate::text::table;

/// Prints the rooms to join and the games to watch, and any tournaments, each with the command that enters the first.
pub(crate) async fn list_lobby(client: &Client, console: &mut Console) -> Result<(), Error> {
    let lobby = client.lobby().await?;
    let server = client.lobby_server()?;
    let has_players = client.offering().await.accounts.is_some();
    let program = &client.settings.program;
    for (heading, command, rooms) in [("Open rooms", "join", &lobby.open), ("Games to watch", "watch", &lobby.playing)]
    {
        let Some(first) = rooms.first() else {
            console.say(&format!("{heading}: none."))?;
            continue;
        };
        console.say(&format!("{heading}:"))?;
        let header = ["Room", "Game", "Clock", "Turns", "Players"].map(String::from).into();
        let rows: Vec<_> =
            [header].into_iter().chain(rooms.iter().map(|listing| lobby::cells(listing, has_players))).collect();
        for line in &table(&rows) {
            console.say(&format!("  {line}"))?;
        }
        console.say(&format!(
            "To {command} one: {program} {command} {}",
            client.id_or_link(first.room, server.link(first.room))
        ))?;
    }
    if let Some(first) = lobby.tournaments.first() {
        console.say("Tournaments:")?;
        tournament::list(client, console, &lobby.tournaments, "  ")?;
        console.say(&format!(
            "To enter one: {program} join {}",
            client.id_or_link(first.id, server.tournament_link(first.id))
        ))?;
    }
    let choice = client.surroundings.network.only_server().map_or(format!(" --server {server}"), |_| String::new());
    console.say(&format!("To be paired: {program} play --quick{choice}"))
}
