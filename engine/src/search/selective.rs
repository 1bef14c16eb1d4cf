//! The selective search: alpha-beta over a learnt evaluation, which spends little on moves that look hopeless.
//!
//! Its scores are final leads, at [`Score::PIECE`] to a piece, with no bonus for winning.

use std::cmp::Reverse;

use fearless_simd::Simd;

use super::budget::{Aborted, NodeBudget};
use super::learnt::{Learnt, Tracked};
use super::score::Score;
use super::transposition::{Entry, TranspositionTable};
use crate::learnt::Weights;

/// The working memory of a selective search. It may be kept from one position of a game to another.
pub(crate) struct Selective<'a, S> {
    pub(super) simd: S,
    pub(crate) budget: NodeBudget<'a>,
    weights: Weights<'a>,
    table: TranspositionTable,
    /// For each seat, the two moves that have most recently refuted another at the last move of a line.
    killers: [[u8; 2]; 2],
    /// The moves of each position on the current line. Each is its value, shifted left by a byte, plus its code.
    stack: Vec<i32>,
}

/// The best of the moves that have been tried in a position.
#[derive(Clone, Copy)]
struct Best {
    score: i32,
    code: u8,
}

impl<'a, S: Simd> Selective<'a, S> {
    /// The depth that searches to the end of the game and prunes nothing that could matter, so that its score is exact.
    pub(crate) const EXACT: u8 = u8::MAX;

    /// Starts a search whose transposition table suits about `table_nodes` nodes.
    pub(crate) fn new(simd: S, weights: Weights<'a>, budget: NodeBudget<'a>, table_nodes: u64) -> Self {
        Self {
            simd,
            budget,
            weights,
            table: TranspositionTable::new(table_nodes),
            killers: [[0; 2]; 2],
            stack: Vec::new(),
        }
    }

    /// Scores a legal move for its mover, looking `depth` moves ahead, this one included. The score is accurate between
    /// `alpha` and `beta`, and a bound outside them.
    pub(crate) fn score_move<N: Learnt>(
        &mut self,
        position: &Tracked<N>,
        code: u8,
        depth: u8,
        window: (i32, i32),
    ) -> Result<i32, Aborted> {
        self.try_root_move(position, code, depth, window, 0)
    }

    /// [`try_move`](Self::try_move) from outside the search. It first drops whatever an aborted search left on the stack.
    pub(super) fn try_root_move<N: Learnt>(
        &mut self,
        root: &Tracked<N>,
        code: u8,
        depth: u8,
        window: (i32, i32),
        tried: usize,
    ) -> Result<i32, Aborted> {
        self.stack.clear();
        self.simd.vectorize(
            #[inline(always)]
            || self.try_move(root, code, depth, window, tried),
        )
    }

    /// The depth that is left after one move.
    #[inline(always)]
    fn below(depth: u8) -> u8 {
        if depth == Self::EXACT { depth } else { depth - 1 }
    }

