//! The standard layers and losses, in `f32` and with their gradients.
//!
//! A neuron's *delta* is the gradient of the loss with respect to that neuron.

use std::{array, iter};

use fastrand::Rng;

use crate::engine::{
    network::{Layer, ONE, ValueHead},
    neurons::MAX_ACTIVATION,
};

const CEILING: f32 = MAX_ACTIVATION as f32 / ONE as f32;

/// How much the policy's loss counts in a layer that it shares with the value, which matters more.
pub const POLICY_LOSS_WEIGHT: f32 = 0.1;

pub fn activated<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    sums.iter_mut()
        .for_each(|sum| *sum = sum.clamp(0.0, CEILING));
    sums
}

/// The gradient before the activation function, from the `deltas` after it.
pub fn through_activation<const N: usize>(activations: &[f32; N], deltas: &[f32; N]) -> [f32; N] {
    let mut before = *deltas;
    for (delta, &activation) in iter::zip(&mut before, activations) {
        let is_clipped = (activation <= 0.0) | (activation >= CEILING);
        *delta = if is_clipped { 0.0 } else { *delta };
    }
    before
}

pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    add_scaled(sums, row, 1.0);
}

/// Adds `factor` times `row` to `sums`.
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, term) in iter::zip(sums, row) {
        *sum += factor * term;
    }
}

/// `N` must be a multiple of 16. The compiler may not reorder a sum of floats, so the lanes are spelled out.
pub fn dot<const N: usize>(weights: &[f32; N], inputs: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (weights, inputs) in iter::zip(weights.as_chunks::<16>().0, inputs.as_chunks::<16>().0) {
        lanes = array::from_fn(|lane| lanes[lane] + weights[lane] * inputs[lane]);
    }
    let quarters: [f32; 4] = array::from_fn(|lane| {
        (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12])
    });
    quarters.iter().sum()
}

/// Makes each of `weights` a random number within `limit` of zero.
pub fn randomise(weights: &mut [f32], limit: f32, rng: &mut Rng) {
    weights.fill_with(|| limit * (2.0 * rng.f32() - 1.0));
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<f32, INPUTS, OUTPUTS> {
    pub(super) fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        array::from_fn(|n| dot(&self.weights[n], inputs) + self.biases[n])
    }

    /// Adds this layer's part to `gradient`, given the `deltas` of its outputs. Returns those of its `inputs`.
    pub(super) fn backpropagate(
        &self,
        inputs: &[f32; INPUTS],
        deltas: &[f32; OUTPUTS],
        gradient: &mut Self,
    ) -> [f32; INPUTS] {
        let mut input_deltas = [0.0; INPUTS];
        for (n, &delta) in deltas
            .iter()
            .enumerate()
            .filter(|(_, delta)| **delta != 0.0)
        {
            gradient.biases[n] += delta;
            add_scaled(&mut gradient.weights[n], inputs, delta);
            add_scaled(&mut input_deltas, &self.weights[n], delta);
        }
        input_deltas
    }
}

impl<const INPUTS: usize, const HIDDEN: usize> ValueHead<f32, INPUTS, HIDDEN> {
    pub(super) fn randomise(&mut self, rng: &mut Rng) {
        randomise(self.hidden.weights.as_flattened_mut(), 0.15, rng);
        randomise(&mut self.output, 0.2, rng);
    }

    pub(super) fn hidden(&self, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
        activated(self.hidden.forward(inputs))
    }

    /// The log-odds that the side to move wins.
    pub(super) fn log_odds(&self, hidden: &[f32; HIDDEN]) -> f32 {
        dot(&self.output, hidden) + self.output_bias
    }

    /// Adds this head's part to `gradient`. The `hidden` neurons may already have `deltas` from a policy. Returns
    /// the loss, and the deltas of the `inputs`.
    pub(super) fn backpropagate(
        &self,
        inputs: &[f32; INPUTS],
        hidden: &[f32; HIDDEN],
        mut deltas: [f32; HIDDEN],
        target: f32,
        gradient: &mut Self,
    ) -> (f64, [f32; INPUTS]) {
        let (loss, error) = value_loss(self.log_odds(hidden), target);
        gradient.output_bias += error;
        add_scaled(&mut gradient.output, hidden, error);
        add_scaled(&mut deltas, &self.output, error);
        let deltas = through_activation(hidden, &deltas);
        let input_deltas = self
            .hidden
            .backpropagate(inputs, &deltas, &mut gradient.hidden);
        (loss, input_deltas)
    }
}

/// The loss of a value that gives `log_odds`, which is zero if that is exactly the `target` score, and its gradient.
pub fn value_loss(log_odds: f32, target: f32) -> (f64, f32) {
    let score = 1.0 / (1.0 + (-log_odds).exp());
    let loss = cross_entropy(target, score) - cross_entropy(target, target);
    (loss.into(), score - target)
}

fn cross_entropy(target: f32, score: f32) -> f32 {
    let score = score.clamp(1e-5, 1.0 - 1e-5);
    -target * score.ln() - (1.0 - target) * (1.0 - score).ln()
}

/// The softmax loss of a policy that gives the moves `log_odds`, if the one at `best` is the right one.
/// It replaces each of `log_odds` with its gradient.
pub fn softmax_loss(log_odds: &mut [f32], best: usize) -> f64 {
    let highest = log_odds.iter().copied().fold(f32::MIN, f32::max);
    log_odds.iter_mut().for_each(|x| *x = (*x - highest).exp());
    let total: f32 = log_odds.iter().sum();
    log_odds.iter_mut().for_each(|x| *x /= total);
    let loss = -log_odds[best].max(1e-9).ln();
    log_odds[best] -= 1.0;
    loss.into()
}
