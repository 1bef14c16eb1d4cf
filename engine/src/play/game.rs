//! A game in progress: a position, the moves that led to it, and when it ends.

use std::num::NonZeroU32;

use oddclusters_protocol::{Outcome, Reason, Seat, Square};

use super::setup::Setup;
use crate::games::Kind;
use crate::rules::{Illegal, Move, Position};

/// A legal sequence of moves, from the usual start or from a position of its own.
#[derive(Clone, Debug)]
pub struct Game {
    kind: Kind,
    turns: Option<NonZeroU32>,
    position: Position,
    moves: Vec<Square>,
    /// The position at the start and after every [`CHECKPOINT_INTERVAL`](Self::CHECKPOINT_INTERVAL) moves, so that
    /// going back never replays a long game.
    checkpoints: Vec<Position>,
}

impl PartialEq for Game {
    /// Two games are the same if they have the same rules, limit, moves and start, from which the rest follows.
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.turns, &self.moves) == (other.kind, other.turns, &other.moves)
            && self.own_start() == other.own_start()
    }
}

impl Game {
    /// A game with no turn limit is counted after this many moves, so that every game can be saved and loaded.
    pub const MAX_MOVES: usize = 100_000;
    const CHECKPOINT_INTERVAL: usize = 128;

    /// Starts a game. `turns` is the number of turns that each player gets, if that is limited.
    pub fn new(kind: Kind, turns: Option<NonZeroU32>) -> Self {
        Self { kind, turns, position: kind.start(), moves: Vec::new(), checkpoints: vec![kind.start()] }
    }

    /// Starts a game from a position. The error is a sentence that says why the rules forbid that position.
    pub fn set_up(kind: Kind, turns: Option<NonZeroU32>, setup: &Setup) -> Result<Self, String> {
        let position = setup.position(kind)?;
        Ok(Self { kind, turns, checkpoints: vec![position.clone()], position, moves: Vec::new() })
    }

    /// The position before the first move, unless that is the usual one.
    pub fn own_start(&self) -> Option<Setup> {
        let usual = self.kind.start();
        let start = &self.checkpoints[0];
        let is_usual = start.to_move() == usual.to_move()
            && Seat::BOTH.iter().all(|&seat| start.pieces(seat) == usual.pieces(seat));
        (!is_usual).then(|| Setup::of(start))
    }

    /// Which game this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The number of turns that each player gets, if that is limited.
    pub fn turns(&self) -> Option<NonZeroU32> {
        self.turns
    }

    /// The position after the latest move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Both players' moves, in order.
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// Makes a move for the seat to move. An illegal one changes nothing.
    pub fn play(&mut self, square: Square) -> Result<Move, Illegal> {
        if self.is_at_limit(self.moves.len()) {
            return Err(Illegal::GameOver);
        }
        let mut made = self.position.play(square)?;
        self.moves.push(square);
        made.forces_pass &= !self.is_at_limit(self.moves.len());
        if self.moves.len().is_multiple_of(Self::CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.position.clone());
        }
        Ok(made)
    }

    /// Keeps only the first `moves` moves, and returns the last of those.
    pub fn rewind(&mut self, moves: usize) -> Option<Move> {
        self.moves.truncate(moves);
        let checkpoint = self.moves.len().saturating_sub(1) / Self::CHECKPOINT_INTERVAL;
        self.checkpoints.truncate(checkpoint + 1);
        self.position = self.checkpoints[checkpoint].clone();
        let since = self.moves.split_off(checkpoint * Self::CHECKPOINT_INTERVAL);
        let mut last = None;
        for square in since {
            last = Some(self.play(square).expect("it was legal before"));
        }
        last
    }

    /// The result, if the rules have ended the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_of(&self.position, self.moves.len())
    }

    /// What [`outcome`](Self::outcome) would be after a move, without making it.
    pub fn outcome_after(&self, square: Square) -> Result<Option<Outcome>, Illegal> {
        let mut next = self.position.clone();
        next.play(square)?;
        Ok(self.outcome_of(&next, self.moves.len() + 1))
    }

    /// The result, if the game is over in this position after this many moves. If nobody can move and the turn limit is
    /// also reached, the reason given is that nobody can move.
    fn outcome_of(&self, position: &Position, moves: usize) -> Option<Outcome> {
        let reason = match position.to_move() {
            None if position.empty_count() == 0 => Reason::BoardFull,
            None => Reason::NoMoves,
            Some(_) if self.is_at_limit(moves) => Reason::TurnLimit,
            Some(_) => return None,
        };
        Some(Outcome::new(position.leader(), reason))
    }

    /// How many more moves the limits allow, both players' together.
    pub(crate) fn moves_left(&self) -> u32 {
        let allowed = self.turns.map_or(u32::MAX, |turns| turns.get().saturating_mul(2));
        allowed.min(Self::MAX_MOVES as u32).saturating_sub(self.moves.len() as u32)
    }

    /// Whether this many moves use up both players' turns.
    fn is_at_limit(&self, moves: usize) -> bool {
        moves >= Self::MAX_MOVES || self.turns.is_some_and(|turns| moves / 2 >= turns.get() as usize)
    }
}
