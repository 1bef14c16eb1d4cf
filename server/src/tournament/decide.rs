//! Decides whether a command is allowed, and which entries record it. Nothing here changes the tournament.

use oddclusters_protocol::{Code, Refusal, SetResult};

use super::entry::{GivenResult, StoredEnding};
use super::{Board, Entry, Pairing, Tournament};
use crate::room::{Account, PlayerId};

/// Something that a player asks of a tournament. Each is safe to repeat.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Enters this player, who has this rating at the tournament's game.
    Enter(Account, i32),
    Withdraw(Account),
    /// Has a player sit out a round that has not begun, or takes that back.
    Excuse {
        player: Account,
        round: u32,
        is_excused: bool,
    },
    /// Starts the round with this number.
    StartRound(u32),
    SetResult(Board, SetResult),
    End,
}

/// The facts from outside a tournament that its decisions depend on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    /// The time of the decision, in milliseconds since 1970.
    pub(crate) at: i64,
    /// A fresh random number, from which a round's room IDs are made.
    pub(crate) random: u64,
    /// The entrants whose accounts are banned or deleted. They are withdrawn before a round is paired.
    pub(crate) departed: Vec<PlayerId>,
}

/// The entries to store for a command, which may be none, or why it is refused.
pub(super) type Decision = Result<Vec<Entry>, Refusal>;

impl Tournament {
    /// How long a log may grow by entering, excusing and setting results. Games, rounds and its end always fit.
    const MAX_ROWS: u64 = 100_000;

    /// Turns what the player `by` asks into the entries that record it, or refuses it. Nothing may be [`due`](Self::due).
    pub(crate) fn decide(&self, by: PlayerId, command: &Command, context: &Context) -> Decision {
        let is_own = matches!(
            command,
            Command::Enter(player, _) | Command::Withdraw(player) | Command::Excuse { player, .. } if player.id == by
        );
        if !is_own && by != self.organiser() {
            return refuse(
                Code::NotAllowed,
                &format!("Only the organiser, {}, can do that.", self.terms.organiser.name),
            );
        }
        match command {
            Command::Enter(player, rating) => self.enter(by, player, *rating),
            Command::Withdraw(player) => self.withdraw(by, player),
            Command::Excuse { player, round, is_excused } => self.excuse(by, player, *round, *is_excused),
            Command::StartRound(number) => self.start_round(*number, context),
            Command::SetResult(board, result) => self.set_result(*board, result),
            Command::End if self.ending.is_some() => Ok(Vec::new()),
            Command::End => {
                self.pairings().try_for_each(|(_, pairing)| self.allow_stopping(pairing))?;
                Ok(vec![Entry::Ended(StoredEnding::Organiser)])
            }
        }
    }

    /// Records the organiser's result for a pairing. Later rounds stay as they were paired.
    fn set_result(&self, board: Board, result: &SetResult) -> Decision {
        let Some(pairing) = self.pairing(board) else {
            return refuse(Code::BadMessage, &format!("Round {} has no board {}.", board.round, board.number));
        };
        let halves = match result.points.map(|points| points.halves()) {
            halves @ ([2, 0] | [1, 1] | [0, 2] | [0, 0]) => halves.map(|halves| halves as u8),
            _ => return refuse(Code::BadMessage, "A result is 1-0, a half each, 0-1, or 0-0 if neither came."),
        };
        let given = GivenResult { halves, score: result.score };
        if pairing.set == Some(given) {
            return Ok(Vec::new());
        }
        self.allow_stopping(pairing)?;
        self.allow_growth()?;
        Ok(vec![Entry::Set(board, given)])
    }

    /// Refuses to stop the organiser's own rated game, which would spare them a loss.
    fn allow_stopping(&self, pairing: &Pairing) -> Result<(), Refusal> {
        let is_own = pairing.players.iter().any(|&entrant| self.entrants[entrant].account.id == self.organiser());
        if is_own && self.terms.games.rated && pairing.played.is_none() {
            return refuse(Code::NotNow, "That would stop your own rated game. Finish it, or resign, first.");
        }
        Ok(())
    }

    /// Refuses a change to a tournament that is over.
    pub(super) fn require_unfinished(&self) -> Result<(), Refusal> {
        self.ending.map_or(Ok(()), |ending| refuse(Code::NotNow, ending.explanation()))
    }

    /// Refuses a change that the tournament can do without, once its log is too long.
    pub(super) fn allow_growth(&self) -> Result<(), Refusal> {
        if self.seq >= Self::MAX_ROWS {
            return refuse(Code::NotNow, &format!("This tournament has had {} changes, which is the limit.", self.seq));
        }
        Ok(())
    }
}

impl StoredEnding {
    /// Tells somebody who asks for a change why the tournament takes none.
    fn explanation(self) -> &'static str {
        match self {
            Self::Completed => "This tournament is over: its last round has been played.",
            Self::Organiser => "This tournament is over: its organiser has ended it.",
            Self::NoPairing => {
                "This tournament is over: any further round would repeat a game or a bye, or give somebody one seat too often."
            }
            Self::TooFewPlayers => "This tournament is over: fewer than two players remain.",
            Self::Idle => "This tournament is over: nothing happened in it for 90 days.",
        }
    }
}

/// A refusal as an `Err` of any type, for an early return.
pub(super) fn refuse<T>(code: Code, message: &str) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}
