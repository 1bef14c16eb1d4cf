//! `bot`: plays one game in a room with a program's moves.

use super::table::{Stop, Table, say};
use super::{Bot, Dialect, Program};
use crate::client::Client;
use crate::error::Error;
use crate::net::RoomAddress;
use crate::session::Session;

/// Plays until the game ends. No seat is taken for a program that cannot play, and one that fails later resigns.
pub(crate) async fn play(client: &Client, address: &RoomAddress, program: &Program) -> Result<(), Error> {
    let cannot_play = |fault| Error::Other(format!("No seat was taken. The program {fault}"));
    let bot = Bot::start_checked(program).await.map_err(cannot_play)?;
    if program.dialect == Dialect::Gtp
        && let Ok(watcher) = client.watch(address).await
    {
        check_game(program, &watcher)?;
    }
    let session = client.join(address).await?;
    check_game(program, &session)?;
    let seats: Vec<_> = session.room.seats.iter().map(ToString::to_string).collect();
    say(&format!(
        "{}, room {}\nThe program is {}.",
        session.room.description.title,
        session.room.id,
        seats.join(" and ")
    ));

    let mut table = Table::single(session);
    let stop = table.play(bot).await?;
    table.session.prepare_to_leave().await;
    if let Some(result) = table.session.room.state.result {
        say(&table.narrator().ending(result).join("\n"));
    }
    table.session.save_seat()?;
    match stop {
        Stop::Forfeit(fault) => Err(Error::Other(format!("The program forfeits: it {fault}"))),
        Stop::Over | Stop::Idle => Ok(()),
    }
}

/// Fails if the program cannot play the room's game.
fn check_game(program: &Program, session: &Session) -> Result<(), Error> {
    program.dialect.unsupported_reason(&session.room.state.game).map_or(Ok(()), |reason| Err(Error::Other(reason)))
}
