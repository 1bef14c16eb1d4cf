//! The game screen's state: the room, and what the player is doing in it.

use std::time::Duration;

use oddclusters_protocol::{Grid, RatingChange, Square};
use tokio::time::Instant;
use tui_input::Input;

use super::animation::Animation;
use super::moves::MoveList;
use super::{Premove, SquarePicker};
use crate::client::{Invitation, NewGame};
use crate::session::Room;

/// The game screen's state: a copy of the session's room, and the cursor, animation and drafts that go with it.
pub(crate) struct Game {
    pub(crate) room: Room,
    pub(crate) invitation: Invitation,
    pub(crate) picker: SquarePicker,
    pub(crate) animation: Animation,
    pub(crate) list: MoveList,
    /// The line of chat that is being typed.
    pub(crate) draft: Option<Input>,
    /// The first row of chat in view, while the player has scrolled back.
    pub(crate) chat_top: Option<usize>,
    pub(crate) premove: Option<Premove>,
    /// The options of the player's latest turn. During the opponent's, the state has only the opponent's.
    pub(crate) own_options: Grid,
    /// When the board appeared or a square was last chosen, and where the cursor was. Enter or a click there straight
    /// afterwards is the second half of a double press.
    pub(crate) last_press: (Instant, Square),
    /// News for the window's title, until the next key.
    pub(crate) alert: Option<String>,
    /// The game that is offered after a win against the computer.
    pub(crate) next_level: Option<NewGame>,
    /// What a rated result did to each seat's rating, once that is known.
    pub(crate) rating_changes: Option<[RatingChange; 2]>,
}

impl Game {
    /// Shows a room that has just been entered.
    pub(crate) fn new(room: Room, invitation: Invitation, now: Instant) -> Self {
        let picker = SquarePicker::new(&room.description);
        Self {
            animation: Animation::new(&room.state),
            own_options: if room.own_turn().is_some() { room.state.options.clone() } else { Grid::default() },
            last_press: (now, picker.cursor),
            room,
            invitation,
            picker,
            list: MoveList::default(),
            draft: None,
            chat_top: None,
            premove: None,
            alert: None,
            next_level: None,
            rating_changes: None,
        }
    }

    /// When the screen must next be drawn without a message: for an animation's next scene, or the next digit of a
    /// clock or a countdown.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let left = self.room.running_clock().and_then(|seat| self.room.time_left(seat, now)).filter(|&left| left > 0);
        // While a clock is held, its face does not say when it will move. Looking ten times a second is enough.
        let is_held =
            self.room.state.clock.is_some_and(|it| now < self.room.arrived + Duration::from_millis(it.hold_ms));
        let clock = left.map(|left| if is_held { 100 } else { left % if left < 10_000 { 100 } else { 1000 } + 1 });
        let countdown = self.room.countdown(now).map(|(_, left)| u64::from(left.subsec_millis()) + 1);
        let ticks = clock.into_iter().chain(countdown).map(|ms| now + Duration::from_millis(ms));
        ticks.chain(self.animation.next_change()).min()
    }
}
