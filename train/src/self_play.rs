//! The computer's games against itself, with the value that each of their positions turned out to have.

use std::num::NonZeroU32;

use oddclusters_engine::{Game, Kind, Limits, Weights, random_move};
use oddclusters_protocol::{Seat, Square};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A game of self-play.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    pub(crate) turns: Option<NonZeroU32>,
    pub(crate) moves: Vec<PlayedMove>,
}

/// A move, with what the position before it should be valued at.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlayedMove {
    pub(crate) row: u8,
    pub(crate) column: u8,
    /// The mover's final lead, in pieces.
    pub(crate) target: f32,
}

/// How games are played.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Style {
    /// How many moves ahead each side looks
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=20))]
    depth: u8,
    /// Play perfectly once this few moves are left
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(0..=20))]
    exact: u8,
    /// How many moves of a game are random, on average, after its opening
    #[arg(long, default_value_t = 2)]
    random_moves: u8,
    /// The percentage of a position's target that comes from the next position's. The rest is its own search's value
    #[arg(long, default_value_t = 75, value_parser = clap::value_parser!(u8).range(0..=100))]
    lambda: u8,
}

/// What is noted of a move while its game goes on. Leads are Player 1's.
struct Step {
    seat: Seat,
    square: Square,
    lead: f32,
    /// The final lead that the search expected.
    expected: f32,
    /// Whether the search chose the move. If not, what followed says nothing of the position before.
    is_best: bool,
}

impl Style {
    /// A game opens with up to this many random moves.
    const OPENING: usize = 12;
    /// The most moves that are played perfectly before a turn limit, where there are far more moves to choose from than
    /// on a board that is nearly full.
    const EXACT_BEFORE_LIMIT: u8 = 3;
    /// A game that has no limit, and that usually ends by agreement, is broken off after this many moves.
    const ENDLESS_MOVES: usize = 200;
    /// The chance that such a game is taken to be counted at each move. Nobody knows when it will be, so a position is
    /// worth the mean of the leads that follow, with the nearer ones weighing more.
    const ENDING_CHANCE: f32 = 1.0 / 24.0;

    /// Plays one game, under a turn limit of its own choosing.
    pub(crate) fn play(self, kind: Kind, weights: Weights<'_>, rng: &mut impl Rng) -> PlayedGame {
        let mut game = Game::new(kind, choose_turns(kind, rng));
        let ends_by_agreement = kind.description().agree_after.is_some();
        let is_endless = ends_by_agreement && game.turns().is_none();
        let until_full = if ends_by_agreement { usize::MAX } else { game.position().empty_count().into() };
        let until_limit = game.turns().map_or(usize::MAX, |turns| 2 * turns.get() as usize);
        let length = if is_endless { Self::ENDLESS_MOVES } else { until_full.min(until_limit) };
        let exact = if until_limit < until_full { self.exact.min(Self::EXACT_BEFORE_LIMIT) } else { self.exact };
        let opening = rng.random_range(0..=Self::OPENING);
        let mut steps = Vec::with_capacity(length);
        while steps.len() < length && game.outcome().is_none() {
            let is_solved = !is_endless && length - steps.len() <= exact.into();
            let depth = if is_solved { exact } else { self.depth };
            let limits = Limits { weights, depth, nodes: 1 << 40, has_noise: true, must_stop: &|| false };
            let estimate = game.estimate(limits, rng).expect("the game is not over");
            let is_random = steps.len() < opening || rng.random_range(0..length) < self.random_moves.into();
            let square = if is_random { random_move(game.position(), rng) } else { None }.unwrap_or(estimate.best);
            let [first, second] = game.position().score().map(f32::from);
            let seat = game.play(square).expect("the move is legal").seat;
            let expected = view_of(seat, estimate.lead());
            steps.push(Step { seat, square, lead: first - second, expected, is_best: square == estimate.best });
        }
        let moves = self.label(&steps, if is_endless { Self::ENDING_CHANCE } else { 0.0 });
        PlayedGame { turns: game.turns(), moves }
    }

    /// Gives each position its target, backward from the end: TD(λ) over the searches' values.
    fn label(self, steps: &[Step], ending_chance: f32) -> Vec<PlayedMove> {
        let lambda = f32::from(self.lambda) / 100.0;
        let mut moves = Vec::with_capacity(steps.len());
        let mut next = None;
        for step in steps.iter().rev() {
            let later = next.filter(|_| step.is_best).unwrap_or(step.expected);
            let if_played_on = step.expected + lambda * (later - step.expected);
            let target = if_played_on + ending_chance * (step.lead - if_played_on);
            next = Some(target);
            let Square { row, column } = step.square;
            moves.push(PlayedMove { row, column, target: view_of(step.seat, target) });
        }
        moves.reverse();
        moves
    }
}

/// Turns Player 1's lead into this seat's, or back.
fn view_of(seat: Seat, lead: f32) -> f32 {
    if seat == Seat::First { lead } else { -lead }
}

/// A turn limit for one game. Most games get the one that menus offer first, and the rest cover the others.
fn choose_turns(kind: Kind, rng: &mut impl Rng) -> Option<NonZeroU32> {
    let empties = u32::from(kind.start().empty_count());
    let turns = match (kind.description().match_turns, rng.random_range(0..100)) {
        (Some(usual), 0..50) => usual,
        (Some(usual), 50..90) => rng.random_range(usual / 4..=2 * usual),
        (None, 0..8) => rng.random_range(2..empties / 2),
        _ => 0,
    };
    NonZeroU32::new(turns)
}
