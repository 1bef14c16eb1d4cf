//! Random openings that favour neither side, so that games differ from their first move.

use rand::Rng;

use super::player::random_move;
use crate::games::Kind;
use crate::play::{Game, Record, Setup};
use crate::search::AnalysisBudget;

impl Game {
    /// How many moves a random opening has.
    const OPENING_MOVES: usize = 8;
    /// The largest final lead, in pieces, that either seat may expect after a balanced opening.
    const BALANCED_LEAD: f64 = 2.0;

    /// Draws random moves from the usual start, again and again until a search finds the position after them balanced.
    /// `None` if `must_stop` says to stop.
    pub fn balanced_opening(kind: Kind, rng: &mut impl Rng, must_stop: &dyn Fn() -> bool) -> Option<Self> {
        // A glance throws out most openings, so that only one or two get the longer search.
        const DIVISORS: [u64; 2] = [5000, 50];
        let master_nodes = kind.start().estimator().master_nodes();
        'drawing: while !must_stop() {
            let mut game = Self::new(kind, None);
            for _ in 0..Self::OPENING_MOVES {
                let Some(square) = random_move(game.position(), rng) else { continue 'drawing };
                game.play(square).ok()?;
            }
            for divisor in DIVISORS {
                let budget = AnalysisBudget { nodes: master_nodes / divisor, solver_empties: 0 };
                let best = game.move_values(&|_| false, budget, must_stop)?;
                if best.first().is_none_or(|best| best.value.abs() > Self::BALANCED_LEAD) {
                    continue 'drawing;
                }
            }
            return Some(game);
        }
        None
    }
}

impl Record {
    /// A game with no moves, which starts where an opening ends. The opening's moves are only its `Opening` tag, so that no
    /// player can take them back or is blamed for them.
    pub fn after_opening(opening: &Game) -> Self {
        let start = Setup::of(opening.position());
        let mut record = Self::new(Game::set_up(opening.kind(), None, &start).expect("legal moves led to it"));
        let description = opening.kind().description();
        let names: Vec<_> = opening.moves().iter().filter_map(|&square| description.name(square)).collect();
        record.keep_tag("Opening", &names.join(" "));
        record
    }
}
