//! Scores several moves of one position, where a search for a move to play needs a score only for the best.

use std::cmp::Reverse;

use fearless_simd::Simd;
use oddclusters_protocol::Square;

use super::budget::{Aborted, NodeBudget};
use super::learnt::{Learnt, Tracked};
use super::score::Score;
use super::selective::Selective;

/// How much work the analysis of one position may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnalysisBudget {
    /// About how many nodes the search visits. It may take a few times as many to finish a pass, or to reach the end.
    pub nodes: u64,
    /// In a game that has a solver, the most empty squares at which that is used instead, however long it takes.
    pub solver_empties: u32,
}

/// A move, and the mover's final lead after it, at [`Score::PIECE`] to a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveScore {
    pub(crate) square: Square,
    pub(crate) score: i32,
    pub(crate) is_exact: bool,
}

/// A legal move in the position that is being analysed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) code: u8,
    /// Whether its score must be found even if another move is better.
    pub(crate) is_wanted: bool,
    /// The mover's final lead, at [`Score::PIECE`] to a piece. Unless the move is wanted or the best, only an upper bound.
    pub(crate) score: i32,
}

impl Candidate {
    /// Scores every move with `score`, the wanted ones first, and then puts the best first. `score` is given a move, and
    /// the score that it has to beat if it is not wanted. A move that does not beat that needs only an upper bound.
    pub(crate) fn score_each(
        candidates: &mut [Self],
        mut score: impl FnMut(Self, Option<i32>) -> Result<i32, Aborted>,
    ) -> Result<(), Aborted> {
        candidates.sort_by_key(|candidate| !candidate.is_wanted);
        let mut best = None;
        for candidate in candidates.iter_mut() {
            candidate.score = score(*candidate, best.filter(|_| !candidate.is_wanted))?;
            best = best.max(Some(candidate.score));
        }
        // The sort is stable, so a move that has only a bound stays behind the one that set that bound.
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        Ok(())
    }
}

/// Scores the best move of an unfinished position, which comes first, and each legal move that `is_wanted`. It fails only
/// if `must_stop` says to stop.
pub(super) fn score_moves<N: Learnt>(
    simd: impl Simd,
    root: &Tracked<N>,
    is_wanted: &dyn Fn(Square) -> bool,
    budget: AnalysisBudget,
    must_stop: &dyn Fn() -> bool,
) -> Result<Vec<MoveScore>, Aborted> {
    let candidate = |code| Candidate { code, is_wanted: is_wanted(N::square(code)), score: 0 };
    let mut candidates: Vec<_> = root.node.moves().map(candidate).collect();
    let to_solve = root.node.empties_to_solve(root.moves_left).filter(|&empties| empties <= budget.solver_empties);
    // The solver wants only a first guess at each score, which should cost much less than its own work.
    let nodes = to_solve.map_or(budget.nodes, |empties| budget.nodes.min(1 << empties.saturating_sub(4).min(32)));
    // Even the smallest limit lets every move be evaluated once.
    let limit = nodes.saturating_mul(4).max(256);
    let mut search = Selective::new(simd, N::WEIGHTS, NodeBudget::new(limit, must_stop), nodes);
    let mut is_exact = search.deepen_candidates(root, &mut candidates, nodes);
    if search.budget.was_stopped() {
        return Err(Aborted);
    }
    drop(search);
    if to_solve.is_some() && !is_exact {
        root.node.solve_candidates(&mut candidates, must_stop)?;
        is_exact = true;
    }
    let kept = candidates.iter().enumerate().filter(|(place, candidate)| *place == 0 || candidate.is_wanted);
    let scores = kept.map(|(_, &Candidate { code, score, .. })| MoveScore {
        square: N::square(code),
        score,
        is_exact: is_exact || root.after(simd, code).is_finished(),
    });
    Ok(scores.collect())
}

impl<S: Simd> Selective<'_, S> {
    /// Scores the wanted moves and the best one, a move deeper at a time, until about `nodes` are spent. The best ends up
    /// first. Returns whether the scores are exact.
    fn deepen_candidates<N: Learnt>(&mut self, root: &Tracked<N>, candidates: &mut [Candidate], nodes: u64) -> bool {
        /// From this few moves short of the end, an exact result is worth going over the budget for.
        const NEARLY_THERE: u32 = 3;
        const MAX_DEPTH: u8 = 60;
        for depth in 1..=MAX_DEPTH {
            let short_of_end = root.until_end().saturating_sub(depth.into());
            let is_spent = depth > 1 && self.budget.spent() > nodes / 2;
            if is_spent && short_of_end > NEARLY_THERE {
                break;
            }
            let depth = if is_spent || short_of_end == 0 { Self::EXACT } else { depth };
            let mut scored = candidates.to_vec();
            let score = |candidate, to_beat| self.score_candidate(root, candidate, to_beat, depth);
            if Candidate::score_each(&mut scored, score).is_err() {
                break;
            }
            candidates.copy_from_slice(&scored);
            if depth == Self::EXACT {
                return true;
            }
        }
        false
    }

    /// Scores a move to one depth. It first tries a cheap window: a null one at the score `to_beat`, or else a narrow one
    /// around the move's last score.
    fn score_candidate<N: Learnt>(
        &mut self,
        root: &Tracked<N>,
        Candidate { code, score: last, .. }: Candidate,
        to_beat: Option<i32>,
        depth: u8,
    ) -> Result<i32, Aborted> {
        let width = N::SELECTIVITY.margin;
        let (alpha, beta) = to_beat.map_or((last - width, last + width), |best| (best, best + 1));
        let score = self.score_move(root, code, depth, (alpha, beta))?;
        if depth == 1 || (score < beta && (score > alpha || to_beat.is_some())) {
            Ok(score)
        } else {
            self.score_move(root, code, depth, (to_beat.unwrap_or(-Score::INFINITE), Score::INFINITE))
        }
    }
}
