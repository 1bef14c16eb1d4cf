//! Requests that the server has not yet answered. One is in flight at a time, so that none overtakes another.

use std::collections::VecDeque;

use oddclusters_protocol::{ClientMessage, Event, Proposal, Seat, State};

/// The request in flight, and those behind it.
#[derive(Default)]
pub(super) struct Outbox(VecDeque<ClientMessage>);

impl Outbox {
    /// Adds a request at the back.
    pub(super) fn push(&mut self, message: ClientMessage) {
        self.0.push_back(message);
    }

    /// The request in flight.
    pub(super) fn current(&self) -> Option<&ClientMessage> {
        self.0.front()
    }

    /// Removes the request in flight, after a direct answer such as a hint or a refusal.
    pub(super) fn answered(&mut self) {
        self.0.pop_front();
    }

    /// Removes the request in flight if the new state shows it done or pointless. Returns whether it was removed.
    pub(super) fn settle(&mut self, state: &State, events: &[Event], seats: &[Seat]) -> bool {
        self.0.pop_front_if(|message| !is_still_needed(message, state, events, seats)).is_some()
    }

    /// Whether any request could begin a rematch.
    pub(super) fn asks_for_rematch(&self) -> bool {
        use ClientMessage::{Accept, Offer};
        self.0
            .iter()
            .any(|it| matches!(it, Offer { what: Proposal::Rematch, .. } | Accept { what: Proposal::Rematch, .. }))
    }
}

/// Whether a request from these seats is still waiting: the state and its events neither fulfil it nor outdate it.
fn is_still_needed(message: &ClientMessage, state: &State, events: &[Event], seats: &[Seat]) -> bool {
    let is_open =
        |what, by: fn(Seat) -> Seat| state.offers.iter().any(|it| it.what == what && seats.contains(&by(it.seat)));
    let is_current = |what, step| {
        let has_point = if what == Proposal::Rematch { state.next_room.is_none() } else { state.result.is_none() };
        has_point && step == Some(state.step)
    };
    match *message {
        ClientMessage::Move { step, .. } => state.result.is_none() && step == state.step,
        ClientMessage::Offer { what, step } => {
            let is_made = |event: &Event| matches!(event, Event::Offered { seat, .. } if seats.contains(seat));
            is_current(what, step) && !is_open(what, |seat| seat) && !events.iter().any(is_made)
        }
        ClientMessage::Accept { what, step } | ClientMessage::Decline { what, step } => {
            is_current(what, step) && is_open(what, Seat::other)
        }
        ClientMessage::Chat { text: ref own } => !events
            .iter()
            .any(|event| matches!(event, Event::Chat { seat, text } if seats.contains(seat) && text == own.as_str())),
        ClientMessage::Hint { step } => state.result.is_none() && step == Some(state.step),
        ClientMessage::Handoff => true,
        _ => state.result.is_none(),
    }
}
