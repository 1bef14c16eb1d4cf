//! What a player can do in a room, and the message that each becomes.

use oddclusters_protocol::{ChatText, ClientMessage, Proposal, Square};

use super::Session;
use crate::Error;

/// Something that needs a seat and the server.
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
    /// Sends a request behind any that are unanswered, and sees to it that it happens once even if the link breaks.
    ///
    /// The error says why it was not sent. The session goes on either way.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Error> {
        if let Some(obstacle) = self.obstacle(&action) {
            return Err(Error::Said(obstacle.to_owned()));
        }
        let (message, was_idle) = (self.message(action), !self.is_busy());
        self.outbox.push(message);
        if self.outbox.asks_for_rematch() {
            // Should this client die now, its ticket must still lead to the rematch.
            _ = self.remember();
        }
        if was_idle {
            self.send_current();
        }
        Ok(())
    }

    /// Why an action is not worth sending.
    pub(crate) fn obstacle(&self, action: &Action) -> Option<&'static str> {
        let is_answer = matches!(action, Action::Accept | Action::Decline);
        let outlasts_game = is_answer && self.offer_to_answer().is_some()
            || matches!(action, Action::Offer(Proposal::Rematch) | Action::Say(_) | Action::Handoff);
        if self.seats.is_empty() {
            Some("You are watching. Only the players can do that.")
        } else if self.state.result.is_some() && !outlasts_game {
            Some("The game is over.")
        } else if self.lost_at.is_some() && self.state.result.is_some() {
            Some("That needs the server, which has gone. You can still save the game.")
        } else {
            None
        }
    }

    /// Sends the request whose turn it is.
    pub(super) fn send_current(&self) {
        self.outbox.current().into_iter().for_each(|message| self.link.send(message.clone()));
    }

    /// An action as it is meant at this step.
    fn message(&self, action: Action) -> ClientMessage {
        let (step, offered) = (Some(self.state.step), self.offer_to_answer().map(|offer| offer.what));
        match action {
            Action::Place(square) => ClientMessage::Move { step: self.state.step, square },
            Action::Offer(what) if offered == Some(what) && self.seats.len() == 1 => {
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
