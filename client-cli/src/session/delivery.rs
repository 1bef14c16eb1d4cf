//! Gets each request to the server exactly once, or tells the player that it did not get there.
//!
//! An action carries an ID, and is sent again after every break until `done` or an `error` names that ID. A server of
//! the first release knows no IDs. There, an action is answered by the update that carries its event, and after a break
//! only what cannot count twice is sent again.

use oddclusters_protocol::{ActionId, ClientMessage, Envelope, Event, Refusal, RoomId, Seat};

use super::outbox::{Outbox, begins_rematch};
use super::{Notice, Session};
use crate::error::Error;
use crate::storage::{Request, SavedSeat};

/// Why an action has left the outbox without being confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Undelivered {
    /// It reached the server late, and was refused with this sentence.
    Refused(String),
    /// It may or may not have reached the server, and sending it again could make it count twice.
    Unconfirmed,
    /// It was meant for a game that has since been replaced, by a rematch or from a backup.
    Outdated,
}

impl Session {
    /// Sends the oldest request, if there is one and the connection is up. The outbox is stored first.
    pub(super) fn send_oldest(&mut self) {
        if self.room.lost_at.is_none()
            && let Some(request) = self.room.outbox.start_sending()
        {
            let id = (self.room.has_delivery && request.is_action()).then(|| request.id.clone());
            let envelope = Envelope::new(request.message.clone(), id);
            // An action is still sent if it cannot be stored. Leaving the room reports a disk that fails.
            _ = self.store_outbox();
            self.connection.send(envelope);
        }
    }

    /// Stores the waiting actions, if they have changed, so that they outlive this process.
    pub(super) fn store_outbox(&mut self) -> Result<(), Error> {
        let pending = self.room.outbox.pending(self.room.id);
        if let Some(saved_seat) = self.saved_seat.as_ref().filter(|_| pending != self.stored_outbox) {
            saved_seat.store_pending(pending.as_ref())?;
            self.stored_outbox = pending;
        }
        Ok(())
    }

    /// Takes up the actions that an earlier run left unanswered, before the first welcome is applied. Those that were
    /// meant for an earlier game of the series fare as they would have in that run.
    pub(super) fn restore_outbox(&mut self) {
        self.stored_outbox = self.saved_seat.as_ref().and_then(SavedSeat::pending);
        let Some(pending) = self.stored_outbox.clone() else { return };
        let is_rematch = pending.room != self.room.id;
        self.room.outbox = Outbox::restored(pending);
        if is_rematch {
            self.carry_into_rematch(self.room.id, true);
        }
    }

    /// Notes that the server keeps the actions waiting. The seat is saved too, so that a later run can tell whether
    /// the room has gone back to before them.
    pub(super) fn mark_late(&mut self) {
        if self.room.outbox.has_actions() {
            self.room.outbox.is_late = true;
            _ = self.save_seat();
        }
    }

    /// Handles a `done`. A repeated one is ignored.
    pub(super) fn on_done(&mut self, id: &ActionId) {
        if self.room.outbox.in_flight().is_some_and(|request| request.id == *id) {
            self.finish_request();
            self.notices.push_back(Notice::Done);
        }
    }

    /// Handles an `error`. The refusal of an action that was kept waiting names the action, which is no longer obvious.
    pub(super) fn on_refusal(&mut self, refusal: Refusal) {
        let is_answer = self.room.outbox.in_flight().is_some_and(|request| match &refusal.id {
            Some(id) => request.id == *id,
            None => !self.room.has_delivery || !request.is_action(),
        });
        if !is_answer && refusal.id.is_some() {
            return;
        }
        let was_late = self.room.outbox.is_late;
        let refused = if is_answer { self.finish_request() } else { None };
        match refused.filter(|request| was_late && request.is_action()) {
            Some(request) => self.report(request, Undelivered::Refused(refusal.message)),
            None => self.notices.push_back(Notice::Refused(refusal)),
        }
    }

