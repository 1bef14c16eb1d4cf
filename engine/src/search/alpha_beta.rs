//! Iterative deepening over a principal-variation alpha-beta search.

use std::cmp::Reverse;

use super::budget::{Aborted, NodeBudget};
use super::node::Node;
use super::score::Score;
use super::transposition::{Entry, TranspositionTable};

/// A legal move in the position that is being searched.
#[derive(Clone, Copy)]
pub(crate) struct RootMove {
    pub(crate) code: u8,
    /// A random amount that is added to its score, so that games differ.
    pub(crate) noise: i32,
}

/// How far a search looks from a position.
#[derive(Clone, Copy)]
struct Horizon {
    /// How many more moves are searched before a position is evaluated.
    depth: u8,
    /// How many more moves the game's limits allow before it is counted.
    moves_left: u32,
}

impl Horizon {
    /// The horizon one move later.
    fn next(self) -> Self {
        Self { depth: self.depth - 1, moves_left: self.moves_left - 1 }
    }
}

/// The working memory of one search.
pub(super) struct AlphaBeta<'a, 'stop> {
    budget: &'a mut NodeBudget<'stop>,
    table: TranspositionTable,
    /// The history heuristic: for each seat and move, how much that move has caused cutoffs.
    history: [[i32; 256]; 2],
    /// The moves of each position on the current line. Each is its rank, shifted left by a byte, plus its code.
    stack: Vec<i32>,
}

impl<'a, 'stop> AlphaBeta<'a, 'stop> {
    /// The rank of the move that the transposition table suggests. Every other move ranks lower.
    const TOP_RANK: i32 = 1 << 22;

    /// Starts a search, with a transposition table in proportion to its budget.
    pub(super) fn new(budget: &'a mut NodeBudget<'stop>) -> Self {
        Self { table: TranspositionTable::new(budget.limit()), budget, history: [[0; 256]; 2], stack: Vec::new() }
    }

    /// Searches one move deeper at a time, and leaves the best move first in `moves`. It ends at `max_depth`, at a proven
    /// win or loss, or when the budget does.
    pub(super) fn deepen(&mut self, root: &impl Node, moves: &mut [RootMove], max_depth: u8, moves_left: u32) {
        for depth in 1..=useful_depth(root, max_depth, moves_left) {
            let Ok(score) = self.search_root(root, moves, Horizon { depth, moves_left }) else { break };
            // The margin keeps a move's noise from making an evaluation look like a result.
            if score.abs() > Score::MAX_EVALUATION + 500 {
                break;
            }
        }
    }

    /// Searches each root move to one depth, and returns the best score. A better move goes to the front of `moves` at
    /// once, so that even an aborted pass improves the choice.
    fn search_root(&mut self, root: &impl Node, moves: &mut [RootMove], horizon: Horizon) -> Result<i32, Aborted> {
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let RootMove { code, noise } = moves[index];
            let score = noise + self.try_move(root, code, horizon, (best - noise, Score::INFINITE), index == 0)?;
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// Scores a move for its mover. Any move but a position's first is tried with a null window, and is searched in
    /// full only if it proves better than `alpha`.
    fn try_move(
        &mut self,
        node: &impl Node,
        code: u8,
        horizon: Horizon,
        window: (i32, i32),
        is_first: bool,
    ) -> Result<i32, Aborted> {
        let child = node.after(code);
        let (alpha, beta) = window;
        let mut search = |beta: i32| {
            if child.mover() == node.mover() {
                self.score(&child, horizon.next(), alpha, beta)
            } else {
                self.score(&child, horizon.next(), -beta, -alpha).map(|score| -score)
            }
        };
        if !is_first && horizon.depth > 1 {
            let bound = search(alpha + 1)?;
            if bound <= alpha || bound >= beta {
                return Ok(bound);
            }
        }
        search(beta)
    }

    /// The mover's score: exact between `alpha` and `beta`, and a bound outside them.
    #[inline]
    fn score(&mut self, node: &impl Node, horizon: Horizon, alpha: i32, beta: i32) -> Result<i32, Aborted> {
        self.budget.visit()?;
        if horizon.moves_left == 0 || node.is_over() {
            Ok(Score::of_result(node.lead()))
        } else if horizon.depth == 0 {
            Ok(node.evaluate(horizon.moves_left).clamp(-Score::MAX_EVALUATION, Score::MAX_EVALUATION))
        } else {
            self.expand(node, horizon, alpha, beta)
        }
    }

    /// [`score`](Self::score) for a position that is not a leaf: looks it up in the table, or else searches its moves.
    fn expand(&mut self, node: &impl Node, horizon: Horizon, alpha: i32, beta: i32) -> Result<i32, Aborted> {
        let key = TranspositionTable::key(node, horizon.moves_left);
        let known = self.table.get(key);
        if let Some(entry) = known
            && entry.depth >= horizon.depth
            && let Some(score) = entry.cutoff(alpha, beta)
        {
            return Ok(score);
        }
        let base = self.stack.len();
        self.push_moves(node, horizon, known.map(|entry| entry.best))?;
        let mut best = -Score::INFINITE;
        let mut best_code = 0;
        for index in base..self.stack.len() {
            let code = self.stack[index] as u8;
            let score = self.try_move(node, code, horizon, (alpha.max(best), beta), index == base)?;
            if score > best {
                best = score;
                best_code = code;
            }
            if best >= beta {
                let credit = &mut self.history[node.mover()][usize::from(code)];
                *credit = (*credit + i32::from(horizon.depth).pow(2)).min(Self::TOP_RANK - 1);
                break;
            }
        }
        self.stack.truncate(base);
        self.table.put(Entry::new(key, horizon.depth, best_code, best, (alpha, beta)));
        Ok(best)
    }

    /// Pushes a position's moves on the stack, the most promising first. The table's move leads. The rest are ordered
    /// by evaluation, or near the leaves, where that costs too much, by the history heuristic.
    fn push_moves(&mut self, node: &impl Node, horizon: Horizon, table_move: Option<u8>) -> Result<(), Aborted> {
        let base = self.stack.len();
        for code in node.moves() {
            let rank = if Some(code) == table_move {
                Self::TOP_RANK
            } else if horizon.depth >= 3 {
                let child = node.after(code);
                let leaf = Horizon { depth: 0, ..horizon.next() };
                let score = self.score(&child, leaf, -Score::INFINITE, Score::INFINITE)?;
                if child.mover() == node.mover() { score } else { -score }
            } else {
                self.history[node.mover()][usize::from(code)]
            };
            self.stack.push(rank << 8 | i32::from(code));
        }
        self.stack[base..].sort_unstable_by_key(|&ranked| Reverse(ranked));
        Ok(())
    }
}

/// The greatest depth worth searching: `max_depth`, or less if the game must end sooner.
fn useful_depth(root: &impl Node, max_depth: u8, moves_left: u32) -> u8 {
    let until_end = root.max_moves_left().unwrap_or(moves_left).min(moves_left);
    until_end.min(max_depth.into()) as u8
}
