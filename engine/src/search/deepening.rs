//! Iterative deepening of the selective search, with aspiration windows.

use std::cmp::Reverse;

use fearless_simd::Simd;
use oddclusters_protocol::Square;

use super::alpha_beta::RootMove;
use super::budget::Aborted;
use super::learnt::{Learnt, Tracked};
use super::score::Score;
use super::selective::Selective;

/// What a selective search made of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The move that it prefers.
    pub best: Square,
    /// The mover's final lead, at [`Score::PIECE`] to a piece.
    pub(crate) score: i32,
    /// How many moves ahead its last whole pass looked.
    pub depth: u8,
    /// Whether the lead is that of perfect play.
    pub is_exact: bool,
}

impl Estimate {
    /// The mover's final lead, in pieces.
    pub fn lead(&self) -> f32 {
        self.score as f32 / Score::PIECE as f32
    }
}

impl<S: Simd> Selective<'_, S> {
    /// Searches an unfinished position one move deeper at a time, until `max_depth`, an exact result, or the end of the
    /// budget. `moves` are its legal moves, and the best ends up first.
    ///
    /// It starts no pass once half of the budget is spent, since that pass would seldom get as far as a second move.
    pub(super) fn deepen<N: Learnt>(&mut self, root: &Tracked<N>, moves: &mut [RootMove], max_depth: u8) -> Estimate {
        let until_end = root.until_end();
        let score = self.sort_by_value(root, moves);
        let mut estimate = Estimate { best: N::square(moves[0].code), score, depth: 1, is_exact: until_end == 1 };
        for depth in 2..=until_end.min(max_depth.into()) as u8 {
            if self.budget.spent() > self.budget.limit() / 2 {
                break;
            }
            let Ok(score) = self.aspire(root, moves, depth, estimate.score) else { break };
            estimate = Estimate { score, depth, ..estimate };
        }
        if !estimate.is_exact
            && u32::from(estimate.depth) == until_end
            && let Ok(score) = self.aspire(root, moves, Self::EXACT, estimate.score)
        {
            estimate = Estimate { score, is_exact: true, ..estimate };
        }
        Estimate { best: N::square(moves[0].code), ..estimate }
    }

    /// The first pass, which nothing can abort: sorts the moves by their values with noise, and returns the best's value.
    fn sort_by_value<N: Learnt>(&mut self, root: &Tracked<N>, moves: &mut [RootMove]) -> i32 {
        let mut valued = Vec::with_capacity(moves.len());
        self.simd.vectorize(
            #[inline(always)]
            || {
                for &root_move in moves.iter() {
                    valued.push((self.value_move(root, root_move.code), root_move));
                }
            },
        );
        valued.sort_by_key(|&(value, root_move)| Reverse(value + root_move.noise));
        for (slot, &(_, root_move)) in moves.iter_mut().zip(&valued) {
            *slot = root_move;
        }
        valued[0].0
    }

    /// Searches to one depth, and returns the best move's score. It starts with a narrow window around the `expected`
    /// score, and widens whichever side the score falls beyond.
    fn aspire<N: Learnt>(
        &mut self,
        root: &Tracked<N>,
        moves: &mut [RootMove],
        depth: u8,
        expected: i32,
    ) -> Result<i32, Aborted> {
        let mut width = N::SELECTIVITY.margin / 2;
        let mut alpha = expected - width;
        let mut beta = expected + width;
        loop {
            let score = self.search_root(root, moves, depth, (alpha, beta))?;
            width *= 2;
            if score <= alpha {
                alpha = (score - width).max(-Score::INFINITE);
            } else if score >= beta {
                beta = (score + width).min(Score::INFINITE);
            } else {
                return Ok(score - moves[0].noise);
            }
        }
    }

    /// Searches each root move within a window, and returns the best score with its noise. A move that proves better goes
    /// to the front of `moves` at once, so that even an aborted pass improves the choice.
    fn search_root<N: Learnt>(
        &mut self,
        root: &Tracked<N>,
        moves: &mut [RootMove],
        depth: u8,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Aborted> {
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let RootMove { code, noise } = moves[index];
            let floor = alpha.max(best);
            let score = noise + self.try_root_move(root, code, depth, (floor - noise, beta - noise), index)?;
            if score > floor {
                moves[..=index].rotate_right(1);
            }
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
