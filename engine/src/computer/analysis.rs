//! What the moves of one position are worth.

use oddclusters_protocol::{Level, Seat, Square, SquareValue, Values};

use crate::games::Kind;
use crate::play::Game;
use crate::search::{AnalysisBudget, Score};

/// What comes of a move, if both sides play their best after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValue {
    /// The move.
    pub square: Square,
    /// The first seat's final lead, in pieces, to the nearest tenth.
    pub value: f64,
    /// Whether that is the lead under perfect play, and not an estimate.
    pub is_exact: bool,
}

impl AnalysisBudget {
    /// What a level allows for each position of a review. At the two highest, that is about a twentieth of what `master`
    /// spends on a move.
    pub fn of(level: Level, kind: Kind) -> Self {
        let (divisor, solver_empties) = match level {
            Level::Master | Level::Expert => (20, 22),
            Level::Hard => (200, 19),
            _ => (2000, 16),
        };
        Self { nodes: kind.start().estimator().master_nodes() / divisor, solver_empties }
    }

    /// The budgets with which the study board values a position, one after another. The first takes a few milliseconds. The
    /// second has the nodes of a review, and the last solves whatever a review does.
    pub fn for_study(level: Level, kind: Kind) -> [Self; 3] {
        let Self { nodes, solver_empties } = Self::of(level, kind);
        [
            Self { nodes: nodes / 50, solver_empties: solver_empties.min(12) },
            Self { nodes, solver_empties: solver_empties.min(18) },
            Self { nodes: nodes * 5, solver_empties },
        ]
    }
}

impl Game {
    /// Values the best move of the present position, which comes first, and each legal move that `is_wanted`. The rest follow
    /// from better to worse. A finished game has none.
    ///
    /// The values depend on nothing but the arguments. `None` if `must_stop` says to stop.
    pub fn move_values(
        &self,
        is_wanted: &dyn Fn(Square) -> bool,
        budget: AnalysisBudget,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Vec<MoveValue>> {
        if self.outcome().is_some() {
            return Some(Vec::new());
        }
        let side = if self.position().to_move() == Some(Seat::First) { 1 } else { -1 };
        let scores = self.position().estimator().score_moves(is_wanted, budget, self.moves_left(), must_stop)?;
        let values = scores.iter().map(|scored| MoveValue {
            square: scored.square,
            value: to_tenth(f64::from(side * scored.score) / f64::from(Score::PIECE)),
            is_exact: scored.is_exact,
        });
        Some(values.collect())
    }

    /// Values the present position and all its legal moves, and finds the best line. `None` if `must_stop` says to stop.
    pub fn values(&self, budget: AnalysisBudget, must_stop: &dyn Fn() -> bool) -> Option<Values> {
        const LINE_MOVES: usize = 10;
        let moves = self.move_values(&|_| true, budget, must_stop)?;
        let mut values = Values::default();
        let Some(best) = moves.first() else {
            values.value = self.final_lead().into();
            values.exact = true;
            return Some(values);
        };
        values.value = best.value;
        // A move that ends the game is exact by itself, but an estimated one may yet be better.
        values.exact = moves.iter().all(|value| value.is_exact);
        values.moves = moves.iter().map(|it| SquareValue::new(it.square, it.value, it.is_exact)).collect();
        // The line of an exact value must reach that value. Any other shares one budget among its moves.
        let nodes = if values.exact { budget.nodes } else { budget.nodes / LINE_MOVES as u64 };
        values.best_line = self.best_line(best.square, LINE_MOVES, AnalysisBudget { nodes, ..budget }, must_stop)?;
        Some(values)
    }

    /// The first seat's lead in a finished game, as a search counts it. When nobody can move in classic Othello, the winner
    /// also gets the empty squares.
    fn final_lead(&self) -> i32 {
        let position = self.position();
        let [first, second] = position.score().map(i32::from);
        let has_bonus = self.kind() == Kind::CLASSIC && position.to_move().is_none();
        let bonus = if has_bonus { i32::from(position.empty_count()) } else { 0 };
        first - second + (first - second).signum() * bonus
    }

    /// The best play that follows a legal move, which comes first in it: up to `most_moves` in all, each found by a search
    /// of its own. `None` if `must_stop` says to stop.
    pub fn best_line(
        &self,
        first: Square,
        most_moves: usize,
        budget: AnalysisBudget,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Vec<Square>> {
        let mut game = self.clone();
        let mut next = Some(first);
        let mut line = Vec::new();
        while let Some(square) = next {
            game.play(square).ok()?;
            line.push(square);
            if line.len() >= most_moves {
                break;
            }
            next = game.move_values(&|_| false, budget, must_stop)?.first().map(|best| best.square);
        }
        Some(line)
    }
}

/// Rounds to the nearest tenth. The result is never a negative zero, which would be written with its sign.
pub(super) fn to_tenth(pieces: f64) -> f64 {
    (pieces * 10.0).round() / 10.0 + 0.0
}
