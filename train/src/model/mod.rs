//! A game's weights while they are being learnt, in floating point, and how they are fitted to samples.
//!
//! Values here are in the units of the game's tables, so that the same step sizes suit games with large and small leads.

mod network;
mod tables;

use oddclusters_engine::{Score, Shape, Weights};
use rand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::network::LearningNetwork;
use self::tables::{Entry, TableFitter};
use crate::samples::Sample;

/// The weights, with what the fit remembers of each.
#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    entries: Vec<Entry>,
    networks: Vec<LearningNetwork>,
}

impl Model {
    /// A model that values every position at zero.
    pub(crate) fn new(shape: &Shape, rng: &mut impl Rng) -> Self {
        let networks = (0..shape.networks).map(|_| LearningNetwork::new(rng)).collect();
        Self { entries: vec![Entry::default(); shape.layout.entries()], networks }
    }

    /// Whether the model has the sizes that this shape calls for.
    pub(crate) fn fits(&self, shape: &Shape) -> bool {
        self.entries.len() == shape.layout.entries() && self.networks.len() == shape.networks
    }
}

/// Fits a game's model by stochastic gradient descent on the squared error.
pub(crate) struct Fitter {
    shape: Shape,
    tables: TableFitter,
    /// The size of the steps, where 1 is the usual.
    rate: f32,
}

impl Fitter {
    /// An error counts as at most this large, so that one wild game does not move the weights far.
    const MAX_ERROR: f32 = 128.0;

    /// Prepares to fit models of this shape.
    pub(crate) fn new(shape: Shape, rate: f32) -> Self {
        Self { shape, tables: TableFitter::new(&shape), rate }
    }

    /// How many of the tables' units make a piece.
    fn units_per_piece(&self) -> f32 {
        Score::PIECE as f32 / self.shape.unit as f32
    }

    /// The root mean square of the model's errors on these samples, in pieces.
    pub(crate) fn error(&self, model: &Model, samples: &[Sample]) -> f32 {
        let error = |Sample { features, target }: &Sample| {
            let tables =
                features.lookups.map(|lookups| self.tables.value(&model.entries, &self.tables.locate(&lookups)));
            let network = features.counts.map(|counts| model.networks[counts.network].forward(&counts.inputs).value);
            target * self.units_per_piece() - tables.unwrap_or(0.0) - network.unwrap_or(0.0)
        };
        self.root_mean_square(&samples.par_iter().map(error).collect::<Vec<_>>())
    }

    /// Takes a step for each sample in turn. Returns the root mean square of the errors that it met, in pieces.
    pub(crate) fn fit(&self, model: &mut Model, samples: &[Sample]) -> f32 {
        for (index, network) in model.networks.iter_mut().enumerate() {
            let counts = samples.iter().filter_map(|sample| sample.features.counts.as_ref());
            network.standardise(counts.filter(|counts| counts.network == index).map(|counts| &counts.inputs));
        }
        let errors: Vec<_> = samples.iter().map(|sample| self.step(model, sample)).collect();
        self.root_mean_square(&errors)
    }

    /// Moves the weights toward one sample's target, and returns their error before that.
    fn step(&self, model: &mut Model, Sample { features, target }: &Sample) -> f32 {
        let located = features.lookups.map(|lookups| self.tables.locate(&lookups));
        let pass =
            features.counts.map(|counts| (counts.network, model.networks[counts.network].forward(&counts.inputs)));
        let from_tables = located.as_ref().map_or(0.0, |located| self.tables.value(&model.entries, located));
        let from_network = pass.as_ref().map_or(0.0, |(_, pass)| pass.value);
        let error = target * self.units_per_piece() - from_tables - from_network;
        let bounded = error.clamp(-Self::MAX_ERROR, Self::MAX_ERROR);
        if let Some(located) = &located {
            self.tables.step(&mut model.entries, located, bounded * self.rate);
        }
        if let Some((network, pass)) = &pass {
            model.networks[*network].backward(pass, bounded, self.rate);
        }
        error
    }

    /// The root mean square of some errors, in pieces.
    fn root_mean_square(&self, errors: &[f32]) -> f32 {
        let sum: f64 = errors.iter().map(|&error| f64::from(error * error)).sum();
        (sum / errors.len() as f64).sqrt() as f32 / self.units_per_piece()
    }

    /// Rounds a model to the file of weights that the engine reads.
    pub(crate) fn export(&self, model: &Model) -> Vec<u8> {
        let mut body = self.tables.export(&model.entries);
        for network in &model.networks {
            body.extend(network.export(self.shape.unit as f32).iter().flat_map(|weight| weight.to_le_bytes()));
        }
        Weights::seal(body)
    }
}
