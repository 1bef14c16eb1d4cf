//! Turns what the connection reports into changes of the session, and into notices for the player.

use std::time::Duration;

use oddclusters_protocol::{ChatLine, Code, Event, Presence, Proposal, ServerMessage, State, Update, Welcome};
use tokio::time::Instant;

use super::unseen::Unseen;
use super::{Attendance, Notice, Room, Session};
use crate::deadline::until;
use crate::error::Error;
use crate::net::{ConnectionEvent, Loss};
use crate::storage::Seen;

impl Session {
    /// Waits until there is something to show the player, and applies it to the room. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Notice, Error> {
        loop {
            if let Some(notice) = self.notices.pop_front() {
                return Ok(notice);
            }
            let (due, timer) = self.next_timer().unzip();
            tokio::select! {
                biased;
                event = self.connection.next() => self.on_event(event)?,
                () = until(due) => if let Some(timer) = timer {
                    self.on_timer(timer);
                },
                () = self.handle.take_over() => {
                    self.connection.redirect(self.handle.server.clone());
                    self.room.serving = self.handle.serving();
                    return Ok(Notice::Hosting);
                }
            }
        }
    }

    /// Applies what the connection reports. An error ends the session.
    fn on_event(&mut self, event: ConnectionEvent) -> Result<(), Error> {
        match event {
            ConnectionEvent::Message(ServerMessage::Update(update)) => self.on_update(*update),
            ConnectionEvent::Message(ServerMessage::Done { id }) => self.on_done(&id),
            ConnectionEvent::Message(ServerMessage::Error(refusal)) => self.on_refusal(refusal),
            ConnectionEvent::Message(ServerMessage::Presence(presence)) => self.on_presence(presence),
            ConnectionEvent::Message(ServerMessage::Handoff(handoff)) => self.on_reply(Notice::Handoff(handoff)),
            ConnectionEvent::Message(ServerMessage::Hint { step, square }) if step == self.room.state.step => {
                self.on_reply(Notice::Hint(square));
            }
            ConnectionEvent::Message(ServerMessage::Welcome(welcome)) if welcome.room != self.room.id => {
                self.enter_rematch(*welcome, false)?;
            }
            ConnectionEvent::Message(_) => {}
            ConnectionEvent::Rejoined(welcome) if welcome.room != self.room.id => self.enter_rematch(*welcome, true)?,
            ConnectionEvent::Rejoined(welcome) => self.on_rejoined(*welcome),
            ConnectionEvent::Lost(loss) => {
                self.room.lost_at = Some(Instant::now());
                self.room.has_server_stopped = loss == Loss::ServerStopped;
                self.mark_late();
                self.notices.push_back(Notice::Lost(loss.to_string()));
            }
            ConnectionEvent::Failed(Error::Refused(why)) if why.code == Code::UnknownRoom => {
                self.is_room_gone = true;
                return Err(Error::RoomGone(self.room.id));
            }
            ConnectionEvent::Failed(error @ Error::SignedOut { .. }) => {
                self.is_room_gone = self.saved_seat.as_ref().is_some_and(|saved| saved.is_players);
                return Err(error);
            }
            ConnectionEvent::Failed(error) => return Err(error),
        }
        Ok(())
    }

    /// Applies a `presence`, unless it is to be held back.
    pub(super) fn on_presence(&mut self, presence: Presence) {
        if let Some((_, held)) = &mut self.held_presence {
            *held = presence;
            return;
        }
        let now = Attendance::of(presence, &self.room.state, &self.room.seats);
        self.notices.push_back(Notice::Presence(std::mem::replace(&mut self.room.attendance, now)));
    }

    /// Applies an update. If it brings the result without the event `ended`, that event is added.
    fn on_update(&mut self, Update { mut events, state, .. }: Update) {
        if self.room.state.result.is_none() && state.result.is_some() && !events.contains(&Event::Ended) {
            events.push(Event::Ended);
        }
        self.set_state(state);
        // Only a change of position lets an offer lapse. Of a takeback that was agreed, the asker's offer is fulfilled.
        let is_moved = events.iter().any(|event| matches!(event, Event::Placed { .. }));
        let is_taken_back = events.iter().any(|event| matches!(event, Event::TakenBack { .. }));
        self.room.lapsed.retain(|offer| is_moved || is_taken_back && offer.what != Proposal::Takeback);
        self.finish_by_update(&events);
        self.awaits_rematch_welcome |=
            !self.room.seats.is_empty() && events.iter().any(|it| matches!(it, Event::Rematch { .. }));
        for event in &events {
            if let Event::Chat { seat, text } = event {
                self.room.chat.push(ChatLine::new(self.room.state.seq, *seat, text));
            }
        }
        self.room.chat.drain(..self.room.chat.len().saturating_sub(Room::KEPT_LINES));
        events.retain(|event| !matches!(event, Event::Chat { seat, .. } if !self.room.shows_chat_of(*seat)));
        self.notices.push_back(Notice::Update(events));
    }

    /// Applies the welcome back to the same room after a break, and sends what is still unanswered.
    fn on_rejoined(&mut self, welcome: Welcome) {
        let seen = Seen::of(&self.room.state);
        let was_over = self.room.state.result.is_some() && welcome.state.result.is_some();
        self.room.lost_at = None;
        self.awaits_rematch_welcome = false;
        self.room.read_features(&welcome);
        self.room.chat.clone_from(&welcome.chat);
        self.unseen = Unseen::new(Some(seen), welcome.chat);
        self.set_state(welcome.state);
        self.notices.push_back(Notice::Back { was_over });
        self.take_up_from(Some(seen));
    }

    /// After a welcome to a room that the player had followed as far as `seen`: sends the waiting requests, unless the
    /// room has gone back, which the player is told.
    pub(super) fn take_up_from(&mut self, seen: Option<Seen>) {
        let Some(rollback) = seen.and_then(|seen| seen.rollback(&self.room.state)) else { return self.resend() };
        self.notices.push_back(Notice::RolledBack(rollback));
        self.final_record = Default::default();
        self.give_up_all();
        _ = self.save_seat();
    }

    /// Moves to a rematch's room, and marks the old seat as final so that the list of games stops refreshing it.
    fn enter_rematch(&mut self, welcome: Welcome, is_new_socket: bool) -> Result<(), Error> {
        const PRESENCE_DELAY: Duration = Duration::from_secs(1);
        self.notices.push_back(Notice::Rematch);
        self.room.lost_at = None;
        self.awaits_rematch_welcome = false;
        self.carry_into_rematch(welcome.room, is_new_socket);
        self.save_seat()?;
        let old = self.saved_seat.clone();
        self.follow_rematch(welcome.room);
        self.enter(welcome)?;
        if self.room.outbox.in_flight().is_none() {
            self.send_oldest();
        }
        let mut everybody = Presence::default();
        everybody.connected = [true; 2];
        self.held_presence = Some((Instant::now() + PRESENCE_DELAY, everybody));
        let Some(mut old) = old else { return Ok(()) };
        if let Some(summary) = &mut old.summary {
            summary.awaits_rematch = false;
        }
        old.store()
    }

    /// Replaces the room's state with one that has just arrived, and notes the offers that have gone from a game that
    /// goes on.
    fn set_state(&mut self, state: State) {
        self.room.attendance.follow(&state);
        let old_offers = std::mem::replace(&mut self.room.state, state).offers;
        let is_gone = |offer: &_| self.room.state.result.is_none() && !self.room.state.offers.contains(offer);
        self.room.lapsed = old_offers.into_iter().filter(is_gone).collect();
        self.room.arrived = Instant::now();
    }
}
