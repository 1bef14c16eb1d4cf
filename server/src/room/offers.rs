//! What needs both players' consent: ending, takebacks and rematches.

use oddclusters_engine::{Game, agrees_to_end};
use oddclusters_protocol::{Code, Offer, Outcome, Proposal, Reason, Refusal, RoomId, Seat, Step};

use super::decide::{Decision, refuse};
use super::entry::StoredProposal;
use super::{Context, Entry, Room, Seats};

impl Room {
    /// Records an offer. The computer answers in the same decision. At one keyboard, only an offer to end waits for an
    /// answer.
    pub(super) fn offer(&self, seats: Seats, what: Proposal, step: Option<Step>, context: &Context) -> Decision {
        let seat = self.acting_seat(seats);
        let what = self.checked_proposal(what, step)?;
        if seats == Seats::Both && what != StoredProposal::End {
            return self.agreement(self.movers.last().copied().unwrap_or(seat), what, context);
        }
        // Two requests for a takeback ask for different things. Other offers that cross are an agreement.
        if what != StoredProposal::Takeback && self.is_open(seat.other(), what) {
            return self.agreement(seat.other(), what, context);
        }
        self.allow_offer(seats, Offer::new(seat, what.into()))?;
        let agreement = self.agreement(seat, what, context)?;
        let mut entries = vec![Entry::Offered { seat: seat.into(), what }];
        if self.is_computer(seat.other()) {
            if what == StoredProposal::End
                && let Err(why) = agrees_to_end(&self.game, seat.other())
            {
                entries.push(Entry::Declined { seat: seat.other().into(), what, why: Some(why) });
            } else {
                entries.extend(agreement);
            }
        }
        Ok(entries)
    }

    /// Agrees to the other seat's offer.
    pub(super) fn accept(&self, seats: Seats, what: Proposal, step: Option<Step>, context: &Context) -> Decision {
        let (asker, what) = self.offer_to(seats, what, step)?;
        self.agreement(asker, what, context)
    }

    /// Turns down the other seat's offer.
    pub(super) fn decline(&self, seats: Seats, what: Proposal, step: Option<Step>) -> Decision {
        let (asker, what) = self.offer_to(seats, what, step)?;
        Ok(vec![Entry::Declined { seat: asker.other().into(), what, why: None }])
    }

    /// Takes back one's own offer.
    pub(super) fn withdraw(&self, seats: Seats, what: Proposal) -> Decision {
        let seat = self.acting_seat(seats);
        let what = self.checked_proposal(what, None)?;
        if !self.is_open(seat, what) {
            return refuse(Code::NoOffer, "You have no such offer open, so there is nothing to withdraw.");
        }
        Ok(vec![Entry::Withdrew { seat: seat.into(), what }])
    }

    /// Refuses an offer that would pester the opponent, or make the log grow without end.
    ///
    /// A declined offer waits for the next position. A rematch has none, and at one keyboard there is nobody to pester.
    fn allow_offer(&self, seats: Seats, offer: Offer) -> Result<(), Refusal> {
        let is_local = seats == Seats::Both;
        let most = if is_local { 100 } else { 3 };
        let was_declined = self.declined.contains(&offer) && !is_local && offer.what != Proposal::Rematch;
        if was_declined || self.offers.contains(&offer) {
            refuse(Code::AlreadyOffered, "You have made that offer in this position already.")
        } else if self.offered.iter().filter(|&&made| made == offer).count() >= most {
            refuse(Code::AlreadyOffered, &format!("You have made that offer {most} times, which is the limit."))
        } else {
            Ok(())
        }
    }

    /// The open offer that these seats may answer, and who made it.
    fn offer_to(&self, seats: Seats, what: Proposal, step: Option<Step>) -> Result<(Seat, StoredProposal), Refusal> {
        let asker = if let Seats::One(seat) = seats { seat.other() } else { self.acting_seat(seats) };
        let what = self.checked_proposal(what, step)?;
        if !self.is_open(asker, what) {
            return refuse(Code::NoOffer, "Your opponent has no such offer open, so there is nothing to answer.");
        }
        Ok((asker, what))
    }

    /// Whether this seat's offer awaits an answer.
    fn is_open(&self, asker: Seat, what: StoredProposal) -> bool {
        self.offers.contains(&Offer::new(asker, what.into()))
    }

    /// The proposal in its stored form. It is refused if it is unknown, does not suit the game or its status, or was
    /// meant for another position.
    fn checked_proposal(&self, what: Proposal, step: Option<Step>) -> Result<StoredProposal, Refusal> {
        let Ok(proposal) = what.try_into() else {
            return refuse(Code::BadMessage, "This server knows no such offer. Choose end, takeback or rematch.");
        };
        match proposal {
            StoredProposal::Takeback => self.forbid_in_tournament("takebacks")?,
            StoredProposal::Rematch => self.forbid_in_tournament("rematch")?,
            StoredProposal::End => {}
        }
        if proposal == StoredProposal::Takeback && self.terms.rated {
            return refuse(Code::NotAllowed, "A rated game has no takebacks.");
        }
        if proposal != StoredProposal::Rematch || self.seating.free().is_some() {
            self.mover()?;
        }
        self.require_step(step)?;
        Ok(proposal)
    }

    /// The entries that carry out the asker's proposal once it is agreed, or why it cannot be carried out.
    fn agreement(&self, asker: Seat, what: StoredProposal, context: &Context) -> Decision {
        match what {
            StoredProposal::End => Ok(self.end(Outcome::new(self.game.position().leader(), Reason::Agreed), context)),
            StoredProposal::Takeback => self.takeback(asker, context),
            StoredProposal::Rematch => match (self.result, self.next_room) {
                (None, _) => refuse(Code::NotAllowed, "A rematch comes after the game. Finish this one first."),
                (_, Some(next)) => refuse(Code::NotAllowed, &format!("The rematch has begun. Resume room {next}.")),
                _ => Ok(vec![Entry::Rematched { room: RoomId::from_bits(context.random).bits() }]),
            },
        }
    }

    /// Returns to before the asker's last move. Takebacks stop at the move limit, which keeps the log bounded.
    fn takeback(&self, asker: Seat, context: &Context) -> Decision {
        let Some(keep) = self.movers.iter().rposition(|&mover| mover == asker) else {
            return refuse(Code::NotAllowed, "You have made no move, so there is none to take back.");
        };
        if self.step.0 >= Game::MAX_MOVES as u64 {
            return refuse(Code::NotAllowed, "This game is too long for any more takebacks. Play on.");
        }
        Ok([Entry::TookBack { keep }].into_iter().chain(self.timed_change(Some(asker), context)).collect())
    }
}