    /// Searches a position that a move has led to. The window and the score are those of the parent's mover.
    #[inline(always)]
    fn score_child<N: Learnt>(
        &mut self,
        parent: &Tracked<N>,
        child: &Tracked<N>,
        depth: u8,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Aborted> {
        let has_passed = child.node.mover() == parent.node.mover();
        let window = if has_passed { (alpha, beta) } else { (-beta, -alpha) };
        let score = self.score(child, depth, window)?;
        Ok(if has_passed { score } else { -score })
    }

    /// The mover's score, looking `depth` moves ahead.
    fn score<N: Learnt>(&mut self, position: &Tracked<N>, depth: u8, window: (i32, i32)) -> Result<i32, Aborted> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.budget.visit()?;
                if depth == 0 || position.is_finished() {
                    Ok(position.value(self.simd, self.weights))
                } else if depth == 1 || position.moves_left == 1 {
                    Ok(self.score_last_move(position, window.1))
                } else {
                    self.expand(position, depth, window)
                }
            },
        )
    }

    /// What the evaluation makes of a move, for its mover.
    #[inline(always)]
    pub(super) fn value_move<N: Learnt>(&mut self, position: &Tracked<N>, code: u8) -> i32 {
        self.budget.count();
        let child = position.after(self.simd, code);
        let value = child.value(self.simd, self.weights);
        if child.node.mover() == position.node.mover() { value } else { -value }
    }

    /// The best value of any move, or the first that reaches `beta`. Sorting would cost more than it saved here, so the
    /// killer moves go first and the rest in any order.
    #[inline(always)]
    fn score_last_move<N: Learnt>(&mut self, position: &Tracked<N>, beta: i32) -> i32 {
        let mover = position.node.mover();
        let killers = self.killers[mover];
        let mut codes = [0; 256];
        let mut count = 0;
        let mut promoted = 0;
        for code in position.node.moves() {
            codes[count] = code;
            if code == killers[0] || code == killers[1] {
                codes.swap(promoted, count);
                promoted += 1;
            }
            count += 1;
        }
        if promoted == 2 && codes[1] == killers[0] {
            codes.swap(0, 1);
        }
        let mut best = -Score::INFINITE;
        for &code in &codes[..count] {
            best = best.max(self.value_move(position, code));
            if best >= beta {
                if code != killers[0] {
                    self.killers[mover] = [code, killers[0]];
                }
                break;
            }
        }
        best
    }

    /// [`score`](Self::score) for a position at least two moves from the leaves. The table or a shallow search may settle
    /// it. If not, its moves are searched.
    #[inline(always)]
    fn expand<N: Learnt>(&mut self, position: &Tracked<N>, depth: u8, window: (i32, i32)) -> Result<i32, Aborted> {
        let (alpha, beta) = window;
        let key = TranspositionTable::key(&position.node, position.moves_left);
        let known = self.table.get(key);
        if let Some(entry) = known
            && entry.depth >= depth
            && let Some(score) = entry.cutoff(alpha, beta)
        {
            return Ok(score);
        }
        if beta == alpha + 1
            && depth != Self::EXACT
            && let Some(bound) = self.probable_bound(position, depth, window)?
        {
            return Ok(bound);
        }
        // A shallow search may have found a move since the first look.
        let table_move = known.or_else(|| self.table.get(key)).map(|entry| entry.best);
        let mut best = Best { score: -Score::INFINITE, code: 0 };
        if let Some(code) = table_move {
            best = Best {
                score: self.score_child(position, &position.after(self.simd, code), Self::below(depth), window)?,
                code,
            };
        }
        if best.score < beta {
            best = self.search_other_moves(position, depth, window, table_move, best)?;
        }
        self.table.put(Entry::new(key, depth, best.code, best.score, window));
        Ok(best.score)
    }

    /// ProbCut: if a shallow search lands far outside a null window, the deep one would almost surely land on the same
    /// side. Returns that side's bound. The shallow search is tried only if the evaluation leans that way.
    #[inline(always)]
    fn probable_bound<N: Learnt>(
        &mut self,
        position: &Tracked<N>,
        depth: u8,
        (alpha, beta): (i32, i32),
    ) -> Result<Option<i32>, Aborted> {
        let shallow = depth / 4 * 2 + depth % 2;
        let margin = Self::margin::<N>(depth - shallow);
        let value = self.score(position, 0, (alpha, beta))?;
        let (high, low) = (beta + margin, alpha - margin);
        if shallow == 0 {
            return Ok(if value >= high { Some(beta) } else { (value <= low).then_some(alpha) });
        }
        if value >= beta && self.score(position, shallow, (high - 1, high))? >= high {
            return Ok(Some(beta));
        }
        if value <= alpha && self.score(position, shallow, (low, low + 1))? <= low {
            return Ok(Some(alpha));
        }
        Ok(None)
    }

    /// By how much a score is unlikely to change when the search goes this many moves deeper.
    #[inline(always)]
    fn margin<N: Learnt>(deeper: u8) -> i32 {
        N::SELECTIVITY.margin + N::SELECTIVITY.margin_per_move * i32::from(deeper)
    }

    /// Searches every move but the table's, whose result is `best`, in the order of their values. Near the leaves,
    /// it leaves out those whose values are far below the window.
    #[inline(always)]
    fn search_other_moves<N: Learnt>(
        &mut self,
        position: &Tracked<N>,
        depth: u8,
        (alpha, beta): (i32, i32),
        table_move: Option<u8>,
        mut best: Best,
    ) -> Result<Best, Aborted> {
        let base = self.stack.len();
        for code in position.node.moves() {
            if Some(code) != table_move {
                let value = self.value_move(position, code);
                self.stack.push(value << 8 | i32::from(code));
            }
        }
        self.stack[base..].sort_unstable_by_key(|&ranked| Reverse(ranked));
        for index in base..self.stack.len() {
            let value = self.stack[index] >> 8;
            let code = self.stack[index] as u8;
            let tried = index - base + usize::from(table_move.is_some());
            let floor = alpha.max(best.score);
            if tried > 0 && depth <= 3 && value + Self::margin::<N>(depth - 1) <= floor {
                // The moves that are left out may be better than those tried, though hardly better than `alpha`.
                best.score = floor;
                break;
            }
            let score = self.try_move(position, code, depth, (floor, beta), tried)?;
            if score > best.score {
                best = Best { score, code };
            }
            if score >= beta {
                break;
            }
        }
        self.stack.truncate(base);
        Ok(best)
    }

    /// Scores a move after `tried` others. Any but the first gets a null window, and at first perhaps less depth. It is
    /// searched in full only if it proves better than `alpha`.
    #[inline(always)]
    fn try_move<N: Learnt>(
        &mut self,
        position: &Tracked<N>,
        code: u8,
        depth: u8,
        (alpha, beta): (i32, i32),
        tried: usize,
    ) -> Result<i32, Aborted> {
        let child = position.after(self.simd, code);
        let below = Self::below(depth);
        let reduction = Self::reduction::<N>(depth, tried);
        if reduction > 0 {
            let bound = self.score_child(position, &child, below - reduction, (alpha, alpha + 1))?;
            if bound <= alpha {
                return Ok(bound);
            }
        }
        if tried > 0 {
            let bound = self.score_child(position, &child, below, (alpha, alpha + 1))?;
            if bound <= alpha || bound >= beta {
                return Ok(bound);
            }
        }
        self.score_child(position, &child, below, (alpha, beta))
    }

    /// Late-move reductions: how many moves less deeply a move is searched at first, after `tried` others. At most it
    /// leaves a depth of 0.
    #[inline(always)]
    fn reduction<N: Learnt>(depth: u8, tried: usize) -> u8 {
        match tried / N::SELECTIVITY.unreduced_moves {
            lateness if lateness == 0 || depth == Self::EXACT => 0,
            lateness => (1 + lateness.ilog2() as u8).min(depth - 1),
        }
    }
}
