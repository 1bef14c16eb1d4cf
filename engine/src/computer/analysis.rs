//! Judges the moves of a game, one at a time.

use oddclusters_protocol::{Seat, Verdict};

use crate::play::Game;
use crate::search::Score;

impl Game {
    /// A verdict on each move that follows the first `from`. Each is computed when the iterator reaches it.
    ///
    /// Each search has a fixed budget of nodes and no randomness, so a verdict is the same every time unless
    /// `must_stop` cuts it short.
    pub fn verdicts(&self, from: usize, must_stop: &dyn Fn() -> bool) -> impl Iterator<Item = Verdict> {
        let mut game = self.clone();
        game.rewind(from);
        self.moves().iter().skip(from).filter_map(move |&square| {
            let comparison = game.position().compare_with_best(square, game.moves_left(), must_stop);
            let ideal = Score::tenths_of_pieces(comparison.best_score);
            let actual = Score::tenths_of_pieces(comparison.played_score);
            let seat = game.play(square).ok()?.seat;
            let value = if seat == Seat::First { actual } else { -actual };
            let mut verdict = Verdict::new(game.moves().len() as u32, seat, square, f64::from(value) / 10.0);
            if ideal > actual {
                verdict.better = Some(comparison.best);
                verdict.cost = f64::from(ideal - actual) / 10.0;
            }
            Some(verdict)
        })
    }
}
