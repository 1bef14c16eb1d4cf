//! What the player is told as the room changes.

use std::time::Duration;

use oddclusters_protocol::{Event, Status};
use tokio::time::Instant;

use super::{Dialogue, Question, narrator};
use crate::client::NewGame;
use crate::error::Error;
use crate::plain::report;
use crate::session::{Attendance, Entrance, Notice, Room};
use crate::text::{delivery, squares, tournaments, wording};

impl Dialogue<'_> {
    /// Shows the room, its players and its first board.
    pub(super) async fn introduce(&mut self) -> Result<(), Error> {
        self.next_level = None;
        self.has_told_ratings = false;
        let room = &self.session.room;
        let attended = self.console.attended;
        let tournament = room.state.tournament.as_deref();
        self.console.attended =
            tournament.map(|it| it.id).filter(|&id| room.state.result.is_none() || attended == Some(id));
        if let Some(tournament) = tournament {
            self.console.say(&tournaments::place(tournament))?;
        }
        self.console.say(&format!("{}, room {}", room.description.title, room.id))?;
        report::players(self.console, narrator(room, self.console))?;
        if room.entrance == Entrance::Handoff {
            self.console.say(wording::handed_over())?;
        }
        if room.state.result.is_none() {
            self.show_terms()?;
        }
        self.console.say("")?;
        self.show_missed().await?;
        self.show_position()?;
        let room = &self.session.room;
        if room.is_searching() {
            self.console.say("")?;
            self.console.say("Searching for an opponent who wants this game. Ctrl-C cancels.")?;
        } else if let Some(invited) = room.state.invitation.as_ref().filter(|_| room.state.status == Status::Waiting) {
            self.console.say("")?;
            self.console.explain(&wording::awaiting_answer(&invited.player))?;
        } else if room.state.status == Status::Waiting && !room.seats.is_empty() {
            self.console.say("")?;
            if room.state.public {
                self.console.say("This room is in the lobby while you wait. Type abort to call it off.")?;
            }
            report::invitation(self.console, room.id, self.session.public_place(), &self.client.settings)?;
        }
        self.show_open_offers()?;
        self.show_unconfirmed()?;
        self.after_change().await
    }

    /// Says what an unfinished game is played for and under which terms, and how to take part.
    fn show_terms(&mut self) -> Result<(), Error> {
        let room = &self.session.room;
        let Room { seats, state, description: game, .. } = room;
        if let Some(series) = narrator(room, self.console).series() {
            self.console.say(&series)?;
        } else if let Some(goal) = game.goal.as_ref().filter(|_| state.moves < 2) {
            self.console.explain(goal)?;
        }
        if let Some(opening) = game.opening.as_ref().filter(|_| state.moves == 0) {
            self.console.explain(opening)?;
        }
        if game.agree_after.is_some() && state.turns.is_none() {
            self.console.say("With no turn limit, this game usually ends by agreement: type end to offer it.")?;
        }
        if state.tournament.is_some() && !seats.is_empty() {
            let rated = if state.rated { "is rated, and " } else { "" };
            self.console.say(&format!("This tournament's game {rated}has no abort, takeback or rematch."))?;
        } else if state.rated {
            self.console.say("This game is rated, and has no takebacks.")?;
        }
        if let Some(days) = state.days {
            self.console
                .say(&format!("This is a slow game, at {}. You may leave between moves.", wording::days(days)))?;
        } else if let Some(clocks) =
            state.clock.filter(|_| state.abortable || state.tournament.is_some() && state.moves < 2)
        {
            self.console.say(&format!("The clocks ({}) start once both players have moved.", clocks.control))?;
        }
        if room.wants_name() && self.console.is_interactive() {
            self.console.say("You have no name here. To give one, type name and then your name.")?;
        }
        self.console.say(&match seats[..] {
            [] => "You are watching.".to_owned(),
            _ => format!("Type a move such as {}, or help for the rules and the commands.", squares::example(game)),
        })
    }

    /// Prints what the server said, and rings the bell if that needs the player.
    pub(super) async fn show_notice(&mut self, notice: Notice) -> Result<(), Error> {
        let room = &self.session.room;
        let narrator = narrator(room, self.console);
        let is_new_turn = matches!(&notice, Notice::Update(events) if events.iter().any(report::changes_board))
            && room.own_turn().is_some()
            && room.has_remote_player();
        if self.client.settings.preferences.bell && (is_new_turn || notice.calls_player(room)) {
            self.console.ring()?;
        }
        match notice {
            Notice::Update(events) => {
                report::change(self.console, &events, narrator)?;
                self.show_lapsed()?;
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
            Notice::Undelivered(message, why) => {
                self.console.explain(&delivery::undelivered(&message, &why, narrator.game))?;
            }
            Notice::RolledBack(rollback) => self.console.explain(&delivery::rollback(rollback))?,
            Notice::LowTime(seat) if self.console.is_interactive() => {
                let left = wording::time(room.time_left(seat, Instant::now()).unwrap_or_default());
                self.console.say(&format!("{} low on time: {left}.", narrator.label(seat).does("is", "are")))?;
            }
            Notice::Handoff(handoff) => {
                report::handoff(self.console, handoff, room.id, self.session.public_place(), &self.client.settings)?;
            }
            Notice::Hint(square) => self.console.say(&wording::hint(square, narrator.game))?,
            Notice::Rematch => {
                self.console.say("")?;
                return self.introduce().await;
            }
            Notice::Hosting => self.console.say("The other terminal has gone, so this one now hosts the game.")?,
            Notice::Lost(cause) if room.state.result.is_none() => {
                self.console.explain(&wording::lost(&cause))?;
                self.show_unconfirmed()?;
            }
            Notice::Lost(_) => return self.show_unconfirmed(),
            Notice::Done | Notice::LowTime(_) => return Ok(()),
            Notice::Back { .. } if room.is_searching() => {
                self.console.say("Connected again.")?;
                let session = self.client.search_again(&mut self.session).await?;
                return self.switch_to(session).await;
            }
            Notice::Back { was_over } => {
                self.question.take_if(|question| matches!(question, Question::Column(_)));
                if !was_over {
                    self.console.say("Connected again.")?;
                }
                self.show_missed().await?;
                if !was_over {
                    self.show_position()?;
                }
                self.show_lapsed()?;
                self.show_open_offers()?;
            }
        }
        self.after_change().await
    }

    /// Says which offers have gone without an answer.
    fn show_lapsed(&mut self) -> Result<(), Error> {
        let narrator = narrator(&self.session.room, self.console);
        self.session.room.lapsed.iter().try_for_each(|&offer| self.console.say(&narrator.lapse(offer)))
    }

    /// Shows the board as it stands, with the clocks as they stand.
    pub(super) fn show_position(&mut self) -> Result<(), Error> {
        let room = &self.session.room;
        report::position(self.console, narrator(room, self.console), room.arrived.elapsed())
    }

    /// Prints who has come or gone since `before`. It prints nothing once a rematch has begun, or for a script, whose
    /// output must not depend on timing.
    pub(super) fn show_attendance(&mut self, before: Attendance) -> Result<(), Error> {
        if !self.console.is_interactive() || self.session.room.state.next_room.is_some() {
            return Ok(());
        }
        let lines = narrator(&self.session.room, self.console).attendance(before, self.session.room.attendance);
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
        let narrator = narrator(&self.session.room, self.console);
        let events = narrator.state.offers.iter().map(|offer| Event::Offered { seat: offer.seat, what: offer.what });
        report::events(self.console, &events.collect::<Vec<_>>(), narrator)?;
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

    /// Once the game is over, drops any open question, and caches the saved game in case its host leaves. After a win
    /// against the computer, it offers the next level, and after a rated game it gives the new ratings.
    async fn after_change(&mut self) -> Result<(), Error> {
        if self.session.room.has_rated_result()
            && !std::mem::replace(&mut self.has_told_ratings, true)
            && let Some(changes) = self.session.history().rating_changes().await
        {
            self.console.say(&narrator(&self.session.room, self.console).ratings(changes))?;
        }
        if self.session.room.state.result.is_some() && self.console.is_interactive() {
            self.question = None;
            _ = tokio::time::timeout(Duration::from_secs(1), self.session.history().record()).await;
            if self.next_level.is_none() && self.session.room.beaten_level().is_some() {
                let presets = self.client.offering().await.presets;
                self.next_level =
                    NewGame::at_next_level(&self.session.room, &presets, &self.client.settings.preferences);
                if let Some(level) = self.next_level.as_ref().and_then(|next| next.options().level) {
                    self.console.say(&format!("Type next to play the next level, {level}."))?;
                }
            }
        }
        Ok(())
    }
}
