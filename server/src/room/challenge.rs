//! A room whose free seat is kept for one player, and calling off a room that still waits.

use oddclusters_protocol::{Code, Invitation, Outcome, Reason};

use super::decide::{Decision, refuse};
use super::{Account, Context, Entry, Room, Seats};

impl Room {
    /// The player for whom the free seat is kept, until they take it.
    pub(crate) fn invited(&self) -> Option<&Account> {
        self.terms.invited.as_ref().filter(|_| self.seating.free().is_some())
    }

    /// The challenge as the wire shows it.
    pub(super) fn invitation(&self) -> Option<Invitation> {
        let mut invitation = Invitation::default();
        invitation.player = self.invited()?.name.clone();
        invitation.declined = self.is_declined;
        Some(invitation)
    }

    /// Aborts a room that waits, for the player who made it or the one who is invited. Asking again changes nothing.
    pub(super) fn call_off(&self, account: &Account, context: &Context) -> Decision {
        let is_invited = self.invited() == Some(account);
        if !is_invited && self.seating.held_by(account) == Seats::None {
            return refuse(Code::NotAllowed, "That is not a challenge from you or to you.");
        }
        if self.seating.free().is_none() {
            return refuse(Code::NotAllowed, "That game has begun. Open it, to play or to abort it.");
        }
        if self.result.is_some() {
            return Ok(Vec::new());
        }
        let declined = is_invited.then_some(Entry::InvitationDeclined);
        Ok(declined.into_iter().chain(self.end(Outcome::new(None, Reason::Aborted), context)).collect())
    }
}
