//! Decides whether a command is allowed, and which entries record it. Nothing here changes the room.

use oddclusters_protocol::{
    ActionId, ChatText, Code, HandoffCode, Name, Outcome, Proposal, Reason, Refusal, Seat, Square, Status, Step,
};

use super::{Account, Context, DoneActions, Entrant, Entry, Room, Seats, SecretHash};

/// Something asked of a room.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Gives somebody a seat. One who has a seat already just returns to it.
    Enter(Entrant, JoinMethod),
    /// Passes the seats that a signed-in player's token opens to their account.
    Adopt(Entrant),
    /// Declines a challenge to this player, or withdraws their own room while it waits.
    CallOff(Account),
    /// Ends the game for a player who will never be back: it is called off, aborted or resigned.
    Quit(Account),
    /// Ends a tournament's game with no result, because its organiser has set one or has ended the tournament.
    Stop,
    /// Acts for whoever holds these seats, unless their action with this ID has been carried out already.
    Act(Seats, Action, Option<ActionId>),
}

/// How somebody asks for a seat.
#[derive(Clone, Debug)]
pub(crate) enum JoinMethod {
    Join(Option<Name>),
    /// By quick pairing.
    Pair(Option<Name>),
    /// With the hash of a code from another device.
    Redeem(SecretHash),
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
    Withdraw(Proposal),
    /// Ends a pause without the other player.
    StartClocks,
    /// Names the person in this seat, or in the only seat of the socket.
    SetName(Name, Option<Seat>),
    Chat(ChatText),
    /// Makes this code open the seat.
    Handoff(HandoffCode),
}

/// The entries to store for a command, which may be none, or why it is refused.
pub(super) type Decision = Result<Vec<Entry>, Refusal>;

impl Room {
    /// Turns a command into the entries that record it, or refuses it. Nothing may be [`due`](Self::due).
    pub(crate) fn decide(&self, command: &Command, context: &Context) -> Decision {
        match command {
            Command::Enter(entrant, _) if self.seats_of(entrant) != Seats::None => Ok(Vec::new()),
            Command::Enter(entrant, JoinMethod::Join(name)) => self.join(name.as_ref(), entrant),
            Command::Enter(entrant, JoinMethod::Pair(name)) => self.pair(name.as_ref(), entrant, context),
            Command::Enter(entrant, JoinMethod::Redeem(code)) => self.redeem(code, &entrant.key, context),
            Command::Enter(entrant, JoinMethod::Resume) if entrant.account().is_none() && self.has_accounts() => {
                refuse(Code::BadToken, "That token opens no seat in this room. If a seat is yours, sign in.")
            }
            Command::Enter(_, JoinMethod::Resume) => {
                refuse(Code::BadToken, "That token opens no seat in this room. You can still watch.")
            }
            Command::Adopt(entrant) => self.adopt(entrant),
            Command::CallOff(account) => self.call_off(account, context),
            Command::Stop => self.stop(context),
            Command::Quit(_) if self.result.is_some() => Ok(Vec::new()),
            Command::Quit(account) => match self.seating.held_by(account) {
                _ if self.status() == Status::Waiting => self.call_off(account, context),
                Seats::None => Ok(Vec::new()),
                seats => self.act(seats, if self.is_abortable() { &Action::Abort } else { &Action::Resign }, context),
            },
            Command::Act(Seats::None, ..) => {
                refuse(Code::NotSeated, "You are watching. Only a seated player can do that.")
            }
            Command::Act(seats, _, Some(id)) if self.done_actions.contains(*seats, id) => Ok(Vec::new()),
            Command::Act(seats, action, id) => {
                let mut entries = self.act(*seats, action, context)?;
                if let Some(id) = id
                    && !entries.is_empty()
                {
                    entries.extend(DoneActions::entry(*seats, id));
                }
                Ok(entries)
            }
        }
    }

    /// Judges what a seated player does.
    fn act(&self, seats: Seats, action: &Action, context: &Context) -> Decision {
        let seat = self.acting_seat(seats);
        match *action {
            Action::Move { step, square } => self.place(seat, step, square, None, context),
            Action::Reply { step, square, thought_ms } => self.place(seat, step, square, Some(thought_ms), context),
            Action::Hint { step } => self.allow_hint(seats, step),
            Action::Resign => {
                self.mover()?;
                Ok(self.end(Outcome::new(Some(seat.other()), Reason::Resigned), context))
            }
            Action::Abort if self.is_abortable() => Ok(self.end(Outcome::new(None, Reason::Aborted), context)),
            Action::Abort => {
                self.mover()?;
                self.forbid_in_tournament("abort, but you can resign")?;
                refuse(Code::NotAllowed, "Both players have moved. You can resign.")
            }
            Action::Claim => self.claim(seat, context),
            Action::Offer { what, step } => self.offer(seats, what, step, context),
            Action::Accept { what, step } => self.accept(seats, what, step, context),
            Action::Decline { what, step } => self.decline(seats, what, step),
            Action::Withdraw(what) => self.withdraw(seats, what),
            Action::StartClocks => self.start_clocks(context),
            Action::SetName(ref name, named) => self.set_name(seats, named, name),
            Action::Chat(ref text) => {
                self.chat.allow(seat, context)?;
                Ok(vec![Entry::Said { seat: seat.into(), text: text.as_str().to_owned(), at: context.at }])
            }
            Action::Handoff(code) => self.issue_handoff(seats, &SecretHash::of_code(code), context),
        }
    }

    /// The seat that a socket's action counts for. At one keyboard, that is the seat to move.
    pub(super) fn acting_seat(&self, seats: Seats) -> Seat {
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

    /// The entries that stop the clocks and record the result.
    pub(super) fn end(&self, outcome: Outcome, context: &Context) -> Vec<Entry> {
        self.timed_change(None, context).into_iter().chain([Entry::ended(outcome)]).collect()
    }

    /// The entries of a move: the move itself, the clocks after it, and the result if it ends the game.
    fn place(&self, seat: Seat, step: Step, square: Square, thought_ms: Option<i64>, context: &Context) -> Decision {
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
            entries.extend(self.timed_move(mover, next, thought_ms, context));
        }
        entries.extend(outcome.map(Entry::ended));
        Ok(entries)
    }
}

/// A refusal as an `Err` of any type, for an early return.
pub(super) fn refuse<T>(code: Code, message: &str) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}
