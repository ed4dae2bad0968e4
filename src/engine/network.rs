//! The files and the standard layers of the two neural networks, for gomoku and for Ultimate.
//!
//! Each game has first layers of its own, which sum up the board. A *value head* turns those neurons into a
//! score, and a *policy* gives each move a priority. Only gomoku's value head has a hidden [`Layer`].
//!
//! A network is generic over its weights: the search uses `i16`, and the tuner trains `f32`.

use std::{iter, slice};

pub use super::neurons::ONE;
use super::neurons::{Aligned, Neurons, Simd};

/// A move whose policy logit is this much above another's is e times as often the best.
pub const LOGIT_SCALE: i32 = 100;

/// A weight of a network: `i16` or `f32`.
pub trait Weight: Copy + Default {}

impl<W: Copy + Default> Weight for W {}

/// A network as a list of weights. Its default has all of them at zero.
pub trait Network<W: Weight>: Default {
    /// The sizes of the layers, in one line of text. It is the header of the network's file.
    fn shape() -> String;

    /// Every weight, in the order of the network's file.
    fn layers(&mut self) -> Vec<&mut [W]>;

    fn from_weights(weights: impl IntoIterator<Item = W>) -> Self {
        let mut network = Self::default();
        for (slot, weight) in network.layers().into_iter().flatten().zip(weights) {
            *slot = weight;
        }
        network
    }
}

/// Reads a header and then little-endian weights. `None` if the file is of a network of another shape.
pub fn from_file<N: Network<i16>>(file: &[u8]) -> Option<N> {
    let weights = file
        .strip_prefix(N::shape().as_bytes())?
        .strip_prefix(b"\n")?;
    let (pairs, _) = weights.as_chunks();
    let mut network = N::from_weights(pairs.iter().copied().map(i16::from_le_bytes));
    let count: usize = network.layers().iter().map(|layer| layer.len()).sum();
    (weights.len() == count * size_of::<i16>()).then_some(network)
}

#[cfg(feature = "tuner")]
pub fn to_file<N: Network<i16>>(mut network: N) -> Vec<u8> {
    let mut file = format!("{}\n", N::shape()).into_bytes();
    let weights = network.layers().into_iter().flatten();
    file.extend(weights.flat_map(|weight| weight.to_le_bytes()));
    file
}

/// A fully connected layer.
#[derive(Clone)]
pub struct Layer<W, const INPUTS: usize, const OUTPUTS: usize> {
    pub weights: Aligned<[[W; INPUTS]; OUTPUTS]>,
    pub biases: [W; OUTPUTS],
}

impl<W: Weight, const INPUTS: usize, const OUTPUTS: usize> Default for Layer<W, INPUTS, OUTPUTS> {
    fn default() -> Self {
        Self {
            weights: Aligned([[W::default(); _]; _]),
            biases: [W::default(); _],
        }
    }
}

impl<W: Weight, const INPUTS: usize, const OUTPUTS: usize> Network<W>
    for Layer<W, INPUTS, OUTPUTS>
{
    fn shape() -> String {
        format!("{INPUTS}-{OUTPUTS}")
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        vec![self.weights.as_flattened_mut(), &mut self.biases]
    }
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<i16, INPUTS, OUTPUTS> {
    /// The outputs, before any activation function.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, inputs: &Neurons<S, INPUTS>) -> Neurons<S, OUTPUTS> {
        let mut sums = [0; OUTPUTS];
        for (sums, rows) in iter::zip(sums.as_chunks_mut().0, self.weights.as_chunks().0) {
            *sums = inputs.dot_each(rows).map(|sum| sum >> ONE.ilog2());
        }
        Neurons::saturating_from(inputs.simd, &sums).saturating_add(&self.biases)
    }
}

/// One hidden layer between `INPUTS` activations and a score.
#[derive(Clone)]
pub struct ValueHead<W, const INPUTS: usize, const HIDDEN: usize> {
    pub hidden: Layer<W, INPUTS, HIDDEN>,
    pub output: [W; HIDDEN],
    pub output_bias: W,
}

impl<W: Weight, const INPUTS: usize, const HIDDEN: usize> Default for ValueHead<W, INPUTS, HIDDEN> {
    fn default() -> Self {
        Self {
            hidden: Layer::default(),
            output: [W::default(); _],
            output_bias: W::default(),
        }
    }
}

impl<W: Weight, const INPUTS: usize, const HIDDEN: usize> Network<W>
    for ValueHead<W, INPUTS, HIDDEN>
{
    fn shape() -> String {
        format!("{INPUTS}-{HIDDEN}-1")
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        let mut layers = self.hidden.layers();
        layers.extend([&mut self.output, slice::from_mut(&mut self.output_bias)]);
        layers
    }
}

impl<const INPUTS: usize, const HIDDEN: usize> ValueHead<i16, INPUTS, HIDDEN> {
    #[inline(always)]
    pub fn hidden<S: Simd>(&self, inputs: &Neurons<S, INPUTS>) -> Neurons<S, HIDDEN> {
        self.hidden.forward(inputs).clipped_relu()
    }

    /// The score for the side to move: the log-odds of its winning, times [`ONE`].
    #[inline(always)]
    pub fn score(&self, hidden: &Neurons<impl Simd, HIDDEN>) -> i32 {
        (hidden.dot(&self.output) >> ONE.ilog2()) + i32::from(self.output_bias)
    }
}

/// The last layer of a policy, in hundredths. Move ordering adds its own bonuses to make a move's priority.
#[inline(always)]
pub fn policy_logit<const N: usize>(
    weights: &[i16; N],
    activations: &Neurons<impl Simd, N>,
) -> i32 {
    ((activations.dot(weights) >> ONE.ilog2()) * LOGIT_SCALE) >> ONE.ilog2()
}
