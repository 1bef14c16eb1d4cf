//! Fits a network, by Adam over small batches.

use oddclusters_engine::Network;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A network's inputs, as the engine gives them.
type Inputs = [i16; Network::INPUTS];
/// A number for each hidden unit.
type Row = [f32; Network::HIDDEN];

/// A network in floating point, with the state of its optimiser. Every list of rows has the order of the engine's
/// [`Network`], with the last weights padded to whole rows.
#[derive(Serialize, Deserialize)]
pub(super) struct LearningNetwork {
    /// For each input, its mean and the reciprocal of its spread. It is empty until the network has had samples.
    scales: Vec<(f32, f32)>,
    weights: Vec<Row>,
    /// The direction in which the present batch wants the weights to move.
    gradient: Vec<Row>,
    /// Running means of the gradient, and of its square.
    moments: Vec<[Row; 2]>,
    /// How many samples the network has had.
    samples: u64,
}

/// What a network computed from one position.
pub(super) struct ForwardPass {
    inputs: [f32; Network::INPUTS],
    hidden: Row,
    pub(super) value: f32,
}

impl LearningNetwork {
    const BIASES: usize = Network::INPUTS;
    const OUTPUTS: usize = Network::INPUTS + 1;
    /// The first row of the weights that take the inputs straight to the output.
    const DIRECT: usize = Network::INPUTS + 2;
    const ROWS: usize = Self::DIRECT + Network::INPUTS.div_ceil(Network::HIDDEN);
    /// The value, in the tables' units, that an output of 1 stands for.
    const OUTPUT_SCALE: f32 = 16.0;
    const BATCH: u64 = 128;

    /// A network with random hidden weights, whose output is zero.
    pub(super) fn new(rng: &mut impl Rng) -> Self {
        let zeros = vec![Row::default(); Self::ROWS];
        let mut weights = zeros.clone();
        for weight in weights[..=Self::BIASES].as_flattened_mut() {
            *weight = rng.random_range(-0.2..0.2);
        }
        Self { scales: Vec::new(), weights, gradient: zeros, moments: vec![Default::default(); Self::ROWS], samples: 0 }
    }

    /// Measures each input's mean and spread, unless that has been done, so that all inputs learn at a like pace.
    pub(super) fn standardise<'a>(&mut self, samples: impl Iterator<Item = &'a Inputs>) {
        if !self.scales.is_empty() {
            return;
        }
        let samples: Vec<_> = samples.collect();
        if samples.is_empty() {
            return;
        }
        for input in 0..Network::INPUTS {
            let mean_power = |power: u32| {
                samples.iter().map(|inputs| i64::from(inputs[input]).pow(power)).sum::<i64>() as f32
                    / samples.len() as f32
            };
            let mean = mean_power(1);
            // Better play reaches counts that the first games did not, so no spread is taken to be very small.
            let spread = (mean_power(2) - mean * mean).max(1.0).sqrt();
            self.scales.push((mean, spread.recip()));
        }
    }

    /// Values a position.
    pub(super) fn forward(&self, counts: &Inputs) -> ForwardPass {
        let mut inputs = [0.0; Network::INPUTS];
        for ((input, &count), (mean, scale)) in inputs.iter_mut().zip(counts).zip(&self.scales) {
            *input = (f32::from(count) - mean) * scale;
        }
        let mut hidden = self.weights[Self::BIASES];
        for (row, &input) in self.weights.iter().zip(&inputs) {
            add_scaled(&mut hidden, row, input);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        let through_hidden = hidden.iter().zip(&self.weights[Self::OUTPUTS]);
        let direct = inputs.iter().zip(self.weights[Self::DIRECT..].as_flattened());
        let output: f32 = through_hidden.chain(direct).map(|(value, weight)| value * weight).sum();
        ForwardPass { inputs, hidden, value: output * Self::OUTPUT_SCALE }
    }

    /// Adds one position's error to the batch, and moves the weights if that completes it.
    pub(super) fn backward(&mut self, pass: &ForwardPass, error: f32, rate: f32) {
        let error = error / Self::OUTPUT_SCALE;
        let outputs = self.weights[Self::OUTPUTS];
        let at_hidden: Row =
            std::array::from_fn(|unit| if pass.hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
        for (row, &input) in self.gradient.iter_mut().zip(&pass.inputs) {
            add_scaled(row, &at_hidden, input);
        }
        add_scaled(&mut self.gradient[Self::BIASES], &at_hidden, 1.0);
        add_scaled(&mut self.gradient[Self::OUTPUTS], &pass.hidden, error);
        add_scaled(self.gradient[Self::DIRECT..].as_flattened_mut(), &pass.inputs, error);
        self.samples += 1;
        if self.samples.is_multiple_of(Self::BATCH) {
            self.finish_batch(rate);
        }
    }

    /// Takes one step of Adam. The weights also decay a little, which keeps the hidden units within the engine's range.
    fn finish_batch(&mut self, rate: f32) {
        const STEP: f32 = 0.002;
        const DECAY: f32 = 0.005;
        /// Keeps the moments of an unused weight from becoming subnormal numbers, which are very slow.
        const TINY: f32 = 1e-12;
        let step = STEP * rate;
        for ((weights, gradient), [means, squares]) in
            self.weights.iter_mut().zip(&mut self.gradient).zip(&mut self.moments)
        {
            for unit in 0..Network::HIDDEN {
                let slope = std::mem::take(&mut gradient[unit]) + TINY;
                means[unit] += 0.1 * (slope - means[unit]);
                squares[unit] += 0.005 * (slope * slope - squares[unit]);
                weights[unit] += step * (means[unit] / (squares[unit].sqrt() + 1e-4) - DECAY * weights[unit]);
            }
        }
    }

    /// The weights as the engine stores them, for inputs that are not standardised. `unit` is the score that one of the
    /// tables' units stands for.
    pub(super) fn export(&self, unit: f32) -> Vec<i16> {
        let hidden_one = Network::HIDDEN_ONE as f32;
        let output_one = Network::OUTPUT_ONE as f32 * Self::OUTPUT_SCALE * unit;
        let mut stored = Vec::new();
        let mut biases = self.weights[Self::BIASES].map(|bias| bias * hidden_one);
        let mut direct = Vec::new();
        let mut constant = 0.0;
        for input in 0..Network::INPUTS {
            let (mean, scale) = self.scales.get(input).copied().unwrap_or_default();
            // The biases make up for the means with the rounded weights, so that rounding adds no constant error.
            let row = self.weights[input].map(|weight| (weight * scale * hidden_one).round());
            add_scaled(&mut biases, &row, -mean);
            stored.extend(row);
            direct.push((self.weights[Self::DIRECT..].as_flattened()[input] * scale * output_one).round());
            constant -= mean * direct[input];
        }
        stored.extend(biases);
        stored.extend(self.weights[Self::OUTPUTS].map(|weight| weight * output_one));
        stored.extend(direct);
        stored.push(constant / Network::OUTPUT_ONE as f32);
        // A bias may be beyond 16 bits, as the sums on the way to a hidden unit may. They wrap, and the total is right.
        stored.iter().map(|weight| weight.round() as i32 as i16).collect()
    }
}

/// Adds `factor` times each of `terms` to the sum in the same place.
fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
