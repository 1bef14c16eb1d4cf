//! A way in for the benchmark of a frame, which cannot reach the private modules.

use oddclusters_protocol::{Description, RoomId, Seat, Update};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tokio::time::Instant;

use super::message::Message;
use super::state::App;
use super::{update, view};
use crate::client::Invitation;
use crate::session::{Notice, Room};
use crate::storage::Preferences;
use crate::text::{Capabilities, Colours, Glyphs};

/// The game screen of one keyboard's game, after some updates.
pub struct GameScreen(App);

impl GameScreen {
    /// Enters a room at the first update, and applies the others.
    pub fn new(game: &Description, updates: impl IntoIterator<Item = Update>) -> Self {
        let mut app = App::new(Vec::new(), Preferences::default(), Instant::now());
        let now = Instant::now();
        for Update { events, state, .. } in updates {
            let room = Box::new(Room::new(RoomId::from_bits(0), Seat::BOTH.into(), state, game.clone(), now));
            let invitation =
                Invitation { commands: vec![String::new()], ssh: None, link: None, note: None, is_handoff: false };
            let message = match app.game {
                None => Message::Entered(room, invitation),
                Some(_) => Message::Notice(Notice::Update(events), room),
            };
            update::update(&mut app, message, now);
        }
        if let Some(game) = &mut app.game {
            game.animation.skip();
        }
        Self(app)
    }

    /// Builds one frame in true colour.
    pub fn frame(&self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::draw(
            &self.0,
            Capabilities { colours: Colours::True, glyphs: Glyphs::Full, is_light: false },
            &mut buffer,
        );
        buffer
    }
}
