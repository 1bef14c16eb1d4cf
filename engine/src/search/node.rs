//! What a game supplies so that the computer can play it.

use oddclusters_protocol::{Seat, Square};

/// The scale of scores. A score is the mover's, and fits in an `i16`.
pub(crate) struct Score;

impl Score {
    /// The worth of one piece that will still be there at the end.
    pub(crate) const PIECE: i32 = 32;
    /// No estimate is further from zero than this, and every win and loss is.
    pub(super) const ESTIMATE: i32 = 15_000;
    /// Beyond every score.
    pub(super) const INFINITE: i32 = 30_000;

    /// The score of a finished game.
    pub(super) fn of_result(lead: i32) -> i32 {
        lead.signum() * (Self::ESTIMATE + 1000) + lead * Self::PIECE
    }
}

/// A position as the search sees it. A move is a byte, in a code of the game's choosing.
pub(crate) trait Node: Copy {
    /// The budget of `expert`, which makes up for what one of this game's nodes costs.
    const EXPERT_NODES: u64;

    /// The square of a move.
    fn square(code: u8) -> Square;

    /// The seat whose view [`lead`](Self::lead) and [`estimate`](Self::estimate) take, even at the end.
    fn mover(&self) -> Seat;

    /// Whether nobody can move.
    fn is_over(&self) -> bool;

    /// The most moves that the game can still last, if the rules bound that.
    fn longest(&self) -> Option<u32>;

    /// Every legal move.
    fn moves(&self) -> impl Iterator<Item = u8>;

    /// The position after a legal move, and after any pass that it forces.
    fn after(&self, code: u8) -> Self;

    /// A hash of the pieces.
    fn key(&self) -> u64;

    /// How many more pieces the mover has.
    fn lead(&self) -> i32;

    /// How well the mover stands, on the scale of [`Score::PIECE`], when the limit is `left` moves away.
    fn estimate(&self, left: u32) -> i32;

    /// Whether [`solve`](Self::solve) applies, and has a fair chance of finishing in this many nodes.
    fn is_solvable(&self, _left: u32, _nodes: u64) -> bool {
        false
    }

    /// A perfect move from the game's own endgame solver, if that finishes.
    fn solve(&self, _nodes: u64, _must_stop: &dyn Fn() -> bool) -> Option<u8> {
        None
    }
}
