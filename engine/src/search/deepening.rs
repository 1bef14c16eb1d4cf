//! Iterative deepening of the selective search, with aspiration windows.

use std::cell::RefCell;

use fearless_simd::Simd;
use oddclusters_protocol::Square;

use super::alpha_beta::RootMove;
use super::budget::Aborted;
use super::learnt::{Learnt, Tracked};
use super::score::Score;
use super::selective::Selective;
use super::transposition::TranspositionTable;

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
    pub(crate) fn deepen<N: Learnt>(&mut self, root: &Tracked<N>, moves: &mut [RootMove], max_depth: u8) -> Estimate {
        let until_end = root.until_end();
        let reaches_end = until_end <= max_depth.into();
        let mut estimate = Estimate { best: N::square(moves[0].code), score: 0, depth: 0, is_exact: false };
        for depth in 1..=until_end.min(max_depth.into()) as u8 {
            if reaches_end
                && u32::from(depth) == until_end / 3 + 1
                && let Some((code, lead)) = self.ask_solver(root)
            {
                let depth = until_end as u8;
                return Estimate { best: N::square(code), score: lead * Score::PIECE, depth, is_exact: true };
            }
            let Ok(score) = self.aspire(root, moves, depth, (depth > 2).then_some(estimate.score)) else { break };
            estimate = Estimate { score, depth, ..estimate };
        }
        if u32::from(estimate.depth) == until_end
            && let Ok(score) = self.aspire(root, moves, Self::EXACT, Some(estimate.score))
        {
            estimate = Estimate { score, is_exact: true, ..estimate };
        }
        Estimate { best: N::square(moves[0].code), ..estimate }
    }

    /// A perfect move and its final lead, if the game has a solver that finishes within the budget.
    fn ask_solver<N: Learnt>(&mut self, root: &Tracked<N>) -> Option<(u8, i32)> {
        let nodes = self.budget.limit().saturating_sub(self.budget.spent());
        if !root.node.is_solvable(root.moves_left, nodes) {
            return None;
        }
        // The solver has a table of its own, and the two together would pass the cap on a search's memory.
        self.table = TranspositionTable::new(0);
        let budget = RefCell::new(&mut self.budget);
        root.node.solution(nodes, &|| budget.borrow_mut().must_stop())
    }

    /// Searches to one depth, and returns the best move's score. It starts with a narrow window around the `expected`
    /// score, and widens whichever side the score falls beyond.
    fn aspire<N: Learnt>(
        &mut self,
        root: &Tracked<N>,
        moves: &mut [RootMove],
        depth: u8,
        expected: Option<i32>,
    ) -> Result<i32, Aborted> {
        let mut width = N::SELECTIVITY.margin / 2;
        let full = (-Score::INFINITE, Score::INFINITE);
        let (mut alpha, mut beta) = expected.map_or(full, |score| (score - width, score + width));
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
            let mut search = |beta| Ok(noise + self.score_move(root, code, depth, (floor - noise, beta - noise))?);
            let is_probed = index > 0 && depth > 1;
            let mut score = search(if is_probed { floor + 1 } else { beta })?;
            if is_probed && score > floor && score < beta {
                score = search(beta)?;
            }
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
