//! The endgame solver of classic Othello, which searches to the end of the game and so plays perfectly.
//!
//! Every search asks only whether the score is above some bound, and the exact score is found by moving that bound
//! (MTD(f)). The solver is compiled once for each set of vector instructions, and the best is chosen at run time.

mod guide;
mod last_squares;
mod ordering;
mod table;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
use oddclusters_protocol::Square;

use self::guide::Guide;
use self::ordering::{RankedMoves, odd_quadrants, quadrant};
use self::table::Table;
use super::discs::Discs;
use crate::bitboard::board8;
use crate::search::{Aborted, Candidate, NodeBudget, Score};
use crate::simd::with_simd;

/// The outcome of perfect play by both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The mover's final lead, with the empty squares given to the winner.
    pub score: i32,
    /// A move that achieves it. `None` if the mover has no move.
    pub best: Option<Square>,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Discs {
    /// Plays the rest of the game perfectly. `None` if that takes over `nodes` nodes, or `must_stop` says to stop.
    pub fn solve(self, nodes: u64, must_stop: &dyn Fn() -> bool) -> Option<Solution> {
        with_simd!(simd => Solver::new(simd, self, nodes, must_stop).guided(self).solve(self).ok())
    }

    /// [`solve`](Self::solve) with no help from the learnt evaluation, so that its weights do not affect the levels
    /// below `master`.
    pub(super) fn solve_unguided(self, nodes: u64, must_stop: &dyn Fn() -> bool) -> Option<Solution> {
        with_simd!(simd => Solver::new(simd, self, nodes, must_stop).solve(self).ok())
    }

    /// Replaces the estimated scores of the wanted moves and of the best one with exact ones, and puts the best first.
    pub(super) fn solve_candidates(
        self,
        candidates: &mut [Candidate],
        must_stop: &dyn Fn() -> bool,
    ) -> Result<(), Aborted> {
        with_simd!(simd => {
            let mut solver = Solver::new(simd, self, u64::MAX, must_stop).guided(self);
            Candidate::score_each(candidates, |candidate, to_beat| solver.score_candidate(self, candidate, to_beat))
        })
    }
}

/// The working memory of one run of the solver.
struct Solver<'a, S> {
    simd: S,
    budget: NodeBudget<'a>,
    table: Table,
    guide: Option<Guide<S>>,
}

impl<'a, S: Simd> Solver<'a, S> {
    /// With this many empty squares or fewer, ranking moves and storing results cost more than they save.
    const SHALLOW: u32 = 6;
    /// From this many empty squares, every move is looked up in the table before any is searched.
    const LOOK_AHEAD: u32 = 12;
    /// Below every real score: the best so far before any move has been tried.
    const NO_SCORE: i32 = -65;

    /// Prepares to solve `root` and the positions that follow it.
    fn new(simd: S, root: Discs, nodes: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        let table = Table::new(nodes.min(1 << (root.empties() + 4).min(63)));
        Self { simd, budget: NodeBudget::new(nodes, must_stop), table, guide: None }
    }

    /// Lets the learnt evaluation advise on `root` and the positions that follow it.
    fn guided(self, root: Discs) -> Self {
        let guide = (root.empties() >= Guide::<S>::FROM_EMPTIES).then(|| Guide::new(self.simd, root));
        Self { guide, ..self }
    }

    /// Finds the exact score, and a move that achieves it.
    fn solve(&mut self, discs: Discs) -> Result<Solution, Aborted> {
        let guess = self.guide.as_mut().filter(|_| discs.moves() != 0).map_or(0, |guide| guide.guess(discs));
        let score = self.score(discs, guess)?;
        let best = match discs.moves() {
            0 => None,
            moves => Some(board8::square(self.test_moves(discs, moves, score - 1, self.table_move(discs))?.1)),
        };
        Ok(Solution { score, best, nodes: self.budget.spent() })
    }

    /// A move's exact score at [`Score::PIECE`] to a disc, or only an upper bound if it is no more than `to_beat`.
    fn score_candidate(&mut self, discs: Discs, candidate: Candidate, to_beat: Option<i32>) -> Result<i32, Aborted> {
        let next = discs.after(candidate.code.into());
        let mut guess = candidate.score / Score::PIECE;
        if let Some(best) = to_beat.map(|score| score / Score::PIECE) {
            let bound = -self.test(next, -best - 1)?;
            if bound <= best {
                return Ok(bound * Score::PIECE);
            }
            guess = guess.max(bound + 2);
        }
        Ok(-self.score(next, -guess)? * Score::PIECE)
    }

    /// The move that the table suggests.
    fn table_move(&self, discs: Discs) -> Option<u8> {
        self.table.get(discs).map(|known| known.best)
    }

    /// The mover's exact score. The nearer `guess` is to it, the fewer tests that takes.
    fn score(&mut self, discs: Discs, guess: i32) -> Result<i32, Aborted> {
        let (mut lower, mut upper) = (-64, 64);
        // Scores are even, so each bound that is tested is odd.
        let mut score = guess & !1;
        while lower < upper {
            let alpha = (score - 1).clamp(lower + 1, upper - 1);
            score = self.test(discs, alpha)?;
            if score > alpha {
                lower = score;
            } else {
                upper = score;
            }
        }
        Ok(lower)
    }

