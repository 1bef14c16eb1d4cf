//! A way in for the benchmark of a frame, which cannot reach the private modules.

use oddclusters_protocol::{Description, RoomId, Seat, Update};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tokio::time::Instant;

use super::message::Message;
use super::state::{App, Room};
use super::{update, view};
use crate::Preferences;
use crate::abilities::{Abilities, Colours, Glyphs};
use crate::invitation::Invitation;
use crate::session::{Attendance, Notice};

/// The game screen of one keyboard's game, after some updates.
pub struct GameScreen(App);

impl GameScreen {
    /// Enters a room at the first update, and hears the others.
    pub fn new(game: &Description, updates: impl IntoIterator<Item = Update>) -> Self {
        let (mut app, now) = (App::new(Vec::new(), Preferences::default(), Instant::now()), Instant::now());
        for Update { events, state, .. } in updates {
            let room = Box::new(Room {
                id: RoomId::from_bits(0),
                seats: Seat::BOTH.into(),
                state,
                description: game.clone(),
                attendance: Attendance::default(),
                arrived: now,
                lost_at: None,
                offer: None,
                chat: Vec::new(),
                is_muted: false,
            });
            let invitation = Invitation { commands: vec![String::new()], link: None, note: None, is_handoff: false };
            let message = match app.game {
                None => Message::Entered(room, invitation),
                Some(_) => Message::Notice(Notice::Update(events), room),
            };
            update::update(&mut app, message, now);
        }
        app.game.iter_mut().for_each(|game| game.stage.skip());
        Self(app)
    }

    /// Builds one frame in true colour.
    pub fn frame(&self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::draw(&self.0, Abilities { colours: Colours::True, glyphs: Glyphs::Full, is_light: false }, &mut buffer);
        buffer
    }
}
