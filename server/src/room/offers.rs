//! What needs both players' consent: ending, takebacks and rematches.

use oddclusters_engine::{Game, agrees_to_end};
use oddclusters_protocol::{Code, Offer, Outcome, Proposal, Reason, Refusal, RoomId, Seat, Step};

use super::decide::{Decision, refuse};
use super::entry::Topic;
use super::{Entry, Now, Room, Seats};

impl Room {
    /// An offer. The computer answers in the same decision, and one keyboard needs no answer but to end.
    pub(super) fn offer(&self, seats: Seats, what: Proposal, step: Option<Step>, now: &Now) -> Decision {
        let (seat, what) = (self.speaker(seats), self.topic(what, step)?);
        if seats == Seats::Both && what != Topic::End {
            return self.agreement(self.movers.last().copied().unwrap_or(seat), what, now);
        }
        // Two requests for a takeback ask for different things. Other offers that cross are an agreement.
        if what != Topic::Takeback && self.is_open(seat.other(), what) {
            return self.agreement(seat.other(), what, now);
        }
        if self.offered.contains(&Offer::new(seat, what.into())) {
            return refuse(Code::AlreadyOffered, "You have made that offer in this position already.");
        }
        let agreement = self.agreement(seat, what, now)?;
        let mut entries = vec![Entry::Offered { seat: seat.into(), what }];
        if self.is_computer(seat.other()) {
            match (what == Topic::End).then(|| agrees_to_end(&self.game, seat.other())) {
                Some(Err(why)) => entries.push(Entry::Declined { seat: seat.other().into(), what, why: Some(why) }),
                _ => entries.extend(agreement),
            }
        }
        Ok(entries)
    }

    /// Agrees to the other seat's offer.
    pub(super) fn accept(&self, seats: Seats, what: Proposal, step: Option<Step>, now: &Now) -> Decision {
        let (asker, what) = self.offer_to(seats, what, step)?;
        self.agreement(asker, what, now)
    }

    /// Turns down the other seat's offer.
    pub(super) fn decline(&self, seats: Seats, what: Proposal, step: Option<Step>) -> Decision {
        let (asker, what) = self.offer_to(seats, what, step)?;
        Ok(vec![Entry::Declined { seat: asker.other().into(), what, why: None }])
    }

    /// The open offer that these seats may answer, and who made it.
    fn offer_to(&self, seats: Seats, what: Proposal, step: Option<Step>) -> Result<(Seat, Topic), Refusal> {
        let asker = if let Seats::One(seat) = seats { seat.other() } else { self.speaker(seats) };
        let what = self.topic(what, step)?;
        if !self.is_open(asker, what) {
            return refuse(Code::NoOffer, "Your opponent has no such offer open, so there is nothing to answer.");
        }
        Ok((asker, what))
    }

    /// Whether this seat's offer awaits an answer.
    fn is_open(&self, asker: Seat, what: Topic) -> bool {
        self.offers.contains(&Offer::new(asker, what.into()))
    }

    /// What an offer or an answer is about, if the game is at a point for it and it is meant for this position.
    fn topic(&self, what: Proposal, step: Option<Step>) -> Result<Topic, Refusal> {
        let Ok(topic) = what.try_into() else {
            return refuse(Code::BadMessage, "This server knows no such offer. Choose end, takeback or rematch.");
        };
        if topic != Topic::Rematch || self.seating.free().is_some() {
            self.mover()?;
        }
        self.require_step(step)?;
        Ok(topic)
    }

    /// What follows once the asker has their way, if they can have it.
    fn agreement(&self, asker: Seat, what: Topic, now: &Now) -> Decision {
        match what {
            Topic::End => Ok(self.end(Outcome::new(self.game.position().leader(), Reason::Agreed), now)),
            Topic::Takeback => self.takeback(asker, now),
            Topic::Rematch => match (self.result, self.next_room) {
                (None, _) => refuse(Code::NotAllowed, "A rematch comes after the game. Finish this one first."),
                (_, Some(next)) => refuse(Code::NotAllowed, &format!("The rematch has begun. Resume room {next}.")),
                _ => Ok(vec![Entry::Rematched { room: RoomId::from_bits(now.chance).bits() }]),
            },
        }
    }

    /// Returns to before the asker's last move. Takebacks stop at the move limit, which keeps the log bounded.
    fn takeback(&self, asker: Seat, now: &Now) -> Decision {
        let Some(keep) = self.movers.iter().rposition(|&mover| mover == asker) else {
            return refuse(Code::NotAllowed, "You have made no move, so there is none to take back.");
        };
        if self.step.0 >= Game::MAX_MOVES as u64 {
            return refuse(Code::NotAllowed, "This game is too long for any more takebacks. Play on.");
        }
        Ok([Entry::TookBack { keep }].into_iter().chain(self.timed_change(Some(asker), now)).collect())
    }
}
