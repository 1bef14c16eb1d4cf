//! What the learnt evaluation and the selective search make of a game. `master` and the trainer both use them.

use oddclusters_protocol::Square;
use rand::Rng;

use crate::games::Kind;
use crate::learnt::{Features, Shape, Weights};
use crate::play::Game;
use crate::search::{Effort, Estimate, Limits, Score};

impl Kind {
    /// The sizes of the game's learnt tables and networks.
    pub fn shape(self) -> Shape {
        self.start().estimator().shape()
    }

    /// The learnt weights that are built into the program.
    pub fn weights(self) -> Weights<'static> {
        self.start().estimator().weights()
    }
}

impl Effort {
    /// What a selective search of this game may use at this effort, with the weights that are built in.
    pub fn limits(self, kind: Kind, must_stop: &dyn Fn() -> bool) -> Limits<'_> {
        let nodes = self.nodes(kind.start().estimator().master_nodes());
        Limits { weights: kind.weights(), depth: self.depth, nodes, has_noise: true, must_stop }
    }
}

impl Game {
    /// What weights are applied to in the present position. `None` once the game is over.
    pub fn features(&self) -> Option<Features> {
        self.outcome().is_none().then(|| self.position().estimator().describe(self.moves_left()))
    }

    /// The mover's final lead in pieces, as these weights of the game's expect it with no search. `None` once the game is
    /// over.
    pub fn expected_lead(&self, weights: Weights<'_>) -> Option<f32> {
        let score = self.outcome().is_none().then(|| self.position().estimator().value(weights, self.moves_left()))?;
        Some(score as f32 / Score::PIECE as f32)
    }

    /// Searches the present position selectively. `None` once the game is over.
    pub fn estimate(&self, limits: Limits<'_>, rng: &mut impl Rng) -> Option<Estimate> {
        self.outcome().is_none().then(|| self.position().estimator().estimate(limits, self.moves_left(), rng))
    }

    /// The move that [`estimate`](Self::estimate) prefers. A forced move is not searched.
    pub fn searched_move(&self, limits: Limits<'_>, rng: &mut impl Rng) -> Option<Square> {
        let legal = self.position().legal();
        if legal.len() == 1 && self.outcome().is_none() { legal.nth(0) } else { Some(self.estimate(limits, rng)?.best) }
    }
}