    /// Handles the answer to a hint or a handoff, if that is what is in flight.
    pub(super) fn on_reply(&mut self, reply: Notice) {
        if self.room.outbox.in_flight().is_some_and(|request| !request.is_action()) {
            self.finish_request();
            self.notices.push_back(reply);
        }
    }

    /// Finishes the request in flight if an update with these events is all the answer that it will get.
    pub(super) fn finish_by_update(&mut self, events: &[Event]) {
        let room = &self.room;
        let is_finished = room.outbox.in_flight().is_some_and(|request| match &request.message {
            ClientMessage::Hint { step } => room.state.result.is_some() || *step != Some(room.state.step),
            message => !room.has_delivery && events.iter().any(|event| is_effect_of(event, message, &room.seats)),
        });
        if is_finished {
            self.finish_request();
        }
    }

    /// Takes up the outbox on a new socket in the same room.
    pub(super) fn resend(&mut self) {
        let room = &self.room;
        match room.outbox.in_flight().filter(|request| !room.has_delivery && request.is_action()) {
            // A move names its step. If that has passed, the board shows what became of it.
            Some(Request { message: ClientMessage::Move { step, .. }, .. }) if *step != room.state.step => {
                self.remove_request();
            }
            Some(Request { message: ClientMessage::Move { .. }, .. }) | None => {}
            Some(_) => self.give_up_oldest(Undelivered::Unconfirmed),
        }
        self.send_oldest();
    }

    /// Gives up every request, because the room has gone back to before they were made.
    pub(super) fn give_up_all(&mut self) {
        while self.is_busy() {
            self.give_up_oldest(Undelivered::Outdated);
        }
    }

    /// Takes the outbox into a rematch, where only chat still applies. If the socket is a new one, nothing will say
    /// what became of the request in flight.
    pub(super) fn carry_into_rematch(&mut self, rematch: RoomId, is_new_socket: bool) {
        self.room.state.next_room = Some(rematch);
        let outdated = self.room.outbox.remove_unsent(|request| !request.is_chat());
        if is_new_socket && self.room.outbox.in_flight().is_some() {
            self.give_up_oldest(Undelivered::Unconfirmed);
        }
        for request in outdated {
            self.report(request, Undelivered::Outdated);
        }
        self.room.outbox.is_late &= self.room.outbox.has_actions();
    }

    /// Removes the request in flight, which has been answered, and sends the next.
    fn finish_request(&mut self) -> Option<Request> {
        let finished = self.remove_request();
        self.send_oldest();
        finished
    }

    /// Removes the oldest request, and tells the player why.
    fn give_up_oldest(&mut self, why: Undelivered) {
        if let Some(request) = self.remove_request() {
            self.report(request, why);
        }
    }

    /// Removes the oldest request, from the disk too.
    fn remove_request(&mut self) -> Option<Request> {
        let removed = self.room.outbox.pop();
        _ = self.store_outbox();
        self.room.outbox.is_late &= self.room.outbox.has_actions();
        removed
    }

    /// Tells the player of an action that was not confirmed. The wish for a rematch that has begun needs no word.
    fn report(&mut self, request: Request, why: Undelivered) {
        let is_fulfilled = begins_rematch(&request.message) && self.room.state.next_room.is_some();
        if request.is_action() && !is_fulfilled {
            self.notices.push_back(Notice::Undelivered(request.message, why));
        }
    }
}

/// Whether an event is what a message from these seats brings about.
fn is_effect_of(event: &Event, message: &ClientMessage, seats: &[Seat]) -> bool {
    use ClientMessage::{Abort, Accept, Chat, Claim, Decline, Move, Offer, Resign};
    match (message, event) {
        (Move { .. }, Event::Placed { seat, .. })
        | (Offer { .. }, Event::Offered { seat, .. })
        | (Decline { .. }, Event::Declined { seat, .. })
        | (Chat { .. }, Event::Chat { seat, .. }) => seats.contains(seat),
        (Offer { .. } | Accept { .. }, Event::TakenBack { .. } | Event::Rematch { .. } | Event::Ended)
        | (Resign | Abort | Claim, Event::Ended) => true,
        _ => false,
    }
}
