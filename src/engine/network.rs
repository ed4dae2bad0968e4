//! What the two neural networks, for gomoku and for Ultimate, share.
//!
//! Both are NNUEs, efficiently updatable neural networks. The first layer is a sum over the parts of the
//! board, called the *accumulator*, so a move only has to replace the terms that it changes. A small
//! [`ValueHead`] turns the accumulator into a score, and a *policy* gives each move a priority.
//!
//! A network is generic over its weights: the search uses `i16`, and the tuner trains `f32`.

use std::{iter, slice};

use super::neurons::{Aligned, Neurons, Simd};
pub use super::neurons::{MAX_ACTIVATION, ONE};

/// A move whose policy logit is this much above another's is e times as often the best.
const LOGIT_SCALE: i32 = 100;
pub const HIDDEN_NEURONS: usize = 16;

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

/// One hidden layer between `INPUTS` activations and a score.
#[derive(Clone)]
pub struct ValueHead<W, const INPUTS: usize> {
    pub hidden: Aligned<[[W; INPUTS]; HIDDEN_NEURONS]>,
    pub hidden_biases: [W; HIDDEN_NEURONS],
    pub output: [W; HIDDEN_NEURONS],
    pub output_bias: W,
}

impl<W: Weight, const INPUTS: usize> Default for ValueHead<W, INPUTS> {
    fn default() -> Self {
        Self {
            hidden: Aligned([[W::default(); INPUTS]; HIDDEN_NEURONS]),
            hidden_biases: Default::default(),
            output: Default::default(),
            output_bias: W::default(),
        }
    }
}

impl<W: Weight, const INPUTS: usize> Network<W> for ValueHead<W, INPUTS> {
    fn shape() -> String {
        format!("{INPUTS}-{HIDDEN_NEURONS}-1")
    }

    fn layers(&mut self) -> Vec<&mut [W]> {
        vec![
            self.hidden.as_flattened_mut(),
            &mut self.hidden_biases,
            &mut self.output,
            slice::from_mut(&mut self.output_bias),
        ]
    }
}

impl<const INPUTS: usize> ValueHead<i16, INPUTS> {
    /// The score for the side to move: the log-odds of its winning, times [`ONE`].
    #[inline(always)]
    pub fn score<S: Simd>(&self, inputs: &Neurons<S, INPUTS>) -> i32 {
        let mut sums = [0; HIDDEN_NEURONS];
        for (sums, rows) in iter::zip(sums.as_chunks_mut().0, self.hidden.as_chunks().0) {
            *sums = inputs.dot_each(rows).map(|sum| sum >> ONE.ilog2());
        }
        sums += Neurons::new(inputs.simd, self.hidden_biases);
        let hidden = Neurons::saturating_from(inputs.simd, &sums).clipped_relu();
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
