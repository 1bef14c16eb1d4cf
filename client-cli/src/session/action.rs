//! What a player can do in a room, and the message that each becomes.

use oddclusters_protocol::{ChatText, ClientMessage, Name, Proposal, Seat, Square};

use super::outbox::Outbox;
use super::{Room, Session};
use crate::error::Error;
use crate::storage::Request;

/// Something that a seated player asks the server to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Square),
    /// Proposes this, or agrees to it if the opponent already has.
    Offer(Proposal),
    Accept,
    Decline,
    /// Takes back the open offer that was made from here.
    Withdraw,
    Resign,
    Abort,
    Claim,
    /// Starts paused clocks without the absent opponent.
    StartClocks,
    Hint,
    Say(ChatText),
    /// Names a seat that was taken without a name.
    SetName(Seat, Name),
    /// Asks for a code that opens the seat on another device.
    Handoff,
}

impl Session {
    /// Queues a request behind any that are unanswered. It takes effect once, even if the connection breaks or is down.
    /// Asking again for what is still unanswered adds nothing, except in chat.
    ///
    /// The error says why it was not queued. The session goes on either way.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Error> {
        let is_chat = matches!(action, Action::Say(_));
        let refusal_reason = self.room.refusal_reason(&action);
        let message = self.room.message(action);
        if !is_chat && self.room.outbox.requests().any(|request| request.message == message) {
            return Ok(());
        }
        if let Some(refusal_reason) = refusal_reason {
            return Err(Error::Other(refusal_reason.to_owned()));
        }
        let was_idle = !self.is_busy();
        self.room.outbox.push(Request::new(message));
        if self.room.lost_at.is_some() || self.is_late() {
            self.mark_late();
        } else if self.room.outbox.asks_for_rematch() {
            // Should this client die now, its saved seat must still lead to the rematch.
            _ = self.save_seat();
        }
        if was_idle {
            self.send_oldest();
        }
        _ = self.store_outbox();
        Ok(())
    }
}

impl Room {
    /// Why an action cannot be sent, if the client can tell without asking the server.
    pub(crate) fn refusal_reason(&self, action: &Action) -> Option<&'static str> {
        let is_answer = matches!(action, Action::Accept | Action::Decline);
        let outlasts_game = is_answer && self.offer_to_answer().is_some()
            || matches!(
                action,
                Action::Offer(Proposal::Rematch)
                    | Action::Withdraw
                    | Action::Say(_)
                    | Action::SetName(..)
                    | Action::Handoff
            );
        Some(match action {
            Action::Say(_) if !self.allows_chat => "Chat is switched off on this server.",
            _ if self.seats.is_empty() => "You are watching. Only the players can do that.",
            _ if self.state.result.is_some() && !outlasts_game => "The game is over.",
            Action::Abort | Action::Offer(Proposal::Takeback | Proposal::Rematch)
                if self.state.tournament.is_some() =>
            {
                "A tournament's game has no abort, takeback or rematch."
            }
            Action::Offer(Proposal::Takeback) if self.state.rated => "A rated game has no takebacks.",
            Action::Claim if self.state.days.is_some() => "A slow game cannot be claimed. A late move loses it.",
            Action::Handoff if self.is_players_seat() => "This seat is yours on any device where you sign in.",
            Action::Withdraw if self.own_offer().is_none() => "You have no offer open.",
            Action::Withdraw if !self.has_delivery => {
                "This server is too old to withdraw an offer. A move lets it lapse."
            }
            Action::Hint | Action::Handoff if self.lost_at.is_some() => "That must wait until the connection is back.",
            Action::Place(_) if self.pending_move().is_some() => "Your move is chosen already, and is on its way.",
            Action::StartClocks if !self.state.clock.is_some_and(|clocks| clocks.paused) => "No clock is paused.",
            _ if self.outbox.requests().count() >= Outbox::CAPACITY => {
                "Too much is waiting for the server, so that was not sent."
            }
            _ => return None,
        })
    }

    /// The message for an action. It names the current step, so that it cannot apply to a later position.
    pub(crate) fn message(&self, action: Action) -> ClientMessage {
        let step = Some(self.state.step);
        let offered = self.offer_to_answer().map(|offer| offer.what);
        match action {
            Action::Place(square) => ClientMessage::Move { step: self.state.step, square },
            Action::Offer(what) if offered == Some(what) && self.seats.len() == 1 => {
                ClientMessage::Accept { what, step }
            }
            Action::Offer(what) => ClientMessage::Offer { what, step },
            Action::Accept => ClientMessage::Accept { what: offered.unwrap_or(Proposal::End), step },
            Action::Decline => ClientMessage::Decline { what: offered.unwrap_or(Proposal::End), step },
            Action::Withdraw => {
                ClientMessage::Withdraw { what: self.own_offer().map_or(Proposal::End, |own| own.what) }
            }
            Action::SetName(seat, name) => ClientMessage::SetName { name, seat: Some(seat) },
            Action::Resign => ClientMessage::Resign,
            Action::Abort => ClientMessage::Abort,
            Action::Hint => ClientMessage::Hint { step },
            Action::Claim => ClientMessage::Claim,
            Action::StartClocks => ClientMessage::StartClocks,
            Action::Say(text) => ClientMessage::Chat { text },
            Action::Handoff => ClientMessage::Handoff,
        }
    }
}
