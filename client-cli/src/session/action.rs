//! What a player can do in a room, and the message that each becomes.

use oddclusters_protocol::{ChatText, ClientMessage, Proposal, Square};

use super::Session;
use crate::error::Error;

/// Something that a seated player asks the server to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Square),
    /// Proposes this, or agrees to it if the opponent already has.
    Offer(Proposal),
    Accept,
    Decline,
    Resign,
    Abort,
    Claim,
    Hint,
    Say(ChatText),
    /// Asks for a code that opens the seat on another device.
    Handoff,
}

impl Session {
    /// Queues a request behind any that are unanswered. It takes effect once, even if the connection breaks.
    ///
    /// The error says why it was not sent. The session goes on either way.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Error> {
        if let Some(refusal_reason) = self.refusal_reason(&action) {
            return Err(Error::Other(refusal_reason.to_owned()));
        }
        let message = self.message(action);
        let was_idle = !self.is_busy();
        self.outbox.push(message);
        if self.outbox.asks_for_rematch() {
            // Should this client die now, its saved seat must still lead to the rematch.
            _ = self.save_seat();
        }
        if was_idle {
            self.send_current();
        }
        Ok(())
    }

    /// Why an action cannot be sent, if the client can tell without asking the server.
    pub(crate) fn refusal_reason(&self, action: &Action) -> Option<&'static str> {
        let is_answer = matches!(action, Action::Accept | Action::Decline);
        let outlasts_game = is_answer && self.room.offer_to_answer().is_some()
            || matches!(action, Action::Offer(Proposal::Rematch) | Action::Say(_) | Action::Handoff);
        if self.room.seats.is_empty() {
            Some("You are watching. Only the players can do that.")
        } else if self.room.state.result.is_some() && !outlasts_game {
            Some("The game is over.")
        } else if self.room.lost_at.is_some() && self.room.state.result.is_some() {
            Some("That needs the server, which has gone. You can still save the game.")
        } else {
            None
        }
    }

    /// Sends the request at the front of the outbox, if there is one.
    pub(super) fn send_current(&self) {
        if let Some(message) = self.outbox.current() {
            self.connection.send(message.clone());
        }
    }

    /// The message for an action. It names the current step, so that it cannot apply to a later position.
    fn message(&self, action: Action) -> ClientMessage {
        let step = Some(self.room.state.step);
        let offered = self.room.offer_to_answer().map(|offer| offer.what);
        match action {
            Action::Place(square) => ClientMessage::Move { step: self.room.state.step, square },
            Action::Offer(what) if offered == Some(what) && self.room.seats.len() == 1 => {
                ClientMessage::Accept { what, step }
            }
            Action::Offer(what) => ClientMessage::Offer { what, step },
            Action::Accept => ClientMessage::Accept { what: offered.unwrap_or(Proposal::End), step },
            Action::Decline => ClientMessage::Decline { what: offered.unwrap_or(Proposal::End), step },
            Action::Resign => ClientMessage::Resign,
            Action::Abort => ClientMessage::Abort,
            Action::Hint => ClientMessage::Hint { step },
            Action::Claim => ClientMessage::Claim,
            Action::Say(text) => ClientMessage::Chat { text },
            Action::Handoff => ClientMessage::Handoff,
        }
    }
}
