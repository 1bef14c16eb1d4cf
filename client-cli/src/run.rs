//! Carries out a command, and chooses the interface for it: plain mode, the full screen or a bot.
//!
//! The interfaces' futures are boxed. An unoptimised build would otherwise copy each into every frame above it.

use std::net::SocketAddr;

use oddclusters_protocol::{Create, printable};

use crate::bot;
use crate::client::{Client, NewGame, Opening, Role, RoomRequest, TournamentChange};
use crate::command::{Command, TournamentTask};
use crate::error::Error;
use crate::net::{Destination, TournamentAddress};
use crate::plain::{self, Console, Departure, MenuChoice};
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
        Command::Join(Destination::Room(address)) => play(&client, console, RoomRequest::Join(address)).await,
        Command::Resume(resume) => play(&client, console, RoomRequest::Resume(resume)).await,
        Command::Watch(Destination::Room(address)) => play(&client, console, RoomRequest::Watch(address)).await,
        Command::Join(Destination::Tournament(address)) | Command::EnterTournament(address) => {
            attend(&client, console, address, Role::Entrant).await
        }
        Command::Watch(Destination::Tournament(address)) => attend(&client, console, address, Role::Follower).await,
        Command::CreateTournament(new) => plain::create_tournament(&client, console, *new).await,
        Command::Tournaments => plain::list_tournaments(&client, console).await,
        Command::Tournament(TournamentAddress { id, server }, task) => {
            plain::run_tournament_task(&client.on_server(server.as_ref()), console, id, task).await
        }
        Command::Replay(source) if is_plain => plain::replay(&client, console, &source).await,
        Command::Replay(source) => study(&client, Some(Opening::File(source))).await,
        Command::Study(opening) => study(&client, opening).await,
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
    let session = match Box::pin(plain::enter(client, console, request.clone())).await {
        Ok(Some(session)) => session,
        Ok(None) => return Ok(()),
        Err(error) => {
            let (address, role) = client.tournament_meant_by(&request, &error).await.ok_or(error)?;
            return attend(client, console, address, role).await;
        }
    };
    let client = &client.on_server(session.room.tournament().and_then(|address| address.server).as_ref());
    if !client.settings.is_plain {
        return full_screen(client, FirstScreen::Room(session.into())).await;
    }
    match Box::pin(plain::play(client.clone(), console, session)).await? {
        Departure::ToTournament(address) if console.is_interactive() => {
            attend(client, console, address, Role::Follower).await
        }
        _ => Ok(()),
    }
}

/// Follows a tournament, and plays the player's games in it. A bot's account is only entered, since `bot` plays for it.
async fn attend(client: &Client, console: &mut Console, address: TournamentAddress, role: Role) -> Result<(), Error> {
    let client = &client.on_server(address.server.as_ref());
    let accounts = client.accounts_at(&client.tournament_server()?.url).await?;
    if accounts.bot && role == Role::Entrant {
        let task = TournamentTask::Change(vec![TournamentChange::Enter(None)]);
        plain::run_tournament_task(client, console, address.id, task).await?;
        return console.explain("Keep `oddclusters bot -- PROGRAM` running, and it plays every round.");
    }
    if client.settings.is_plain {
        return Box::pin(plain::attend(client, console, address.id, role)).await;
    }
    // A failure stays in view and sets the exit status, if it comes before the full screen opens.
    client.tournament(address.id).await?;
    full_screen(client, FirstScreen::Tournament(address, role)).await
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

/// Opens the study board, or with nothing to show its menu. A game is read before the full screen opens, so that a
/// failure stays in view and sets the exit status.
async fn study(client: &Client, opening: Option<Opening>) -> Result<(), Error> {
    // With a game piped in, the full screen takes its keys from the process's own terminal.
    let is_piped = matches!(&opening, Some(Opening::File(source)) if source.file.as_os_str() == "-");
    if client.settings.is_plain && !(is_piped && client.surroundings.can_draw()) {
        let advice = match client.files() {
            Ok(_) => "Line by line, use `replay` or `analyse`.",
            Err(_) => "Give ssh the option -t, or use `replay`.",
        };
        return Err(Error::Other(format!("The study board needs the full screen. {advice}")));
    }
    let first_screen = match opening {
        Some(opening) => FirstScreen::Study(client.open(opening).await?),
        None => FirstScreen::StudyMenu,
    };
    full_screen(client, first_screen).await
}

/// Shows plain mode's menu, and plays what is chosen. A failure is explained, and the menu is then shown again.
async fn plain_menu(client: &mut Client, console: &mut Console) -> Result<(), Error> {
    while let Some(choice) = plain::menu(client, console).await? {
        let played = match choice {
            MenuChoice::Enter(request) => play(client, console, request).await,
            MenuChoice::Tournament(address, role) => attend(client, console, address, role).await,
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
    let outcome = Box::pin(tui::run(client.clone(), opening, &mut leaving_message)).await;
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
