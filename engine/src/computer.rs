//! The computer's side: which move it makes, and when it agrees to end.

use oddclusters_protocol::{Level, Seat, Square};
use rand::{Rng, RngExt};

use crate::search::Task;
use crate::{Effort, Game, Position};

/// A legal square, each as likely as any other. `None` when nobody is to move.
pub fn choose(position: &Position, rng: &mut impl Rng) -> Option<Square> {
    let legal = position.legal();
    legal.nth(rng.random_range(0..legal.len().max(1)))
}

/// The move that a level makes. `None` once the game is over. A level from a later version plays at random.
///
/// `must_stop` is asked every few thousand nodes. Once it says yes, the best move so far is returned. Until then
/// the move depends only on the game, the level and `rng`.
pub fn think(game: &Game, level: Level, rng: &mut impl Rng, must_stop: &dyn Fn() -> bool) -> Option<Square> {
    match Effort::of(level) {
        Some(effort) => think_with(game, effort, rng, must_stop),
        None if game.outcome().is_some() => None,
        None => choose(game.position(), rng),
    }
}

/// [`think`], with an effort that need not be a level's own.
pub fn think_with(game: &Game, effort: Effort, rng: &mut impl Rng, must_stop: &dyn Fn() -> bool) -> Option<Square> {
    if game.outcome().is_some() {
        None
    } else if rng.random_ratio(effort.slips_in_100, 100) {
        choose(game.position(), rng)
    } else {
        Some(game.position().search(Task { effort, left: game.moves_left(), rng, must_stop }))
    }
}

/// Whether the computer in this seat agrees to end and count. If not, the error is its reason.
pub fn agrees_to_end(game: &Game, seat: Seat) -> Result<(), String> {
    let [own, other] = [seat, seat.other()].map(|seat| game.position().score()[seat]);
    let long_enough = game.kind().description().agree_after.filter(|_| game.turns().is_none());
    match long_enough {
        _ if own >= other => Ok(()),
        Some(moves) if game.moves().len() >= moves as usize => Ok(()),
        Some(moves) => Err(format!("It is behind, {own} to {other}. It will agree once {moves} moves have been made.")),
        None => Err(format!("It is behind, {own} to {other}, and plays on.")),
    }
}
