//! The computer's side: which move it makes, and when it agrees to end.

use oddclusters_protocol::{Seat, Square};
use rand::{Rng, RngExt};

use crate::{Game, Position};

/// A legal square, each as likely as any other. `None` when nobody is to move.
pub fn choose(position: &Position, rng: &mut impl Rng) -> Option<Square> {
    let legal = position.legal();
    legal.nth(rng.random_range(0..legal.len().max(1)))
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
