//! The computer as a player: which move it makes, and when it agrees to end a game.

use oddclusters_protocol::{Level, Seat, Square};
use rand::{Rng, RngExt};

use crate::play::Game;
use crate::rules::Position;
use crate::search::{Effort, Method, SearchParameters};

/// A legal square, each as likely as any other. `None` when nobody is to move.
pub fn random_move(position: &Position, rng: &mut impl Rng) -> Option<Square> {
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
        None => random_move(game.position(), rng),
    }
}

/// Like [`think`], but takes an effort in place of a level, such as a level's effort with a smaller budget.
pub fn think_with(game: &Game, effort: Effort, rng: &mut impl Rng, must_stop: &dyn Fn() -> bool) -> Option<Square> {
    if game.outcome().is_some() {
        None
    } else if rng.random_ratio(effort.random_move_percent, 100) {
        random_move(game.position(), rng)
    } else if effort.method == Method::Selective {
        game.searched_move(effort.limits(game.kind(), must_stop), rng)
    } else {
        Some(game.position().search(SearchParameters { effort, moves_left: game.moves_left(), rng, must_stop }))
    }
}

/// Whether the computer in this seat agrees to end and count. If not, the error is its reason.
pub fn agrees_to_end(game: &Game, seat: Seat) -> Result<(), String> {
    let [own, other] = [seat, seat.other()].map(|seat| game.position().score()[seat]);
    let agree_after = game.kind().description().agree_after.filter(|_| game.turns().is_none());
    match agree_after {
        _ if own >= other => Ok(()),
        Some(moves) if game.moves().len() >= moves as usize => Ok(()),
        Some(moves) => Err(format!("It is behind, {own} to {other}. It will agree once {moves} moves have been made.")),
        None => Err(format!("It is behind, {own} to {other}, and plays on.")),
    }
}
