//! What the player is told as the room changes.

use std::time::Duration;

use oddclusters_protocol::{Event, Status};

use super::Dialogue;
use super::Question;
use crate::error::Error;
use crate::plain::report;
use crate::session::{Attendance, Notice, Room};
use crate::text::{delivery, squares, wording};

impl Dialogue<'_> {
    /// Shows the room, its players and its first board.
    pub(super) async fn introduce(&mut self) -> Result<(), Error> {
        let Room { id: room, seats, state, description: game, .. } = &self.session.room;
        self.console.say(&format!("{}, room {room}", game.title))?;
        report::players(self.console, state, game, seats)?;
        if state.result.is_none() {
            if let Some(series) = wording::series(state) {
                self.console.say(&series)?;
            }
            if let Some(opening) = game.opening.as_ref().filter(|_| state.moves == 0) {
                self.console.explain(opening)?;
            }
            if game.agree_after.is_some() && state.turns.is_none() {
                self.console.say("With no turn limit, this game usually ends by agreement: type end to offer it.")?;
            }
            if let Some(clocks) = state.clock.filter(|_| state.abortable) {
                self.console.say(&format!("The clocks ({}) start once both players have moved.", clocks.control))?;
            }
            let example = squares::example(game);
            self.console.say(&match seats[..] {
                [] => "You are watching.".to_owned(),
                _ => format!("Type a move such as {example}, or help for the rules and the commands."),
            })?;
        }
        self.console.say("")?;
        self.show_missed().await?;
        self.show_position()?;
        let Room { id: room, seats, state, .. } = &self.session.room;
        if state.status == Status::Waiting && !seats.is_empty() {
            self.console.say("")?;
            if state.public {
                self.console.say("This room is in the lobby while you wait. Type abort to call it off.")?;
            }
            report::invitation(self.console, *room, self.session.public_place(), &self.client.settings)?;
        }
        self.show_open_offers()?;
        self.show_unconfirmed()?;
        self.after_change().await
    }

    /// Prints what the server said.
    pub(super) async fn show_notice(&mut self, notice: Notice) -> Result<(), Error> {
        let Room { id: room, state, description: game, .. } = &self.session.room;
        match notice {
            Notice::Update(events) => {
                report::change(self.console, &events, state, game)?;
                if events.iter().any(report::changes_board) {
                    self.is_reminded = false;
                    self.question.take_if(|question| matches!(question, Question::Column(_)));
                }
                if events.iter().any(|event| matches!(event, Event::Rematch { .. })) {
                    self.show_next_room()?;
                }
            }
            Notice::Refused(refusal) => self.console.explain(&refusal.message)?,
            Notice::Presence(before) => return self.show_attendance(before),
            Notice::Late => return self.show_unconfirmed(),
            Notice::Undelivered(message, why) => self.console.explain(&delivery::undelivered(&message, &why, game))?,
            Notice::RolledBack(rollback) => self.console.explain(&delivery::rollback(rollback))?,
            Notice::Handoff(handoff) => {
                report::handoff(self.console, handoff, *room, self.session.public_place(), &self.client.settings)?;
            }
            Notice::Hint(square) => self.console.say(&wording::hint(square, &self.session.room.description))?,
            Notice::Rematch => {
                self.console.say("")?;
                return self.introduce().await;
            }
            Notice::Hosting => self.console.say("The other terminal has gone, so this one now hosts the game.")?,
            Notice::Lost(cause) if state.result.is_none() => {
                self.console.explain(&wording::lost(&cause))?;
                self.show_unconfirmed()?;
            }
            Notice::Lost(_) => return self.show_unconfirmed(),
            Notice::Done => return Ok(()),
            Notice::Back { was_over } => {
                self.question.take_if(|question| matches!(question, Question::Column(_)));
                if !was_over {
                    self.console.say("Connected again.")?;
                }
                self.show_missed().await?;
                if !was_over {
                    self.show_position()?;
                }
                self.show_open_offers()?;
            }
        }
        self.after_change().await
    }

    /// Shows the board as it stands, with the clocks as they stand.
    pub(super) fn show_position(&mut self) -> Result<(), Error> {
        let Room { state, description: game, arrived, .. } = &self.session.room;
        report::position(self.console, state, game, arrived.elapsed())
    }

    /// Prints who has come or gone since `before`. It prints nothing once a rematch has begun, or for a script, whose
    /// output must not depend on timing.
    pub(super) fn show_attendance(&mut self, before: Attendance) -> Result<(), Error> {
        if !self.console.is_interactive() || self.session.room.state.next_room.is_some() {
            return Ok(());
        }
        let lines = wording::attendance(before, self.session.room.attendance, &self.session.room.state);
        lines.iter().try_for_each(|line| self.console.explain(line))
    }

    /// Tells a person which of their actions the server has not answered. A script's output must not depend on timing.
    pub(super) fn show_unconfirmed(&mut self) -> Result<(), Error> {
        let room = &self.session.room;
        let Some(actions) = delivery::pending(room).filter(|_| self.console.is_interactive()) else { return Ok(()) };
        let standing = if room.lost_at.is_some() { "Pending until the connection is back" } else { "Pending" };
        self.console.explain(&format!("{standing}: {actions}."))
    }

    /// Repeats the offers, and the rematch, that were announced while this client was not listening.
    fn show_open_offers(&mut self) -> Result<(), Error> {
        let Room { state, description: game, .. } = &self.session.room;
        let events = state.offers.iter().map(|offer| Event::Offered { seat: offer.seat, what: offer.what });
        report::events(self.console, &events.collect::<Vec<_>>(), state, game)?;
        self.show_next_room()
    }

    /// Tells a watcher how to follow the players to their rematch.
    fn show_next_room(&mut self) -> Result<(), Error> {
        let Some(next) = self.session.room.state.next_room.filter(|_| self.session.room.seats.is_empty()) else {
            return Ok(());
        };
        self.console.say("To watch the rematch:")?;
        self.console.say(&format!("  {}", self.client.watch_command(&self.session.address(next))))
    }

    /// Once the game is over, drops any open question, and caches the saved game in case its host leaves.
    async fn after_change(&mut self) -> Result<(), Error> {
        if self.session.room.state.result.is_some() && self.console.is_interactive() {
            self.question = None;
            _ = tokio::time::timeout(Duration::from_secs(1), self.session.history().record()).await;
        }
        Ok(())
    }
}
