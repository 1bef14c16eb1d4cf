//! Iterative deepening over a principal-variation alpha-beta search.

use std::cmp::Reverse;

use super::{Entry, Meter, Node, Score, Table};

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) code: u8,
    /// What chance adds to its score.
    pub(super) bias: i32,
}

/// How far a search looks from a position.
#[derive(Clone, Copy)]
struct Reach {
    /// The moves until it estimates.
    depth: u8,
    /// The moves until the game is counted.
    left: u32,
}

impl Reach {
    /// The reach one move later.
    fn next(self) -> Self {
        Self { depth: self.depth - 1, left: self.left - 1 }
    }
}

/// The working memory of one search. A method returns `None` when the meter has ended it.
pub(super) struct AlphaBeta<'a, 'stop> {
    meter: &'a mut Meter<'stop>,
    table: Table,
    /// How often each seat's moves have refuted others.
    history: [[i32; 256]; 2],
    /// The moves of each position on the current line, each in the low byte under its rank.
    stack: Vec<i32>,
}

impl<'a, 'stop> AlphaBeta<'a, 'stop> {
    /// Above the rank of every move but the table's.
    const TOP_RANK: i32 = 1 << 22;

    /// Sizes the table for the meter's budget.
    pub(super) fn new(meter: &'a mut Meter<'stop>) -> Self {
        Self { table: Table::new(meter.budget()), meter, history: [[0; 256]; 2], stack: Vec::new() }
    }

    /// Looks ever further ahead, up to `depth` moves or a known result, and leaves the best candidate first.
    pub(super) fn deepen(&mut self, root: &impl Node, candidates: &mut [Candidate], depth: u8, left: u32) {
        let longest = root.longest().unwrap_or(left).min(left);
        for depth in 1..=longest.min(depth.into()) as u8 {
            let score = self.improve(root, candidates, Reach { depth, left });
            if score.is_none_or(|score| score.abs() > Score::ESTIMATE + 500) {
                break;
            }
        }
    }

    /// One pass over the root. A better candidate moves to the front at once, so that an unfinished pass counts.
    fn improve(&mut self, root: &impl Node, candidates: &mut [Candidate], reach: Reach) -> Option<i32> {
        let mut best = -Score::INFINITE;
        for index in 0..candidates.len() {
            let Candidate { code, bias } = candidates[index];
            let score = bias + self.try_move(root, code, reach, (best - bias, Score::INFINITE), index == 0)?;
            if score > best {
                best = score;
                candidates[..=index].rotate_right(1);
            }
        }
        Some(best)
    }

    /// The score of a move. Any but the first is only proved no better, if that can be done.
    fn try_move(&mut self, node: &impl Node, code: u8, reach: Reach, window: (i32, i32), first: bool) -> Option<i32> {
        let (child, (alpha, beta)) = (node.after(code), window);
        let mut search = |beta: i32| {
            if child.mover() == node.mover() {
                self.score(&child, reach.next(), alpha, beta)
            } else {
                self.score(&child, reach.next(), -beta, -alpha).map(|score| -score)
            }
        };
        if !first && reach.depth > 1 {
            let bound = search(alpha + 1)?;
            if bound <= alpha || bound >= beta {
                return Some(bound);
            }
        }
        search(beta)
    }

    /// The mover's score: exact between `alpha` and `beta`, and a bound outside them.
    #[inline]
    fn score(&mut self, node: &impl Node, reach: Reach, alpha: i32, beta: i32) -> Option<i32> {
        self.meter.visit()?;
        if reach.left == 0 || node.is_over() {
            Some(Score::of_result(node.lead()))
        } else if reach.depth == 0 {
            Some(node.estimate(reach.left).clamp(-Score::ESTIMATE, Score::ESTIMATE))
        } else {
            self.expand(node, reach, alpha, beta)
        }
    }

    /// [`score`](Self::score), for a position whose moves must be tried.
    fn expand(&mut self, node: &impl Node, reach: Reach, alpha: i32, beta: i32) -> Option<i32> {
        // A clear can bring a position back with fewer moves left, and then it is another position.
        let key = Table::key([node.key(), u64::from(reach.left) << 1 | node.mover() as u64]);
        let known = self.table.get(key);
        if let Some(score) = known.filter(|entry| entry.depth >= reach.depth).and_then(|e| e.settles(alpha, beta)) {
            return Some(score);
        }
        let base = self.stack.len();
        self.push_moves(node, reach, known.map(|entry| entry.best))?;
        let (mut best, mut best_code) = (-Score::INFINITE, 0);
        for index in base..self.stack.len() {
            let code = self.stack[index] as u8;
            let score = self.try_move(node, code, reach, (alpha.max(best), beta), index == base)?;
            if score > best {
                (best, best_code) = (score, code);
            }
            if best >= beta {
                let credit = &mut self.history[node.mover()][usize::from(code)];
                *credit = (*credit + i32::from(reach.depth).pow(2)).min(Self::TOP_RANK - 1);
                break;
            }
        }
        self.stack.truncate(base);
        self.table.put(Entry::new(key, reach.depth, best_code, best, (alpha, beta)));
        Some(best)
    }

    /// Stacks the moves, the likeliest first: the table's, then by estimate, or near the leaves by history.
    fn push_moves(&mut self, node: &impl Node, reach: Reach, favourite: Option<u8>) -> Option<()> {
        let base = self.stack.len();
        for code in node.moves() {
            let rank = if Some(code) == favourite {
                Self::TOP_RANK
            } else if reach.depth >= 3 {
                let (child, glance) = (node.after(code), Reach { depth: 0, ..reach.next() });
                let score = self.score(&child, glance, -Score::INFINITE, Score::INFINITE)?;
                if child.mover() == node.mover() { score } else { -score }
            } else {
                self.history[node.mover()][usize::from(code)]
            };
            self.stack.push(rank << 8 | i32::from(code));
        }
        self.stack[base..].sort_unstable_by_key(|&ranked| Reverse(ranked));
        Some(())
    }
}
