//! The full-screen client. `state` is plain data, `update` changes it and asks for effects, and `view` draws it.
//!
//! Only this file, `effects` and `terminal` touch the clock, the network, the disk or the terminal.

#[doc(hidden)]
pub mod bench;
mod effects;
mod message;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod view;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use tokio::time::Instant;

use self::effects::EffectRunner;
use self::message::{Effect, Message, OpenFor, TournamentMessage};
use self::state::{App, Menu, Screen};
use self::terminal::Terminal;
use self::view::{ChatWindow, Targets};
use crate::client::{Client, Opened, Role};
use crate::deadline::until;
use crate::error::Error;
use crate::net::TournamentAddress;
use crate::session::Session;
use crate::streams::Streams;

/// The first screen.
pub(crate) enum FirstScreen {
    Home,
    Room(Box<Session>),
    Study(Opened),
    StudyMenu,
    Tournament(TournamentAddress, Role),
}

/// Runs until the player quits. However that goes, `leaving_message` is then what to print under the restored screen.
pub(crate) async fn run(
    client: Client,
    first_screen: FirstScreen,
    leaving_message: &mut Vec<String>,
) -> Result<(), Error> {
    let mut app = App::new(client.backend.games(), client.settings.preferences.clone(), Instant::now());
    app.account = client.account();
    app.network = client.surroundings.network.clone();
    app.has_files = client.files().is_ok();
    app.command_in_place_of_links = client.settings.command_in_place_of_links().map(Into::into);
    app.status_message.clone_from(&client.settings.greeting);
    let streams = client.surroundings.streams.clone();
    let mut runner = EffectRunner::new(client);
    match first_screen {
        FirstScreen::Home => {
            runner.perform(Effect::ListGames);
            runner.perform(Effect::FetchOffering);
        }
        FirstScreen::Room(session) => runner.enter_room(*session),
        FirstScreen::Study(opened) => runner.post(Message::SavedGames(opened, OpenFor::Study)),
        FirstScreen::StudyMenu => app.screen = Screen::List(Menu::study(&app.games, app.has_files)),
        FirstScreen::Tournament(address, role) => {
            runner.post(Message::Tournament(TournamentMessage::Found(address, role)));
            runner.perform(Effect::FetchOffering);
        }
    }
    let outcome = event_loop(&mut app, &mut runner, &streams).await;
    runner.prepare_to_leave().await;
    *leaving_message = runner.finish();
    outcome
}

/// Applies a message, performs its effects, draws a frame, and waits for the next message, until the player quits.
async fn event_loop(app: &mut App, runner: &mut EffectRunner, streams: &Streams) -> Result<(), Error> {
    let mut terminal = Terminal::open(streams)?;
    let mut targets = Targets::default();
    let mut hovered = None;
    let mut message = runner.take_posted().unwrap_or(Message::Tick);
    loop {
        for effect in update::update(app, message, Instant::now()) {
            match effect {
                Effect::Quit => return Ok(()),
                Effect::Ring => terminal.ring(),
                Effect::Copy(text) => terminal.copy(&text),
                Effect::Leave => {
                    runner.prepare_to_leave().await;
                    runner.perform(effect);
                }
                effect => runner.perform(effect),
            }
        }
        // What an effect has changed is applied before any key, which must not act on an older room.
        if let Some(posted) = runner.take_posted() {
            message = posted;
            continue;
        }
        runner.follow(app.subscriptions());
        runner.ask_only(app.study_questions());
        terminal.set_title(&view::title(app));
        let capabilities = terminal.capabilities();
        terminal.draw(|frame| targets = view::draw(app, capabilities, frame))?;
        message = loop {
            let event = tokio::select! {
                biased;
                event = terminal.next() => event,
                message = runner.next() => break message,
                () = until(app.next_change()) => break Message::Tick,
            };
            let Some(event) = event else { return Ok(()) };
            match interpret(event, &targets) {
                // The mouse reports every character that it crosses, but only a new target needs a frame.
                Some(Message::Hover(target)) if hovered.replace(target) == Some(target) => {}
                Some(message) => break message,
                None => {}
            }
        };
    }
}

/// What a terminal's event means, given where the last frame put things.
fn interpret(event: Event, targets: &Targets) -> Option<Message> {
    if let Some(scroll) = targets.chat.and_then(|chat| scroll_chat(&event, chat)) {
        return Some(scroll);
    }
    match event {
        Event::Key(key) => Some(Message::Key(key)),
        Event::Paste(text) => Some(Message::Paste(text)),
        Event::Resize(..) => Some(Message::Tick),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => targets.at(mouse.column, mouse.row).map(Message::Click),
            MouseEventKind::Moved => targets.at(mouse.column, mouse.row).map(Message::Hover),
            MouseEventKind::ScrollUp if targets.wheel_steps => Some(Message::Key(KeyCode::Left.into())),
            MouseEventKind::ScrollDown if targets.wheel_steps => Some(Message::Key(KeyCode::Right.into())),
            MouseEventKind::ScrollUp => Some(Message::Key(KeyCode::Up.into())),
            MouseEventKind::ScrollDown => Some(Message::Key(KeyCode::Down.into())),
            _ => None,
        },
        _ => None,
    }
}

/// The message for an event that scrolls the chat: a page key, or the wheel over it.
fn scroll_chat(event: &Event, chat: ChatWindow) -> Option<Message> {
    let page = chat.area.height.saturating_sub(1).max(1) as isize;
    let rows = match event {
        Event::Key(key) if key.code == KeyCode::PageUp => -page,
        Event::Key(key) if key.code == KeyCode::PageDown => page,
        Event::Mouse(mouse) if chat.area.contains((mouse.column, mouse.row).into()) => match mouse.kind {
            MouseEventKind::ScrollUp => -1,
            MouseEventKind::ScrollDown => 1,
            _ => return None,
        },
        _ => return None,
    };
    Some(Message::ScrollChat(Some(chat.top.saturating_add_signed(rows)).filter(|&top| top < chat.last_top)))
}
