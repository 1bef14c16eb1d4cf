//! The positions of played games, in the form that a model is fitted to.

use anyhow::{Context, Result};
use oddclusters_engine::{Features, Game, Kind};
use oddclusters_protocol::Square;
use rayon::prelude::*;

use crate::self_play::PlayedGame;

/// A position, and the mover's final lead in pieces that it should be valued at.
pub(crate) struct Sample {
    pub(crate) features: Features,
    pub(crate) target: f32,
}

/// Every position of these games, in order. Games are stored as moves, so they outlast a change of features.
pub(crate) fn samples(kind: Kind, games: &[PlayedGame]) -> Result<Vec<Sample>> {
    let by_game: Option<Vec<_>> = games.par_iter().map(|played| replay(kind, played)).collect();
    let by_game = by_game.with_context(|| format!("A stored game is not a legal game of {}.", kind.id()))?;
    Ok(by_game.into_iter().flatten().collect())
}

/// The position before each move of a game. `None` if a move is illegal.
fn replay(kind: Kind, played: &PlayedGame) -> Option<Vec<Sample>> {
    let mut game = Game::new(kind, played.turns);
    let mut samples = Vec::with_capacity(played.moves.len());
    for made in &played.moves {
        samples.push(Sample { features: game.features()?, target: made.target });
        game.play(Square::new(made.row, made.column)).ok()?;
    }
    Some(samples)
}
