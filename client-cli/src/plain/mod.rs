//! Plain mode: a dialogue, line by line, for terminals, scripts and screen readers.

mod analyse;
mod board;
mod console;
mod files;
mod game;
mod lobby;
mod menu;
mod report;
mod rooms;

use oddclusters_protocol::{Create, Opponent};

use self::console::Console;
use crate::session::Session;
use crate::{Client, Command, Error, Resume, RoomAddress, bot};

/// Does one job on standard input and output.
pub(crate) async fn run(mut client: Client, command: Command) -> Result<(), Error> {
    let console = &mut Console::new();
    match command {
        Command::Menu if console.is_interactive() => {
            while let Some(chosen) = menu::choose(&mut client, console).await? {
                match perform(&client, console, chosen).await {
                    Err(error) if !matches!(error, Error::Output(_)) => console.explain(&format!("{error}\n"))?,
                    done => return done,
                }
            }
            Ok(())
        }
        command => perform(&client, console, command).await,
    }
}

/// Does a job that needs no menu.
async fn perform(client: &Client, console: &mut Console, command: Command) -> Result<(), Error> {
    match prepare(client, console, command).await? {
        Some(session) => game::play(client, console, session).await,
        None => Ok(()),
    }
}

/// Does a job up to the point where play begins, for an interface that then takes over.
pub(crate) async fn enter(client: &Client, command: Command) -> Result<Option<Session>, Error> {
    prepare(client, &mut Console::new(), command).await
}

/// Enters the room that a job leads to. A job that leads to none is done whole.
async fn prepare(client: &Client, console: &mut Console, command: Command) -> Result<Option<Session>, Error> {
    Ok(match command {
        Command::Menu => Some(client.create(default_game(client), None).await?),
        Command::Play { create, load: None, host } => Some(client.create(*create, host).await?),
        Command::Play { create, load: Some(source), host } => {
            match files::load(client, console, &source, *create).await? {
                Some(create) => Some(client.create(create, host).await?),
                None => None,
            }
        }
        Command::Quick(game) => Some(client.quick(game).await?),
        Command::Analyse { source, is_json } => analyse::run(client, console, &source, is_json).await.map(|()| None)?,
        Command::Lobby => lobby::list(client, console).await.map(|()| None)?,
        Command::Transcript(source) => files::print_transcripts(client, console, &source).map(|()| None)?,
        Command::Join(address) => join(client, console, address).await?,
        Command::Resume(resume) => confirm_address(client, console, client.resume(&resume).await, resume).await?,
        Command::Bot(address, program) => bot::play(client, &address, &program).await.map(|()| None)?,
        Command::Watch(address) => Some(client.watch(&address).await?),
        Command::Rooms => rooms::list(client, console).await.map(|()| None)?,
        Command::Forget(address) => rooms::forget(client, console, address.room).await.map(|()| None)?,
        Command::Replay(source) => files::replay(client, console, &source).await.map(|()| None)?,
    })
}

/// What `play` gives with no options.
fn default_game(client: &Client) -> Create {
    let mut create = Create::default();
    create.game = client.backend.games().into_iter().next().map(|game| game.game);
    create.opponent = Some(Opponent::Computer);
    create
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
