//! The endgame solver of classic Othello, which searches to the end of the game and so plays perfectly.

use oddclusters_protocol::Square;

use super::discs::Discs;
use crate::bitboard::board8;
use crate::search::{Aborted, Entry, NodeBudget, TranspositionTable};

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
        let empties = self.empty().count_ones();
        let table = TranspositionTable::new(nodes.min(1 << (empties + 4).min(63)));
        let mut solver = Solver { budget: NodeBudget::new(nodes, must_stop), table };
        let (score, best) = solver.search_moves(self, empties, (-64, 64), None).ok()?;
        Some(Solution { score, best: best.map(board8::square), nodes: solver.budget.spent() })
    }
}

/// The working memory of one run of the solver.
struct Solver<'a> {
    budget: NodeBudget<'a>,
    table: TranspositionTable,
}

impl Solver<'_> {
    /// With this many empty squares or fewer, sorting moves and storing results cost more than they save.
    const SHALLOW: u32 = 6;
    /// Below every real score: the best so far before any move has been tried.
    const NO_SCORE: i32 = -65;

    /// The mover's score: exact between `alpha` and `beta`, and a bound outside them.
    fn score(&mut self, discs: Discs, empties: u32, alpha: i32, beta: i32) -> Result<i32, Aborted> {
        self.budget.visit()?;
        // The opponent's stable discs cap the score. They are only worth finding if there could be enough.
        if alpha >= 64 - 2 * discs.opposing.count_ones() as i32 {
            let ceiling = 64 - 2 * discs.passed().stable().count_ones() as i32;
            if ceiling <= alpha {
                return Ok(ceiling);
            }
        }
        if empties <= Self::SHALLOW {
            return Ok(self.score_shallow(discs, odd_quadrants(discs.empty()), alpha, beta, false));
        }
        let key = TranspositionTable::hash([discs.own, discs.opposing]);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.cutoff(alpha, beta)) {
            return Ok(score);
        }
        let (score, best) = self.search_moves(discs, empties, (alpha, beta), known.map(|entry| entry.best))?;
        if let Some(best) = best {
            self.table.put(Entry::new(key, empties as u8, best, score, (alpha, beta)));
        }
        Ok(score)
    }

    /// Searches each move, and returns the best score with its move, or with `None` if the mover has no move. It tries
    /// `table_move` first, and then the moves that leave the opponent the least mobility.
    fn search_moves(
        &mut self,
        discs: Discs,
        empties: u32,
        (alpha, beta): (i32, i32),
        table_move: Option<u8>,
    ) -> Result<(i32, Option<u8>), Aborted> {
        let moves = discs.moves();
        if moves == 0 {
            let is_over = discs.passed().moves() == 0;
            let score =
                if is_over { final_score(discs) } else { -self.score(discs.passed(), empties, -beta, -alpha)? };
            return Ok((score, None));
        }
        let mut ranked = [0; 64];
        let ranked = &mut ranked[..moves.count_ones() as usize];
        for (slot, index) in ranked.iter_mut().zip(board8::indices(moves)) {
            self.budget.count();
            let rank = if Some(index) == table_move { 0 } else { 1 + mobility(discs.after(index.into())) };
            *slot = rank << 6 | u16::from(index);
        }
        ranked.sort_unstable();
        let mut best = Self::NO_SCORE;
        let mut best_index = None;
        for index in ranked.iter().map(|ranked| (ranked % 64) as u8) {
            let next = discs.after(index.into());
            let floor = alpha.max(best);
            // Every move but the first gets a null window, and is searched again only if it proves better.
            let ceiling = if best_index.is_none() { beta } else { floor + 1 };
            let mut score = -self.score(next, empties - 1, -ceiling, -floor)?;
            if (ceiling..beta).contains(&score) {
                score = -self.score(next, empties - 1, -beta, -floor)?;
            }
            if score > best {
                best = score;
                best_index = Some(index);
            }
            if best >= beta {
                break;
            }
        }
        Ok((best, best_index))
    }

    /// [`score`](Self::score) for the last few squares, with no sorting and no table. It tries the squares in `odd`,
    /// the quadrants with an odd number of empty squares, first.
    fn score_shallow(&mut self, discs: Discs, odd: u64, alpha: i32, beta: i32, after_pass: bool) -> i32 {
        let empty = discs.empty();
        let mut best = Self::NO_SCORE;
        let possible = empty & board8::grown(discs.opposing);
        for group in [possible & odd, possible & !odd] {
            for index in board8::indices(group) {
                let next = discs.after(index.into());
                if next.own == discs.opposing {
                    continue;
                }
                self.budget.count();
                let rest = next.empty();
                best = best.max(if rest.is_power_of_two() {
                    -score_last_square(next, rest.trailing_zeros())
                } else {
                    -self.score_shallow(next, odd ^ quadrant(index), -beta, -alpha.max(best), false)
                });
                if best >= beta {
                    return best;
                }
            }
        }
        match best {
            Self::NO_SCORE if after_pass => final_score(discs),
            Self::NO_SCORE => -self.score_shallow(discs.passed(), odd, -beta, -alpha, true),
            _ => best,
        }
    }
}

/// The mover's score when only the square at this bit index is empty.
#[inline]
fn score_last_square(discs: Discs, index: u32) -> i32 {
    let lead = 2 * discs.own.count_ones() as i32 - 63;
    match discs.flips(index) {
        0 => match discs.passed().flips(index) {
            0 => lead + lead.signum(),
            lost => lead - 1 - 2 * lost.count_ones() as i32,
        },
        won => lead + 1 + 2 * won.count_ones() as i32,
    }
}

/// The mover's score in a finished game: the lead in discs, with the empty squares given to the winner.
fn final_score(discs: Discs) -> i32 {
    discs.lead() + discs.lead().signum() * discs.empty().count_ones() as i32
}

/// Weighs the mover's legal moves, potential moves and corners, for move ordering. The weights were set by judgement.
fn mobility(discs: Discs) -> u16 {
    let moves = discs.moves();
    let potential = board8::grown(discs.opposing) & discs.empty();
    let corners = |bits: u64| (bits & Discs::CORNERS).count_ones();
    (4 * (moves.count_ones() + corners(moves)) + potential.count_ones() + 2 * corners(!discs.opposing)) as u16
}

/// The quarter of the board that holds this bit index.
fn quadrant(index: u8) -> u64 {
    0x0f0f_0f0f << (index & 0b10_0100)
}

/// The quarters that hold an odd number of these squares, where the mover can expect the last move.
fn odd_quadrants(empty: u64) -> u64 {
    board8::indices(empty).fold(0, |odd, index| odd ^ quadrant(index))
}
