//! Perfect play to the end of classic Othello.

use oddclusters_protocol::Square;

use crate::search::{Entry, Meter, Table};
use crate::{Discs, board8};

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
        let table = Table::new(nodes.min(1 << (empties + 4).min(63)));
        let mut solver = Solver { meter: Meter::new(nodes, must_stop), table };
        let (score, best) = solver.branch(self, empties, (-64, 64), None)?;
        Some(Solution { score, best: best.map(board8::square), nodes: solver.meter.spent() })
    }
}

/// The working memory of one solution. A method returns `None` when the meter has ended it.
struct Solver<'a> {
    meter: Meter<'a>,
    table: Table,
}

impl Solver<'_> {
    /// With this many empty squares or fewer, sorting moves and storing results cost more than they save.
    const SHALLOW: u32 = 6;

    /// The mover's score: exact between `alpha` and `beta`, and a bound outside them.
    fn score(&mut self, discs: Discs, empties: u32, alpha: i32, beta: i32) -> Option<i32> {
        self.meter.visit()?;
        // The opponent's stable discs cap the score. They are only worth finding if there could be enough.
        if alpha >= 64 - 2 * discs.opposing.count_ones() as i32 {
            let ceiling = 64 - 2 * discs.passed().stable().count_ones() as i32;
            if ceiling <= alpha {
                return Some(ceiling);
            }
        }
        if empties <= Self::SHALLOW {
            return Some(self.shallow(discs, odd_quadrants(discs.empty()), alpha, beta, false));
        }
        let key = Table::key([discs.own, discs.opposing]);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.settles(alpha, beta)) {
            return Some(score);
        }
        let (score, best) = self.branch(discs, empties, (alpha, beta), known.map(|entry| entry.best))?;
        if let Some(best) = best {
            self.table.put(Entry::new(key, empties as u8, best, score, (alpha, beta)));
        }
        Some(score)
    }

    /// The score and the move that gives it, trying `favourite` first and then those that leave the fewest replies.
    fn branch(
        &mut self,
        discs: Discs,
        empties: u32,
        (alpha, beta): (i32, i32),
        favourite: Option<u8>,
    ) -> Option<(i32, Option<u8>)> {
        let moves = discs.moves();
        if moves == 0 {
            let is_over = discs.passed().moves() == 0;
            let score = if is_over { result(discs) } else { -self.score(discs.passed(), empties, -beta, -alpha)? };
            return Some((score, None));
        }
        let mut ranked = [0; 64];
        let ranked = &mut ranked[..moves.count_ones() as usize];
        for (slot, index) in ranked.iter_mut().zip(board8::indices(moves)) {
            self.meter.count();
            let rank = if Some(index) == favourite { 0 } else { 1 + freedom(discs.after(index.into())) };
            *slot = rank << 6 | u16::from(index);
        }
        ranked.sort_unstable();
        let (mut best, mut best_index) = (-65, None);
        for index in ranked.iter().map(|ranked| (ranked % 64) as u8) {
            let (next, floor) = (discs.after(index.into()), alpha.max(best));
            let ceiling = if best_index.is_none() { beta } else { floor + 1 };
            let mut score = -self.score(next, empties - 1, -ceiling, -floor)?;
            if (ceiling..beta).contains(&score) {
                score = -self.score(next, empties - 1, -beta, -floor)?;
            }
            if score > best {
                (best, best_index) = (score, Some(index));
            }
            if best >= beta {
                break;
            }
        }
        Some((best, best_index))
    }

    /// [`score`](Self::score) for the last few squares, trying those in `odd` quadrants first.
    fn shallow(&mut self, discs: Discs, odd: u64, alpha: i32, beta: i32, after_pass: bool) -> i32 {
        let (empty, mut best) = (discs.empty(), -65);
        let possible = empty & board8::grown(discs.opposing);
        for group in [possible & odd, possible & !odd] {
            for index in board8::indices(group) {
                let next = discs.after(index.into());
                if next.own == discs.opposing {
                    continue;
                }
                self.meter.count();
                let rest = next.empty();
                best = best.max(if rest.is_power_of_two() {
                    -last(next, rest.trailing_zeros())
                } else {
                    -self.shallow(next, odd ^ quadrant(index), -beta, -alpha.max(best), false)
                });
                if best >= beta {
                    return best;
                }
            }
        }
        match best {
            -65 if after_pass => result(discs),
            -65 => -self.shallow(discs.passed(), odd, -beta, -alpha, true),
            _ => best,
        }
    }
}

/// The mover's score when only the square at this bit index is empty.
#[inline]
fn last(discs: Discs, index: u32) -> i32 {
    let lead = 2 * discs.own.count_ones() as i32 - 63;
    match discs.flips(index) {
        0 => match discs.passed().flips(index) {
            0 => lead + lead.signum(),
            lost => lead - 1 - 2 * lost.count_ones() as i32,
        },
        won => lead + 1 + 2 * won.count_ones() as i32,
    }
}

/// The mover's score in a finished game.
fn result(discs: Discs) -> i32 {
    discs.lead() + discs.lead().signum() * discs.empty().count_ones() as i32
}

/// How much choice the mover has, now and soon. The weights were set by judgement.
fn freedom(discs: Discs) -> u16 {
    let (moves, soon) = (discs.moves(), board8::grown(discs.opposing) & discs.empty());
    let corners = |bits: u64| (bits & Discs::CORNERS).count_ones();
    (4 * (moves.count_ones() + corners(moves)) + soon.count_ones() + 2 * corners(!discs.opposing)) as u16
}

/// The quarter of the board that holds this bit index.
fn quadrant(index: u8) -> u64 {
    0x0f0f_0f0f << (index & 0b10_0100)
}

/// The quarters that hold an odd number of these squares, where the mover can expect the last move.
fn odd_quadrants(empty: u64) -> u64 {
    board8::indices(empty).fold(0, |odd, index| odd ^ quadrant(index))
}
