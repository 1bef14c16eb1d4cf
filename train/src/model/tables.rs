//! Fits the tables. An entry's weight is a smooth curve over the stages of the game, so that a pattern that is seen in
//! one stage teaches the stages around it too.

use oddclusters_engine::{Layout, Lookups, Shape};
use serde::{Deserialize, Serialize};

/// A number for each of the basis curves, of which an entry's own curve is a weighted sum.
type Terms = [f32; 8];

/// One entry of a table, for all stages. It fills one cache line.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub(super) struct Entry {
    coefficients: Terms,
    /// How much evidence each coefficient has had. The more it has, the smaller its steps.
    evidence: Terms,
}

/// The entries that a position picks.
pub(super) struct Located {
    stage: usize,
    /// For each lookup, the entry and its opposite, as in [`TableFitter::shared`].
    entries: [[u32; 2]; Layout::LOOKUPS],
}

/// What is needed to fit one game's tables.
pub(super) struct TableFitter {
    layout: &'static Layout,
    /// For each entry, the one that holds the weight of all its mirror images, and the one that holds the weight of its
    /// opposite, which has the two sides' pieces exchanged.
    shared: Vec<[u32; 2]>,
    /// For each stage, the height of each basis curve.
    basis: Vec<Terms>,
}

impl TableFitter {
    /// The share of an error by which a coefficient with no evidence moves.
    const FIRST_STEP: f32 = 0.005;
    /// The evidence at which steps begin to shrink.
    const SETTLING: f32 = 100.0;
    /// The share of an entry's step that its opposite takes the other way. What is good for one side is nearly as good
    /// for the other, so this almost doubles what a rare pattern learns from.
    const OPPOSITE_SHARE: f32 = 0.7;

    /// Works out which entries share a weight, and the basis curves.
    pub(super) fn new(shape: &Shape) -> Self {
        let representatives = shape.layout.representatives();
        let pairs = representatives.iter().zip(shape.layout.opposites());
        let shared = pairs.map(|(&own, opposite)| [own as u32, representatives[opposite] as u32]).collect();
        Self { layout: shape.layout, shared, basis: (0..shape.stages()).map(|stage| basis(shape, stage)).collect() }
    }

    /// Finds the entries that hold the weights of these lookups.
    pub(super) fn locate(&self, lookups: &Lookups) -> Located {
        let entries = std::array::from_fn(|lookup| self.shared[self.layout.entry(lookup, lookups.indices[lookup])]);
        Located { stage: lookups.stage, entries }
    }

    /// The sum of the located entries' weights.
    pub(super) fn value(&self, entries: &[Entry], located: &Located) -> f32 {
        let mut sums = Terms::default();
        for [own, _] in located.entries {
            for (sum, coefficient) in sums.iter_mut().zip(entries[own as usize].coefficients) {
                *sum += coefficient;
            }
        }
        dot(&sums, &self.basis[located.stage])
    }

    /// Moves the located entries so as to shrink an error.
    pub(super) fn step(&self, entries: &mut [Entry], located: &Located, error: f32) {
        let basis = self.basis[located.stage];
        for [own, opposite] in located.entries {
            let entry = &mut entries[own as usize];
            let mut steps = Terms::default();
            for term in 0..basis.len() {
                entry.evidence[term] += basis[term] * basis[term];
                let size = Self::FIRST_STEP / (1.0 + entry.evidence[term] * Self::SETTLING.recip()).sqrt();
                steps[term] = size * error * basis[term];
                entry.coefficients[term] += steps[term];
            }
            if opposite != own {
                for (coefficient, step) in entries[opposite as usize].coefficients.iter_mut().zip(steps) {
                    *coefficient -= Self::OPPOSITE_SHARE * step;
                }
            }
        }
    }

    /// Every stage's tables, with each weight rounded to a signed byte.
    pub(super) fn export(&self, entries: &[Entry]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.basis.len() * self.shared.len());
        for basis in &self.basis {
            let weights = self.shared.iter().map(|&[own, _]| dot(&entries[own as usize].coefficients, basis));
            bytes.extend(weights.map(|weight| (weight.round() as i8).cast_unsigned()));
        }
        bytes
    }
}

/// The height of each basis curve in a stage. They are a constant, a slope, and triangles that each peak in one part of
/// the game. If stages are split by parity, the last two tell the parities apart.
fn basis(shape: &Shape, stage: usize) -> Terms {
    let period = if shape.splits_by_parity { stage / 2 } else { stage };
    let progress = period as f32 / (shape.periods - 1).max(1) as f32;
    let slope = 1.0 - 2.0 * progress;
    let parity = if stage.is_multiple_of(2) { 0.5 } else { -0.5 };
    let triangles = if shape.splits_by_parity { 4 } else { 6 };
    std::array::from_fn(|term| match term {
        0 => 1.0,
        1 => slope,
        _ if term < 2 + triangles => {
            0.7 * (1.0 - (progress * (triangles - 1) as f32 - (term - 2) as f32).abs()).max(0.0)
        }
        6 => parity,
        _ => parity * slope,
    })
}

/// The sum of the products of two sets of terms.
fn dot(first: &Terms, second: &Terms) -> f32 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
