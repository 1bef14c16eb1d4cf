//! Turns the separate searches of a game's positions into one account of it, in which only a move's cost changes the value.
//!
//! A later search sees further, so the account is made backward from the end. The value before a move is the value after
//! it, plus what the move cost. An estimated cost that the search may have imagined counts as none.

use oddclusters_protocol::{Grade, Seat, Square, Verdict};

use super::analysis::{MoveValue, to_tenth};
use crate::play::Game;
use crate::search::AnalysisBudget;

/// What one search made of a move that was played, and of the best move in its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    seat: Seat,
    played: MoveValue,
    best: MoveValue,
}

impl Comparison {
    /// Searches the position in which the legal move `square` was played. `None` if `must_stop` says to stop.
    pub(super) fn new(
        game: &Game,
        square: Square,
        budget: AnalysisBudget,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let values = game.move_values(&|legal| legal == square, budget, must_stop)?;
        let played = *values.iter().find(|value| value.square == square)?;
        Some(Self { seat: game.position().to_move()?, played, best: values[0] })
    }

    /// Converts a value of the first seat's into the mover's, or back.
    fn for_mover(&self, value: f64) -> f64 {
        if self.seat == Seat::First { value } else { -value }
    }

    /// What the move cost, given that later play shows the value after it to be `after`. Zero if an estimated cost is
    /// within `error`.
    fn cost(&self, after: f64, is_exact: bool, error: f64) -> f64 {
        let at_the_time = self.for_mover(self.best.value - self.played.value);
        let in_hindsight = to_tenth(self.for_mover(self.best.value - after));
        if is_exact {
            return in_hindsight;
        }
        // Hindsight may only show that the search had misjudged the whole position, so it never blames a move by itself.
        if at_the_time >= error / 4.0 && in_hindsight >= error { in_hindsight } else { 0.0 }
    }
}

/// The verdict on each move of a game. `error` is by how many pieces an estimated cost may well be wrong.
pub(super) fn verdicts(comparisons: &[Comparison], error: f64) -> Vec<Verdict> {
    let Some(last) = comparisons.last() else { return Vec::new() };
    let mut value = last.played.value;
    let mut is_exact = last.played.is_exact;
    let mut verdicts = Vec::with_capacity(comparisons.len());
    for (index, comparison) in comparisons.iter().enumerate().rev() {
        is_exact &= comparison.best.is_exact;
        let mut verdict = Verdict::new(index as u32 + 1, comparison.seat, comparison.played.square, value);
        verdict.exact = is_exact;
        verdict.cost = comparison.cost(value, is_exact, error);
        if verdict.cost > 0.0 {
            let after = comparison.for_mover(value);
            let before = after + verdict.cost;
            verdict.better = Some(comparison.best.square);
            verdict.grade =
                Some(if is_exact { exact_grade(before, after) } else { likely_grade(before, after, error) });
            value = to_tenth(comparison.for_mover(before));
        }
        verdicts.push(verdict);
    }
    verdicts.reverse();
    verdicts
}

/// Grades a move that took the mover's exact lead from `before` down to `after`.
fn exact_grade(before: f64, after: f64) -> Grade {
    if before > 0.0 && after < 0.0 {
        Grade::Blunder
    } else if before == 0.0 || after == 0.0 {
        Grade::Mistake
    } else {
        Grade::Inaccuracy
    }
}

/// Grades a move that took the mover's estimated lead from `before` down to `after`, by how much of a win it gave away.
/// A lead of twice the `error` counts as about three quarters of a win.
fn likely_grade(before: f64, after: f64, error: f64) -> Grade {
    let share_of_win = |lead: f64| 1.0 / (1.0 + (-lead / (2.0 * error)).exp());
    match share_of_win(before) - share_of_win(after) {
        0.45.. => Grade::Blunder,
        0.2.. => Grade::Mistake,
        _ => Grade::Inaccuracy,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value, cost and grade of each move, from the search's values for the played and the best move. The seats take
    /// turns, and the error is 2.
    fn account(searches: &[(f64, f64)], is_exact: bool) -> Vec<(f64, f64, Option<Grade>)> {
        let at = |column, value| MoveValue { square: Square::new(0, column), value, is_exact };
        let compare = |(&(played, best), &seat)| Comparison { seat, played: at(0, played), best: at(1, best) };
        let comparisons: Vec<_> = searches.iter().zip(Seat::BOTH.iter().cycle()).map(compare).collect();
        verdicts(&comparisons, 2.0).iter().map(|verdict| (verdict.value, verdict.cost, verdict.grade)).collect()
    }

    #[test]
    fn a_search_that_changes_its_mind_blames_nobody_and_its_last_word_counts() {
        assert_eq!(account(&[(5.0, 5.0), (-3.0, -3.0), (-8.0, -8.0)], false), [(-8.0, 0.0, None); 3]);
    }

    #[test]
    fn a_cost_within_the_error_is_reported_only_if_it_is_exact() {
        assert_eq!(account(&[(3.0, 4.0)], false), [(3.0, 0.0, None)]);
        assert_eq!(account(&[(3.0, 4.0)], true), [(3.0, 1.0, Some(Grade::Inaccuracy))]);
    }

    #[test]
    fn hindsight_clears_a_move_that_only_looked_bad() {
        assert_eq!(account(&[(-6.0, 1.0), (2.0, 2.0)], false), [(2.0, 0.0, None); 2]);
    }

    #[test]
    fn a_grade_follows_the_result_and_not_the_cost() {
        let grade = |before, after, is_exact| account(&[(after, before)], is_exact)[0].2.unwrap();
        for is_exact in [true, false] {
            assert_eq!(grade(40.0, 20.0, is_exact), Grade::Inaccuracy);
            assert_eq!(grade(-20.0, -40.0, is_exact), Grade::Inaccuracy);
            assert_eq!(grade(6.0, 0.0, is_exact), Grade::Mistake);
            assert_eq!(grade(0.0, -6.0, is_exact), Grade::Mistake);
            assert_eq!(grade(6.0, -6.0, is_exact), Grade::Blunder);
        }
        assert_eq!([true, false].map(|is_exact| grade(1.0, -1.0, is_exact)), [Grade::Blunder, Grade::Inaccuracy]);
    }
}
