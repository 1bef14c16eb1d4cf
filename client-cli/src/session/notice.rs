//! Turns what the link reports into changes of the session, and into things to tell the player.

use std::time::Duration;

use oddclusters_protocol::{
    ChatLine, Event, Handoff, Presence, Refusal, ServerMessage, Square, State, Update, Welcome,
};
use tokio::time::Instant;

use super::absence::Absence;
use super::{Attendance, Seen, Session};
use crate::Error;
use crate::deadline::until;
use crate::net::Signal;

/// Something to tell the player. The session's fields already include it.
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
    /// The connection broke for this reason, and is being mended.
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
    /// Waits for the next thing to tell. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Notice, Error> {
        loop {
            let can_claim = self.lost_at.is_none() && self.state.result.is_none();
            let signal = tokio::select! {
                biased;
                signal = self.link.next() => signal,
                () = until(self.attendance.claim_at), if can_claim => {
                    (self.attendance.claim_at, self.attendance.may_claim) = (None, true);
                    return Ok(Notice::Claimable);
                }
                () = until(self.gathering.map(|(end, _)| end)) => match self.gathering.take() {
                    Some((_, held)) => Signal::Message(ServerMessage::Presence(held)),
                    None => continue,
                },
                () = self.reach.take_over() => {
                    self.link.redirect(self.reach.server.clone());
                    return Ok(Notice::Hosting);
                }
            };
            return Ok(match signal {
                Signal::Message(ServerMessage::Update(update)) => self.take_update(*update),
                Signal::Message(ServerMessage::Welcome(welcome)) => self.take_welcome(*welcome)?,
                Signal::Message(ServerMessage::Presence(presence)) => {
                    if let Some((_, held)) = &mut self.gathering {
                        *held = presence;
                        continue;
                    }
                    let now = self.attendance.updated(presence, &self.state, &self.seats);
                    Notice::Presence(std::mem::replace(&mut self.attendance, now))
                }
                Signal::Message(ServerMessage::Handoff(handoff)) => self.take_answer(Notice::Handoff(handoff)),
                Signal::Message(ServerMessage::Hint { step, square }) if step == self.state.step => {
                    self.take_answer(Notice::Hint(square))
                }
                Signal::Message(ServerMessage::Error(refusal)) => self.take_answer(Notice::Refused(refusal)),
                Signal::Message(_) => continue,
                Signal::Lost(cause) => {
                    self.lost_at = Some(Instant::now());
                    Notice::Lost(cause)
                }
                Signal::Failed(error) => return Err(error),
            });
        }
    }

    /// Takes a change of the room. The one that brings the result always has the event `ended`.
    fn take_update(&mut self, Update { mut events, state, .. }: Update) -> Notice {
        const KEPT_LINES: usize = 50;
        if self.state.result.is_none() && state.result.is_some() && !events.contains(&Event::Ended) {
            events.push(Event::Ended);
        }
        if self.advance(state, &events) {
            self.send_current();
        }
        self.is_moving_on |= !self.seats.is_empty() && events.iter().any(|it| matches!(it, Event::Rematch { .. }));
        for event in &events {
            if let Event::Chat { seat, text } = event {
                self.chat.push(ChatLine::new(self.state.seq, *seat, text));
            }
        }
        self.chat.drain(..self.chat.len().saturating_sub(KEPT_LINES));
        events.retain(|event| !matches!(event, Event::Chat { seat, .. } if !self.hears(*seat)));
        Notice::Update(events)
    }

    /// Takes the welcome to a rematch, or that which follows a break. What the break swallowed is sent again.
    fn take_welcome(&mut self, welcome: Welcome) -> Result<Notice, Error> {
        (self.lost_at, self.is_moving_on) = (None, false);
        if welcome.room != self.room {
            return self.enter_rematch(welcome).map(|()| Notice::Rematch);
        }
        let was_over = self.state.result.is_some();
        self.chat.clone_from(&welcome.chat);
        self.absence = Absence::new(Some(Seen::of(&self.state)), welcome.chat);
        self.advance(welcome.state, &self.absence.chat.clone());
        self.send_current();
        Ok(Notice::Back { was_over })
    }

    /// Moves on to a rematch. Once that has a ticket, the old room's need never be refreshed again.
    fn enter_rematch(&mut self, welcome: Welcome) -> Result<(), Error> {
        const GATHERING: Duration = Duration::from_secs(1);
        self.remember()?;
        let old = self.ticket.clone();
        self.enter(welcome)?;
        let mut everybody = Presence::default();
        everybody.connected = [true; 2];
        self.gathering = Some((Instant::now() + GATHERING, everybody));
        let Some(mut old) = old else { return Ok(()) };
        old.summary.iter_mut().for_each(|summary| summary.awaits_rematch = false);
        old.store()
    }

    /// Takes a message that answers the request in flight.
    fn take_answer(&mut self, answer: Notice) -> Notice {
        self.outbox.answered();
        self.send_current();
        answer
    }

    /// Takes a new state, and says whether it settles the request in flight.
    fn advance(&mut self, state: State, events: &[Event]) -> bool {
        (self.state, self.arrived) = (state, Instant::now());
        self.outbox.settle(&self.state, events, &self.seats)
    }
}
