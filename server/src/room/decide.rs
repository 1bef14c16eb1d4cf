//! Whether a command is allowed, and which entries it earns. Nothing here changes the room.

use oddclusters_engine::agrees_to_end;
use oddclusters_protocol::{Code, Name, Offer, Outcome, Proposal, Reason, Refusal, Seat, Square, Status, Step};

use super::entry::Topic;
use super::{Entry, Key, Room, Seats};

/// Something asked of a room.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Seats the key's holder, unless they have a seat already.
    Join { name: Option<Name>, key: Key },
    /// Checks that the key opens a seat.
    Resume { key: Key },
    /// Acts for whoever holds these seats.
    Act(Seats, Action),
}

/// What a player does in a game.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Move { step: Step, square: Square },
    Resign,
    Offer { what: Proposal, step: Option<Step> },
    Accept { what: Proposal, step: Option<Step> },
    Decline { what: Proposal, step: Option<Step> },
}

/// The entries that a command earns, which may be none, or why it is refused.
type Decision = Result<Vec<Entry>, Refusal>;

impl Room {
    /// Judges a command against the room as it stands.
    pub(crate) fn decide(&self, command: &Command) -> Decision {
        match command {
            Command::Join { key, .. } | Command::Resume { key } if self.seats_of(key) != Seats::None => Ok(Vec::new()),
            Command::Join { name, key } => self.join(name.as_ref(), key),
            Command::Resume { .. } => {
                refuse(Code::BadToken, "That token opens no seat in this room. Join it, or watch it.")
            }
            Command::Act(seats, action) => self.act(*seats, action),
        }
    }

    /// Gives a newcomer the free seat.
    fn join(&self, name: Option<&Name>, key: &Key) -> Decision {
        match self.seating.free() {
            None => refuse(Code::RoomFull, "Both seats in this room are taken. You can still watch."),
            Some(_) if self.result.is_some() => refuse(Code::GameOver, "This game is over. You can still watch."),
            Some(seat) => Ok(vec![Entry::seated(seat, name, key)]),
        }
    }

    /// Finds who speaks. At one keyboard that is the seat to move, and the other seat answers offers.
    fn act(&self, seats: Seats, action: &Action) -> Decision {
        if seats == Seats::None {
            return refuse(Code::NotSeated, "You are watching. Only a seated player can do that.");
        }
        let mover = self.mover()?;
        let (asker, answerer) = if let Seats::One(seat) = seats { (seat, seat) } else { (mover, mover.other()) };
        match *action {
            Action::Move { step, square } => {
                self.require_step(Some(step))?;
                if asker != mover {
                    return refuse(Code::NotYourTurn, "It is not your turn. Wait for your opponent's move.");
                }
                self.place(square)
            }
            Action::Resign => Ok(vec![Entry::ended(Outcome::new(Some(asker.other()), Reason::Resigned))]),
            Action::Offer { what, step } => self.offer(asker, self.topic(what, step)?),
            Action::Accept { what, step } => Ok(self.agreement(self.open_offer(answerer, self.topic(what, step)?)?)),
            Action::Decline { what, step } => {
                let what = self.open_offer(answerer, self.topic(what, step)?)?;
                Ok(vec![Entry::Declined { seat: answerer.into(), what, why: None }])
            }
        }
    }

    /// The seat to move, in a game that is being played.
    fn mover(&self) -> Result<Seat, Refusal> {
        match (self.status(), self.game.position().to_move()) {
            (Status::Playing, Some(seat)) => Ok(seat),
            (Status::Waiting, _) => refuse(Code::NotStarted, "The game has not started. Wait for an opponent to join."),
            _ => refuse(Code::GameOver, "The game is over. Start a new one."),
        }
    }

    /// Refuses a message that was meant for another position.
    fn require_step(&self, step: Option<Step>) -> Result<(), Refusal> {
        if step.is_some_and(|step| step != self.step) {
            return refuse(Code::Stale, "The position changed before that arrived. Look at the board again.");
        }
        Ok(())
    }

    /// A move, and with it the result if it ends the game.
    fn place(&self, square: Square) -> Decision {
        let outcome = self.game.outcome_after(square).map_err(|illegal| illegal.refusal(self.game.kind(), square))?;
        Ok([Entry::Moved(square.row, square.column)].into_iter().chain(outcome.map(Entry::ended)).collect())
    }

    /// What an offer or an answer is about, if it is meant for this position.
    fn topic(&self, what: Proposal, step: Option<Step>) -> Result<Topic, Refusal> {
        self.require_step(step)?;
        what.try_into().or_else(|_| refuse(Code::BadMessage, "This server knows no such offer. `what` may be end."))
    }

    /// An offer. Two that cross are an agreement, and the computer answers in the same decision.
    fn offer(&self, seat: Seat, what: Topic) -> Decision {
        if self.open_offer(seat, what).is_ok() {
            return Ok(self.agreement(what));
        }
        if self.offered.contains(&Offer::new(seat, what.into())) {
            return refuse(
                Code::AlreadyOffered,
                "You have made that offer already. You can again after the next move.",
            );
        }
        let mut entries = vec![Entry::Offered { seat: seat.into(), what }];
        if self.seating.level(seat.other()).is_some() {
            match agrees_to_end(&self.game, seat.other()) {
                Ok(()) => entries.extend(self.agreement(what)),
                Err(why) => entries.push(Entry::Declined { seat: seat.other().into(), what, why: Some(why) }),
            }
        }
        Ok(entries)
    }

    /// Checks that the other seat has this offer open.
    fn open_offer(&self, answerer: Seat, what: Topic) -> Result<Topic, Refusal> {
        if !self.offers.contains(&Offer::new(answerer.other(), what.into())) {
            return refuse(Code::NoOffer, "Your opponent has no such offer open, so there is nothing to answer.");
        }
        Ok(what)
    }

    /// What follows once both players want the same thing.
    fn agreement(&self, what: Topic) -> Vec<Entry> {
        match what {
            Topic::End => vec![Entry::ended(Outcome::new(self.game.position().leader(), Reason::Agreed))],
        }
    }
}

/// A refusal, as the failure of any step of a decision.
fn refuse<T>(code: Code, message: &str) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}
