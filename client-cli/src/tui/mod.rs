//! The full-screen client. `state` is plain data, `update` changes it and asks for effects, and `view` draws it.
//!
//! Only this file, `world` and `terminal` touch the clock, the network, the disk or the terminal.

#[doc(hidden)]
pub mod bench;
mod message;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod view;
mod world;

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use tokio::time::Instant;

use self::message::{Effect, Message};
use self::state::App;
use self::terminal::Terminal;
use self::view::Targets;
use self::world::World;
use crate::deadline::until;
use crate::session::Session;
use crate::{Client, Error, SavedGames};

/// The first screen.
pub(crate) enum Opening {
    Home,
    Room(Box<Session>),
    Replay(SavedGames),
}

/// Runs until the player quits. However that goes, `farewell` is then what to print under the restored screen.
pub(crate) async fn run(client: Client, opening: Opening, farewell: &mut Vec<String>) -> Result<(), Error> {
    let mut app = App::new(client.backend.games(), client.settings.preferences.clone(), Instant::now());
    let mut world = World::new(client);
    match opening {
        Opening::Home => world.perform(Effect::ListGames),
        Opening::Room(session) => world.adopt(*session),
        Opening::Replay(games) => world.post(Message::Read(games, false)),
    }
    let outcome = converse(&mut app, &mut world).await;
    *farewell = world.finish();
    outcome
}

/// Waits for anything to happen, and draws only if something has.
async fn converse(app: &mut App, world: &mut World) -> Result<(), Error> {
    let (mut terminal, mut targets) = (Terminal::open()?, Targets::default());
    let mut pointed = None;
    let mut message = world.take_posted().unwrap_or(Message::Tick);
    loop {
        for effect in update::update(app, message, Instant::now()) {
            match effect {
                Effect::Quit => return Ok(()),
                Effect::Ring => terminal.ring(),
                Effect::Copy(text) => terminal.copy(&text),
                effect => world.perform(effect),
            }
        }
        terminal.set_title(&view::title(app));
        let abilities = terminal.abilities();
        terminal.draw(|frame| targets = view::draw(app, abilities, frame.buffer_mut()))?;
        message = loop {
            let event = tokio::select! {
                biased;
                event = terminal.next() => event,
                message = world.next() => break message,
                () = until(app.next_change()) => break Message::Tick,
            };
            match event.map(|event| interpret(event, &targets)) {
                None => return Ok(()),
                Some(Some(Message::Hover(target))) if pointed.replace(target) == Some(target) => {}
                Some(Some(message)) => break message,
                Some(None) => {}
            }
        };
    }
}

/// What a terminal's event means, given where the last frame put things.
fn interpret(event: Event, targets: &Targets) -> Option<Message> {
    match event {
        Event::Key(key) => Some(Message::Key(key)),
        Event::Paste(text) => Some(Message::Paste(text)),
        Event::Resize(..) => Some(Message::Tick),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => targets.at(mouse.column, mouse.row).map(Message::Click),
            MouseEventKind::Moved => targets.at(mouse.column, mouse.row).map(Message::Hover),
            MouseEventKind::ScrollUp => Some(Message::Key(KeyCode::Up.into())),
            MouseEventKind::ScrollDown => Some(Message::Key(KeyCode::Down.into())),
            _ => None,
        },
        _ => None,
    }
}
