//! What a game supplies so that the computer can play it.

use oddclusters_protocol::{Seat, Square};

/// A position as the search sees it. A move is a byte, in a code of the game's choosing.
pub(crate) trait Node: Copy {
    /// How many nodes the level `expert` may visit for one move. A game whose nodes cost more time gets fewer.
    const EXPERT_NODES: u64;

    /// The square that a move's code stands for.
    fn square(code: u8) -> Square;

    /// The seat whose turn it is. [`lead`](Self::lead) and [`evaluate`](Self::evaluate) take its view, even in a
    /// finished game.
    fn mover(&self) -> Seat;

    /// Whether nobody can move.
    fn is_over(&self) -> bool;

    /// The most moves that the game can still last, if the rules bound that.
    fn max_moves_left(&self) -> Option<u32>;

    /// Every legal move.
    fn moves(&self) -> impl Iterator<Item = u8>;

    /// The position after a legal move, and after any pass that it forces.
    fn after(&self, code: u8) -> Self;

    /// A hash of the pieces.
    fn hash(&self) -> u64;

    /// How many more pieces the mover has.
    fn lead(&self) -> i32;

    /// How well the mover stands, when the game's limits allow `moves_left` more moves. One piece is worth
    /// [`Score::PIECE`](super::Score::PIECE).
    fn evaluate(&self, moves_left: u32) -> i32;

    /// Whether [`solve`](Self::solve) applies, and has a fair chance of finishing in this many nodes.
    fn is_solvable(&self, _moves_left: u32, _nodes: u64) -> bool {
        false
    }

    /// A perfect move from the game's own endgame solver, if that finishes.
    fn solve(&self, _nodes: u64, _must_stop: &dyn Fn() -> bool) -> Option<u8> {
        None
    }
}
