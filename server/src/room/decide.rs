//! Whether a command is allowed, and which entries it earns. Nothing here changes the room.

use oddclusters_protocol::{
    ChatText, Code, HandoffCode, Name, Outcome, Proposal, Reason, Refusal, Seat, Square, Status, Step,
};

use super::{Entry, Key, Now, Room, Seats};

/// Something asked of a room.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Lets the key's holder in. One who has a seat already just returns to it.
    Enter(Key, Way),
    /// Acts for whoever holds these seats.
    Act(Seats, Action),
}

/// How somebody comes by a seat.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    Join(Option<Name>),
    /// By quick pairing.
    Pair(Option<Name>),
    /// With the hash of a code from another device.
    Redeem(Key),
    Resume,
}

/// What a player does in a game.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Move {
        step: Step,
        square: Square,
    },
    /// The computer's move, which costs its clock no more than the time that it thought.
    Reply {
        step: Step,
        square: Square,
        thought_ms: i64,
    },
    Hint {
        step: Option<Step>,
    },
    Resign,
    Abort,
    Claim,
    Offer {
        what: Proposal,
        step: Option<Step>,
    },
    Accept {
        what: Proposal,
        step: Option<Step>,
    },
    Decline {
        what: Proposal,
        step: Option<Step>,
    },
    Chat(ChatText),
    /// Makes this code open the seat.
    Handoff(HandoffCode),
}

/// The entries that a command earns, which may be none, or why it is refused.
pub(super) type Decision = Result<Vec<Entry>, Refusal>;

impl Room {
    /// Judges a command against a room in which nothing is [`due`](Self::due).
    pub(crate) fn decide(&self, command: &Command, now: &Now) -> Decision {
        match command {
            Command::Enter(key, _) if self.seats_of(key) != Seats::None => Ok(Vec::new()),
            Command::Enter(key, Way::Join(name)) => self.join(name.as_ref(), key),
            Command::Enter(key, Way::Pair(name)) => self.pair(name.as_ref(), key, now),
            Command::Enter(key, Way::Redeem(code)) => self.redeem(code, key, now),
            Command::Enter(_, Way::Resume) => {
                refuse(Code::BadToken, "That token opens no seat in this room. You can still watch.")
            }
            Command::Act(Seats::None, _) => {
                refuse(Code::NotSeated, "You are watching. Only a seated player can do that.")
            }
            Command::Act(seats, action) => self.act(*seats, action, now),
        }
    }

    /// Judges what a seated player does.
    fn act(&self, seats: Seats, action: &Action, now: &Now) -> Decision {
        let seat = self.speaker(seats);
        match *action {
            Action::Move { step, square } => self.place(seat, step, square, None, now),
            Action::Reply { step, square, thought_ms } => self.place(seat, step, square, Some(thought_ms), now),
            Action::Hint { step } => self.allow_hint(seats, step),
            Action::Resign => self.mover().map(|_| self.end(Outcome::new(Some(seat.other()), Reason::Resigned), now)),
            Action::Abort if self.is_abortable() => Ok(self.end(Outcome::new(None, Reason::Aborted), now)),
            Action::Abort => self.mover().and(refuse(Code::NotAllowed, "Both players have moved. You can resign.")),
            Action::Claim => self.claim(seat, now),
            Action::Offer { what, step } => self.offer(seats, what, step, now),
            Action::Accept { what, step } => self.accept(seats, what, step, now),
            Action::Decline { what, step } => self.decline(seats, what, step),
            Action::Chat(ref text) => {
                self.chat.allow(seat, now)?;
                Ok(vec![Entry::Said { seat: seat.into(), text: text.as_str().to_owned(), at: now.at }])
            }
            Action::Handoff(code) => self.invite(seats, &Key::of_code(code), now),
        }
    }

    /// The seat that a socket speaks for. At one keyboard, that is the seat to move.
    pub(super) fn speaker(&self, seats: Seats) -> Seat {
        if let Seats::One(seat) = seats { seat } else { self.game.position().to_move().unwrap_or(Seat::First) }
    }

    /// The seat to move, or the refusal for a game that is not being played.
    pub(super) fn mover(&self) -> Result<Seat, Refusal> {
        match self.to_move() {
            Some(seat) => Ok(seat),
            None if self.status() == Status::Waiting => {
                refuse(Code::NotStarted, "The game has not started. Wait for an opponent to join.")
            }
            None => refuse(Code::GameOver, "The game is over. Start a new one."),
        }
    }

    /// Refuses a message that was meant for another position.
    pub(super) fn require_step(&self, step: Option<Step>) -> Result<(), Refusal> {
        if step.is_some_and(|step| step != self.step) {
            return refuse(Code::Stale, "The position changed before that arrived. Look at the board again.");
        }
        Ok(())
    }

    /// Stops the clocks, and records the result.
    pub(super) fn end(&self, outcome: Outcome, now: &Now) -> Vec<Entry> {
        self.timed_change(None, now).into_iter().chain([Entry::ended(outcome)]).collect()
    }

    /// A move, and with it the clocks, and the result if it ends the game.
    fn place(&self, seat: Seat, step: Step, square: Square, thought_ms: Option<i64>, now: &Now) -> Decision {
        let mover = self.mover()?;
        self.require_step(Some(step))?;
        if seat != mover {
            return refuse(Code::NotYourTurn, "It is not your turn. Wait for your opponent's move.");
        }
        let outcome = self.game.outcome_after(square).map_err(|illegal| illegal.refusal(self.game.kind(), square))?;
        let mut entries = vec![Entry::Moved(square.row, square.column)];
        if self.clock.is_some() {
            let mut after = self.game.position().clone();
            let next = after.play(square).ok().and(after.to_move()).filter(|_| outcome.is_none());
            entries.extend(self.timed_move(mover, next, thought_ms, now));
        }
        entries.extend(outcome.map(Entry::ended));
        Ok(entries)
    }

    /// The win, once the other player of a timed game has been gone for long enough.
    fn claim(&self, seat: Seat, now: &Now) -> Decision {
        self.mover()?;
        match self.claimable_at(now).filter(|&(gone, _)| gone != seat) {
            Some((_, at)) if now.at >= at => Ok(self.end(Outcome::new(Some(seat), Reason::Abandoned), now)),
            Some((_, at)) => {
                let seconds = (at - now.at).cast_unsigned().div_ceil(1000);
                refuse(Code::NotAllowed, &format!("Your opponent has {seconds} s more to come back. Claim it then."))
            }
            None if self.clock.is_none() => refuse(Code::NotAllowed, "A game with no clock waits. Resume it later."),
            None if self.is_abortable() => refuse(Code::NotAllowed, "The clocks have not started. You can abort."),
            None => refuse(Code::NotAllowed, "Your opponent is connected, so there is nothing to claim."),
        }
    }
}

/// A refusal, as the failure of any step of a decision.
pub(super) fn refuse<T>(code: Code, message: &str) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}
