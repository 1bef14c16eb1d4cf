//! Carries out a command, and chooses the interface for it: plain mode, the full screen or a bot.

use std::net::SocketAddr;

use oddclusters_protocol::{Create, printable};

use crate::bot;
use crate::client::{Client, NewGame, RoomRequest};
use crate::command::Command;
use crate::error::Error;
use crate::plain::{self, Console, MenuChoice};
use crate::storage::Source;
use crate::tui::{self, FirstScreen};

/// Carries out one command.
///
/// # Errors
/// If it fails. The error is a sentence for the player.
pub async fn run(client: Client, command: Command) -> Result<(), Error> {
    let outcome = dispatch(client.clone(), command).await;
    if let Err(error) = &outcome {
        client.forget_ended_session(error);
    }
    outcome
}

/// Hands a command to the interface that carries it out.
async fn dispatch(mut client: Client, command: Command) -> Result<(), Error> {
    let is_plain = client.settings.is_plain;
    let console = &mut Console::new(client.surroundings.streams.clone());
    match command {
        Command::Menu if !is_plain => full_screen(&client, FirstScreen::Home).await,
        Command::Menu if console.is_interactive() => plain_menu(&mut client, console).await,
        Command::Menu => play(&client, console, default_game(&client)).await,
        Command::Play { create, load: None, host } => play(&client, console, RoomRequest::Create(create, host)).await,
        Command::Play { create, load: Some(source), host } => {
            play_saved(&client, console, &source, *create, host).await
        }
        Command::Quick(seek) => play(&client, console, RoomRequest::Quick(seek)).await,
        Command::Join(address) => play(&client, console, RoomRequest::Join(address)).await,
        Command::Resume(resume) => play(&client, console, RoomRequest::Resume(resume)).await,
        Command::Watch(address) => play(&client, console, RoomRequest::Watch(address)).await,
        Command::Replay(source) if is_plain => plain::replay(&client, console, &source).await,
        Command::Replay(source) => full_screen(&client, FirstScreen::Replay(client.read_games(source).await?)).await,
        Command::Bot(..) | Command::StandingBot(..) if client.files().is_err() => Err(Error::NoFiles),
        Command::Bot(address, program) => bot::play(&client, &address, &program).await,
        Command::StandingBot(program, terms) => bot::stand(&client, &program, &terms).await,
        Command::Login(login) => plain::login(&client, console, login).await,
        Command::Logout => plain::logout(&client, console).await,
        Command::Account => plain::account_menu(&mut client, console).await,
        Command::History(filter) => plain::list_history(&client, console, filter).await,
        Command::Ladder(game) => plain::list_ladder(&client, console, &game).await,
        Command::Profile(name) => plain::show_profile(&client, console, name).await,
        Command::Lobby => plain::list_lobby(&client, console).await,
        Command::Rooms => plain::list_rooms(&client, console).await,
        Command::Forget(address) => plain::forget_room(&client, console, address.room).await,
        Command::Analyse { source, is_json } => plain::analyse(&client, console, &source, is_json).await,
        Command::Transcript(source) => plain::print_transcripts(&client, console, &source),
    }
}

/// Enters a room, and plays or watches there. The room is entered before the full screen opens, so that a failure
/// stays in view and sets the exit status.
async fn play(client: &Client, console: &mut Console, request: RoomRequest) -> Result<(), Error> {
    let Some(session) = plain::enter(client, console, request).await? else { return Ok(()) };
    if client.settings.is_plain {
        plain::play(client.clone(), console, session).await
    } else {
        full_screen(client, FirstScreen::Room(session.into())).await
    }
}

/// Continues a saved game in a new room, unless the player picks none of the file's games.
async fn play_saved(
    client: &Client,
    console: &mut Console,
    source: &Source,
    options: Create,
    host: Option<SocketAddr>,
) -> Result<(), Error> {
    let Some(create) = plain::load(client, console, source, options).await? else { return Ok(()) };
    play(client, console, RoomRequest::Create(create.into(), host)).await
}

/// Shows plain mode's menu, and plays what is chosen. A failure is explained, and the menu is then shown again.
async fn plain_menu(client: &mut Client, console: &mut Console) -> Result<(), Error> {
    while let Some(choice) = plain::menu(client, console).await? {
        let played = match choice {
            MenuChoice::Enter(request) => play(client, console, request).await,
            MenuChoice::Load(source) => play_saved(client, console, &source, Create::default(), None).await,
        };
        match played {
            Ok(()) | Err(Error::Output(_)) => return played,
            Err(error) => {
                client.forget_ended_session(&error);
                console.explain(&format!("{error}\n"))?;
            }
        }
    }
    Ok(())
}

/// Runs the full screen. Once the terminal is restored, prints how to come back to the last room.
async fn full_screen(client: &Client, opening: FirstScreen) -> Result<(), Error> {
    let mut leaving_message = Vec::new();
    let outcome = tui::run(client.clone(), opening, &mut leaving_message).await;
    for line in leaving_message {
        // The terminal may have gone, and the game is stored whether or not this is read.
        _ = client.surroundings.streams.write(&format!("{}\n", printable(&line)));
    }
    outcome
}

/// What `play` gives with no options: the first game, against the computer, with no turn limit.
fn default_game(client: &Client) -> RoomRequest {
    let game = client.backend.games().into_iter().next().unwrap_or_default();
    let mut new = NewGame::new(&game, &client.settings.preferences);
    new.set_turns(None);
    new.request()
}
