//! Turns what the connection reports into changes of the session, and into things to tell the player.

use std::time::Duration;

use oddclusters_protocol::{
    ChatLine, Event, Handoff, Presence, Refusal, ServerMessage, Square, State, Update, Welcome,
};
use tokio::time::Instant;

use super::unseen::Unseen;
use super::{Attendance, Session};
use crate::deadline::until;
use crate::error::Error;
use crate::net::ConnectionEvent;
use crate::storage::Seen;

/// Something to tell the player. The session's room already shows it.
#[derive(Debug)]
pub(crate) enum Notice {
    /// The room changed. Muted chat is left out.
    Update(Vec<Event>),
    Refused(Refusal),
    /// Somebody came or went. This is the attendance as it was before.
    Presence(Attendance),
    /// The opponent has been gone for long enough to claim the win.
    Claimable,
    /// The code that was asked for.
    Handoff(Handoff),
    /// The move that was asked for, in the present position.
    Hint(Square),
    /// The session is now in the room of the rematch.
    Rematch,
    /// The connection broke for this reason, and is being restored.
    Lost(String),
    /// The connection is back. [`Session::catch_up`] has what was missed.
    Back {
        /// Whether the game had ended before the break.
        was_over: bool,
    },
    /// The terminal that hosted the room has gone, and this one has taken its port.
    Hosting,
}

impl Session {
    /// Waits until there is something to show the player, and applies it to the room. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Notice, Error> {
        loop {
            let can_claim = self.room.lost_at.is_none() && self.room.state.result.is_none();
            let event = tokio::select! {
                biased;
                event = self.connection.next() => event,
                () = until(self.room.attendance.claim_at), if can_claim => {
                    self.room.attendance.claim_at = None;
                    self.room.attendance.may_claim = true;
                    return Ok(Notice::Claimable);
                }
                () = until(self.held_presence.map(|(end, _)| end)) => match self.held_presence.take() {
                    Some((_, held)) => ConnectionEvent::Message(ServerMessage::Presence(held)),
                    None => continue,
                },
                () = self.handle.take_over() => {
                    self.connection.redirect(self.handle.server.clone());
                    return Ok(Notice::Hosting);
                }
            };
            return Ok(match event {
                ConnectionEvent::Message(ServerMessage::Update(update)) => self.on_update(*update),
                ConnectionEvent::Message(ServerMessage::Welcome(welcome)) => self.on_welcome(*welcome)?,
                ConnectionEvent::Message(ServerMessage::Presence(presence)) => {
                    if let Some((_, held)) = &mut self.held_presence {
                        *held = presence;
                        continue;
                    }
                    let now = self.room.attendance.updated(presence, &self.room.state, &self.room.seats);
                    Notice::Presence(std::mem::replace(&mut self.room.attendance, now))
                }
                ConnectionEvent::Message(ServerMessage::Handoff(handoff)) => self.on_answer(Notice::Handoff(handoff)),
                ConnectionEvent::Message(ServerMessage::Hint { step, square }) if step == self.room.state.step => {
                    self.on_answer(Notice::Hint(square))
                }
                ConnectionEvent::Message(ServerMessage::Error(refusal)) => self.on_answer(Notice::Refused(refusal)),
                ConnectionEvent::Message(_) => continue,
                ConnectionEvent::Lost(cause) => {
                    self.room.lost_at = Some(Instant::now());
                    Notice::Lost(cause)
                }
                ConnectionEvent::Failed(error) => return Err(error),
            });
        }
    }

    /// Applies an update. If it brings the result without the event `ended`, that event is added.
    fn on_update(&mut self, Update { mut events, state, .. }: Update) -> Notice {
        const KEPT_LINES: usize = 50;
        if self.room.state.result.is_none() && state.result.is_some() && !events.contains(&Event::Ended) {
            events.push(Event::Ended);
        }
        if self.advance(state, &events) {
            self.send_current();
        }
        self.awaits_rematch_welcome |=
            !self.room.seats.is_empty() && events.iter().any(|it| matches!(it, Event::Rematch { .. }));
        for event in &events {
            if let Event::Chat { seat, text } = event {
                self.room.chat.push(ChatLine::new(self.room.state.seq, *seat, text));
            }
        }
        self.room.chat.drain(..self.room.chat.len().saturating_sub(KEPT_LINES));
        events.retain(|event| !matches!(event, Event::Chat { seat, .. } if !self.room.shows_chat_of(*seat)));
        Notice::Update(events)
    }

    /// Applies the welcome to a rematch, or the one after a reconnection, when an unanswered request is sent again.
    fn on_welcome(&mut self, welcome: Welcome) -> Result<Notice, Error> {
        self.room.lost_at = None;
        self.awaits_rematch_welcome = false;
        if welcome.room != self.room.id {
            return self.enter_rematch(welcome).map(|()| Notice::Rematch);
        }
        let was_over = self.room.state.result.is_some();
        self.room.chat.clone_from(&welcome.chat);
        self.unseen = Unseen::new(Some(Seen::of(&self.room.state)), welcome.chat);
        self.advance(welcome.state, &self.unseen.chat.clone());
        self.send_current();
        Ok(Notice::Back { was_over })
    }

    /// Moves to a rematch's room, and marks the old seat as final so that the list of games stops refreshing it.
    fn enter_rematch(&mut self, welcome: Welcome) -> Result<(), Error> {
        const PRESENCE_DELAY: Duration = Duration::from_secs(1);
        self.save_seat()?;
        let old = self.saved_seat.clone();
        self.enter(welcome)?;
        let mut everybody = Presence::default();
        everybody.connected = [true; 2];
        self.held_presence = Some((Instant::now() + PRESENCE_DELAY, everybody));
        let Some(mut old) = old else { return Ok(()) };
        if let Some(summary) = &mut old.summary {
            summary.awaits_rematch = false;
        }
        old.store()
    }

    /// Removes the request in flight, which has just been answered, and sends the next.
    fn on_answer(&mut self, answer: Notice) -> Notice {
        self.outbox.answered();
        self.send_current();
        answer
    }

    /// Replaces the room's state. Returns whether that completes the request in flight, or makes it pointless.
    fn advance(&mut self, state: State, events: &[Event]) -> bool {
        self.room.state = state;
        self.room.arrived = Instant::now();
        self.outbox.settle(&self.room.state, events, &self.room.seats)
    }
}
