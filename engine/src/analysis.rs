//! Judges the moves of a game, one at a time.

use oddclusters_protocol::{Seat, Verdict};

use crate::Game;
use crate::search::{Appraisal, Score};

impl Game {
    /// A verdict on each move that follows the first `from`, computed as it is asked for.
    ///
    /// Each has a fixed budget of nodes and no chance in it, so a verdict repeats unless `must_stop` cuts it short.
    pub fn verdicts(&self, from: usize, must_stop: &dyn Fn() -> bool) -> impl Iterator<Item = Verdict> {
        let mut game = self.clone();
        game.rewind(from);
        self.moves().iter().skip(from).filter_map(move |&square| {
            let Appraisal { best, scores } = game.position().appraise(square, game.moves_left(), must_stop);
            let [ideal, actual] = scores.map(Score::tenths_of_pieces);
            let seat = game.play(square).ok()?.seat;
            let value = if seat == Seat::First { actual } else { -actual };
            let mut verdict = Verdict::new(game.moves().len() as u32, seat, square, f64::from(value) / 10.0);
            if ideal > actual {
                (verdict.better, verdict.cost) = (Some(best), f64::from(ideal - actual) / 10.0);
            }
            Some(verdict)
        })
    }
}
