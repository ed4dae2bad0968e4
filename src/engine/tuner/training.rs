//! Fits a network to the games of self-play, by gradient descent.

use std::{iter, ops::AddAssign};

use fastrand::Rng;

use super::record::GameRecord;
use crate::engine::{
    network::{Network, ONE},
    neurons::MAX_ACTIVATION,
};

/// One game in so many is held out of the training, to show whether the network has only memorised.
const HELD_OUT_EVERY: usize = 50;
/// The learning rate rises to its peak over so many batches, and then falls steadily to zero.
const WARM_UP_BATCHES: f32 = 200.0;
/// The shares of Adam's mean and of its mean square that are kept from one batch to the next.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Keeps Adam from dividing by zero.
const EPSILON: f32 = 0.01;
/// Keeps its means from becoming subnormal numbers, which are slow.
const TINY: f32 = 1e-15;
const WEIGHT_DECAY: f32 = 0.02;
const MAX_WEIGHT: f32 = MAX_ACTIVATION as f32 / ONE as f32 / 2.0;

/// A network of `f32`, with its forward pass and its backpropagation.
pub trait Trainable: Network<f32> + Clone {
    /// A position, with the score and the move that the network should give it.
    type Sample;

    const BATCH_SIZE: usize;
    const LEARNING_RATE: f32;

    fn random(rng: &mut Rng) -> Self;

    fn samples(game: &GameRecord) -> Vec<Self::Sample>;

    /// Returns the loss on `sample`, and adds its gradient to `gradient`.
    fn backpropagate(&self, sample: &Self::Sample, gradient: &mut Self, rng: &mut Rng) -> Loss;
}

/// How wrong the network is, as cross-entropies.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
    }
}

pub fn train<N: Trainable>(
    mut network: N,
    games: &[&GameRecord],
    epochs: usize,
    rng: &mut Rng,
) -> N {
    let (mut samples, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in games.iter().enumerate() {
        let set = if number % HELD_OUT_EVERY == 0 {
            &mut held_out
        } else {
            &mut samples
        };
        set.extend(N::samples(game));
    }
    println!("{} games, {} positions", games.len(), samples.len());
    let mut optimiser = Adam::<N>::default();
    let batches = (epochs * samples.len().div_ceil(N::BATCH_SIZE)) as f32;
    let mut rates = (1..).map(|batch| batch as f32).map(|batch| {
        N::LEARNING_RATE * (batch / WARM_UP_BATCHES).min(1.0) * (1.0 - batch / batches)
    });
    for epoch in 1..=epochs {
        rng.shuffle(&mut samples);
        let mut loss = Loss::default();
        for (batch, rate) in iter::zip(samples.chunks(N::BATCH_SIZE), &mut rates) {
            let (batch_loss, gradient) = loss_and_gradient(&network, batch, rng);
            optimiser.step(&mut network, gradient, rate);
            loss += batch_loss;
        }
        let (unseen, _) = loss_and_gradient(&network, &held_out, rng);
        let (trained_on, checked_on) = (samples.len() as f64, held_out.len() as f64);
        println!(
            "epoch {epoch}: value loss {:.4} ({:.4} held out), policy loss {:.4} ({:.4} held out)",
            loss.value / trained_on,
            unseen.value / checked_on,
            loss.policy / trained_on,
            unseen.policy / checked_on,
        );
    }
    network
}

/// The weights are first rounded as the search's will be, so that the training makes up for the rounding.
fn loss_and_gradient<N: Trainable>(network: &N, samples: &[N::Sample], rng: &mut Rng) -> (Loss, N) {
    let mut rounded = network.clone();
    for layer in rounded.layers() {
        for weight in layer {
            *weight = quantise(*weight) / f32::from(ONE);
        }
    }
    let (mut loss, mut gradient) = (Loss::default(), N::default());
    for sample in samples {
        loss += rounded.backpropagate(sample, &mut gradient, rng);
    }
    (loss, gradient)
}

/// The AdamW optimiser: each weight moves by its recent gradients' mean, divided by their typical size.
/// The warm-up stands in for the usual bias correction.
#[derive(Default)]
struct Adam<N> {
    mean: N,
    mean_square: N,
}

impl<N: Trainable> Adam<N> {
    fn step(&mut self, network: &mut N, mut gradient: N, rate: f32) {
        let moments = iter::zip(self.mean.layers(), self.mean_square.layers());
        let layers = iter::zip(network.layers(), gradient.layers());
        for ((weights, gradients), (means, squares)) in iter::zip(layers, moments) {
            let moments = iter::zip(means, squares);
            for ((weight, &mut delta), (mean, square)) in
                iter::zip(iter::zip(weights, gradients), moments)
            {
                *mean = BETA_1 * *mean + (1.0 - BETA_1) * delta + TINY;
                *square = BETA_2 * *square + (1.0 - BETA_2) * delta * delta + TINY;
                let change = *mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
    }
}

fn quantise(weight: f32) -> f32 {
    (weight * f32::from(ONE)).round_ties_even()
}

pub fn to_integers<N: Network<i16>>(mut network: impl Network<f32>) -> N {
    let weights = network.layers().into_iter().flatten();
    N::from_weights(weights.map(|&mut weight| quantise(weight) as i16))
}

pub fn to_float<N: Network<f32>>(mut network: impl Network<i16>) -> N {
    let weights = network.layers().into_iter().flatten();
    N::from_weights(weights.map(|&mut weight| f32::from(weight) / f32::from(ONE)))
}