    /// Tests whether the mover's score is above `alpha`. If so, the result is above `alpha` and the score is at least
    /// that. If not, the score is at most the result.
    #[inline(always)]
    fn test(&mut self, discs: Discs, alpha: i32) -> Result<i32, Aborted> {
        if discs.empties() <= Self::SHALLOW {
            Ok(self.test_shallow(discs, odd_quadrants(discs.empty()), alpha))
        } else {
            self.test_deep(discs, alpha)
        }
    }

    /// [`test`](Self::test) with the table, and with the moves ranked.
    fn test_deep(&mut self, discs: Discs, alpha: i32) -> Result<i32, Aborted> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.budget.visit()?;
                if let Some(ceiling) = stability_ceiling(discs, alpha) {
                    return Ok(ceiling);
                }
                let moves = discs.moves_with(self.simd);
                if moves == 0 {
                    let is_over = discs.passed().moves_with(self.simd) == 0;
                    return Ok(if is_over {
                        discs.final_score()
                    } else {
                        -self.test_deep(discs.passed(), -alpha - 1)?
                    });
                }
                let known = self.table.get(discs);
                match known {
                    Some(known) if i32::from(known.lower) > alpha => return Ok(known.lower.into()),
                    Some(known) if i32::from(known.upper) <= alpha => return Ok(known.upper.into()),
                    _ => {}
                }
                let (score, best) = self.test_moves(discs, moves, alpha, known.map(|known| known.best))?;
                self.table.put(discs, alpha, score, best);
                Ok(score)
            },
        )
    }

    /// Tests each of `moves` until one scores above `alpha`, and returns the best result with its move. The move `first`
    /// is tested before the others are even ranked.
    #[inline(always)]
    fn test_moves(&mut self, discs: Discs, moves: u64, alpha: i32, first: Option<u8>) -> Result<(i32, u8), Aborted> {
        if discs.empties() >= Self::LOOK_AHEAD
            && let Some(refutation) = self.known_refutation(discs, moves, alpha)
        {
            return Ok(refutation);
        }
        let mut best = (Self::NO_SCORE, 0);
        let mut others = moves;
        if let Some(index) = first {
            best = (-self.test(discs.after_with(self.simd, index.into()), -alpha - 1)?, index);
            others ^= 1 << index;
            if best.0 > alpha {
                return Ok(best);
            }
        }
        let mut ranked = RankedMoves::new();
        self.rank(discs, others, alpha, &mut ranked);
        while let Some(index) = ranked.pop() {
            let score = -self.test(discs.after_with(self.simd, index.into()), -alpha - 1)?;
            if score > best.0 {
                best = (score, index);
                if score > alpha {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// One of `moves` that the table already shows to score above `alpha`, with that score.
    #[inline(always)]
    fn known_refutation(&self, discs: Discs, moves: u64, alpha: i32) -> Option<(i32, u8)> {
        for index in board8::indices(moves) {
            self.table.prefetch(self.simd, discs.after_with(self.simd, index.into()));
        }
        for index in board8::indices(moves) {
            if let Some(known) = self.table.get(discs.after_with(self.simd, index.into()))
                && -i32::from(known.upper) > alpha
            {
                return Some((-i32::from(known.upper), index));
            }
        }
        None
    }

    /// [`test`](Self::test) for the last few squares, with no ranking and no table. It tries the squares in `odd`, the
    /// quadrants with an odd number of empty squares, first.
    fn test_shallow(&mut self, discs: Discs, odd: u64, alpha: i32) -> i32 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.budget.count();
                let moves = discs.moves_with(self.simd);
                if moves == 0 {
                    let is_over = discs.passed().moves_with(self.simd) == 0;
                    return if is_over {
                        discs.final_score()
                    } else {
                        -self.test_shallow(discs.passed(), odd, -alpha - 1)
                    };
                }
                if let Some(ceiling) = stability_ceiling(discs, alpha) {
                    return ceiling;
                }
                let leaves_three = discs.empties() == 4;
                let mut best = Self::NO_SCORE;
                let mut untried = moves;
                while untried != 0 && best <= alpha {
                    let index = if untried & odd == 0 { untried } else { untried & odd }.trailing_zeros();
                    untried ^= 1 << index;
                    let next = discs.after_with(self.simd, index);
                    best = best.max(if leaves_three {
                        -self.test_three(next, -alpha - 1)
                    } else {
                        -self.test_shallow(next, odd ^ quadrant(index as u8), -alpha - 1)
                    });
                }
                best
            },
        )
    }
}

/// The most that the mover can score given the opponent's stable discs, if that is no more than `alpha`. They are looked
/// for only where there are likely to be enough.
#[inline(always)]
fn stability_ceiling(discs: Discs, alpha: i32) -> Option<i32> {
    if alpha < 64 - 2 * discs.opposing.count_ones() as i32 + 2 * discs.empties() as i32 {
        return None;
    }
    let ceiling = 64 - 2 * discs.passed().stable().count_ones() as i32;
    (ceiling <= alpha).then_some(ceiling)
}
