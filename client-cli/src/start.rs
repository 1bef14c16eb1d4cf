//! Chooses between the full screen and plain mode.

use std::io::{self, Write};

use oddclusters_protocol::printable;

use crate::tui::{self, Opening};
use crate::{Client, Command, Error, plain};

/// Does one job. A room is entered before the screen is taken, so that a failure stays in view and sets the status.
pub async fn run(client: Client, command: Command) -> Result<(), Error> {
    let opening = match command {
        _ if client.settings.is_plain => return plain::run(client, command).await,
        Command::Menu => Opening::Home,
        Command::Replay(source) => Opening::Replay(source.games(&*client.backend)?),
        command => match plain::enter(&client, command).await? {
            Some(session) => Opening::Room(session.into()),
            None => return Ok(()),
        },
    };
    let mut farewell = Vec::new();
    let outcome = tui::run(client, opening, &mut farewell).await;
    // The terminal may have gone, and the game is stored whether or not this is read.
    farewell.iter().for_each(|line| _ = writeln!(io::stdout(), "{}", printable(line)));
    outcome
}
