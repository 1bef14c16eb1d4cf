//! A match's running totals, and the report that they become.

use std::time::Duration;

use super::elo;
use super::game::{Match, MatchGame};

/// The totals of a match's finished games.
#[derive(Default)]
pub(super) struct Results {
    /// Engine A's totals, then engine B's.
    sides: [Totals; 2],
    draws: u32,
}

/// One engine's totals.
#[derive(Default)]
struct Totals {
    wins: u32,
    forfeits: u32,
    moves: usize,
    time: Duration,
}

impl Results {
    /// Counts a finished game.
    pub(super) fn add(&mut self, game: &MatchGame) {
        let winner = game.record.result.and_then(|result| result.winner);
        self.draws += u32::from(winner.is_none());
        for (side, seat) in self.sides.iter_mut().zip(game.seats) {
            side.wins += u32::from(winner == Some(seat));
            side.forfeits += u32::from(game.forfeit.is_some() && winner != Some(seat));
            side.moves += game.times[seat].len();
            side.time += game.times[seat].iter().sum::<Duration>();
        }
    }

    /// How many games have been counted.
    pub(super) fn games(&self) -> u32 {
        self.sides[0].wins + self.sides[1].wins + self.draws
    }

    /// Engine A's wins, losses and draws, in words.
    pub(super) fn score_line(&self) -> String {
        format!("wins {}, losses {}, draws {}", self.sides[0].wins, self.sides[1].wins, self.draws)
    }

    /// The lines to print, once there is at least one game.
    pub(super) fn report(&self, engine_match: &Match) -> String {
        let length = match (engine_match.start.turns(), engine_match.move_cap()) {
            (Some(turns), _) => format!(", turn limit {turns}"),
            (None, Some(moves)) => format!(", counted after {moves} moves"),
            (None, None) => String::new(),
        };
        let points = f64::from(self.sides[0].wins) + f64::from(self.draws) / 2.0;
        let games = f64::from(self.games());
        let side = |at: usize| {
            format!("{}: {} ({})", Match::LETTERS[at], engine_match.engines[at].name, self.sides[at].summary())
        };
        let lines = [
            format!("{}{length}, seed {}", engine_match.start.kind().description().title, engine_match.seed),
            side(0),
            side(1),
            format!("A against B: {} ({:.1}% of the points)", self.score_line(), 100.0 * points / games),
            format!("Elo difference: {}", elo::describe(points, games)),
        ];
        lines.join("\n") + "\n"
    }
}

impl Totals {
    /// The mean time for a move, and any forfeits.
    fn summary(&self) -> String {
        let pace = match self.moves {
            0 => "no moves".to_owned(),
            moves => format!("{:.2} ms a move", self.time.as_secs_f64() * 1000.0 / moves as f64),
        };
        if self.forfeits == 0 { pace } else { format!("{pace}, forfeited {}", self.forfeits) }
    }
}
