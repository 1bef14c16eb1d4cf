//! Enters a room, and asks the questions that may come up on the way. Nothing is asked of a script.

use tokio::time::Instant;

use super::console::Console;
use crate::client::{Client, Resume, RoomRequest};
use crate::deadline::until;
use crate::error::Error;
use crate::net::RoomAddress;
use crate::session::Session;
use crate::text::wording;

/// Enters a room. `None` if the player, when asked, chose not to. If the server of their own game is away, this waits
/// for it.
pub(crate) async fn enter(
    client: &Client,
    console: &mut Console,
    request: RoomRequest,
) -> Result<Option<Session>, Error> {
    let entered = match request.clone() {
        RoomRequest::Join(address) => join(client, console, address).await,
        RoomRequest::Resume(resume) => confirm_address(client, console, client.resume(&resume).await, resume).await,
        request => client.enter(request).await.map(Some),
    };
    let Err(Error::ServerAway { room, ref authority, .. }) = entered else { return entered };
    let way_out = if console.is_interactive() { " Ctrl-C gives up." } else { "" };
    console.explain(&format!("{}.{way_out}", wording::awaiting_server(authority)))?;
    tokio::select! {
        session = client.enter_when_back(request, room) => session.map(Some),
        () = until(console.patience().map(|patience| Instant::now() + patience)) => entered,
    }
}

/// Joins, and at a terminal offers to watch a room that is full.
async fn join(client: &Client, console: &mut Console, address: RoomAddress) -> Result<Option<Session>, Error> {
    match client.join(&address).await {
        Err(Error::RoomFull { room, .. }) if console.is_interactive() => {
            let agrees =
                console.confirm(&format!("Both seats in room {room} are taken. Watch the game?"), true).await?;
            if agrees { client.watch(&address).await.map(Some) } else { Ok(None) }
        }
        joined => confirm_address(client, console, joined, Resume { room: Some(address), ..Resume::default() }).await,
    }
}

/// If entering stopped at a new address, asks at a terminal whether the token may go there.
async fn confirm_address(
    client: &Client,
    console: &mut Console,
    entered: Result<Session, Error>,
    resume: Resume,
) -> Result<Option<Session>, Error> {
    match entered {
        Err(Error::NewAddress { room, old, new }) if console.is_interactive() => {
            console
                .explain(&format!("Room {room} was played on {old}. Whoever gets your token can play your seat."))?;
            let agrees = console.confirm(&format!("Send it to {new}?"), false).await?;
            if agrees { client.resume(&Resume { moved: true, ..resume }).await.map(Some) } else { Ok(None) }
        }
        entered => entered.map(Some),
    }
}
