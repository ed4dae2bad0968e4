//! Arithmetic on a layer of neurons, sixteen at a time with the processor's vector instructions (SIMD).
//!
//! One binary serves every processor. [`with_simd`] compiles a piece of code once for each instruction set, such
//! as SSE2, AVX2 or NEON, and picks the best at run time. Only what is inlined into that piece is compiled with
//! it, so every function that takes a [`Simd`] is `#[inline(always)]`. The numbers are integers, and come out the
//! same with every instruction set.

use std::{
    iter,
    ops::{Add, Deref, DerefMut, Mul},
};

pub use fearless_simd::Simd;
use fearless_simd::{i16x16, i32x8, prelude::*, u16x16};

/// The `i16` weight or activation that stands for 1.0.
pub const ONE: i16 = 512;
/// Activations are clipped to this, and weights to half of it, so that a dot product of the two cannot overflow.
pub const MAX_ACTIVATION: i16 = 8 * ONE;
/// A sum is clipped to this before it is squared.
pub const MAX_SQUARED: i16 = 2 * ONE - 1;

/// Evaluates `body` with this processor's best instruction set, for which `simd` stands.
macro_rules! with_simd {
    ($simd:pat => $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $body)
    };
}
pub(super) use with_simd;

/// A value that starts a cache line, so that no vector in it lies across two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

impl<T> Deref for Aligned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// `N` must be a multiple of 16.
#[derive(Clone, Copy)]
pub struct Neurons<S, const N: usize> {
    pub simd: S,
    pub values: [i16; N],
}

impl<S: Simd, const N: usize> Neurons<S, N> {
    #[inline(always)]
    pub fn new(simd: S, values: [i16; N]) -> Self {
        const { assert!(N.is_multiple_of(16)) };
        Self { simd, values }
    }

    /// The neurons of all `parts`, one after another.
    #[inline(always)]
    pub fn joined<const PARTS: usize, const M: usize>(parts: [Neurons<S, M>; PARTS]) -> Self {
        const { assert!(N == PARTS * M) };
        let mut values = [0; N];
        for (values, part) in iter::zip(values.as_chunks_mut().0, &parts) {
            *values = part.values;
        }
        Self::new(parts[0].simd, values)
    }

    /// Each of `sums`, or the nearest that an `i16` can hold.
    #[inline(always)]
    pub fn saturating_from(simd: S, sums: &[i32; N]) -> Self {
        let mut values = [0; N];
        for (narrow, wide) in iter::zip(values.chunks_exact_mut(16), sums.chunks_exact(16)) {
            let (low, high) = wide.split_at(8);
            let (low, high) = (i32x8::from_slice(simd, low), i32x8::from_slice(simd, high));
            low.saturating_narrow(high).store_slice(narrow);
        }
        Self::new(simd, values)
    }

    /// The activation function, which makes negative sums zero.
    #[inline(always)]
    pub fn relu(self) -> Self {
        self.max(&[0; N])
    }

    /// [`Self::relu`] with an upper limit, for neurons that go into a dot product.
    #[inline(always)]
    pub fn clipped_relu(self) -> Self {
        self.relu().min(&[MAX_ACTIVATION; N])
    }

    /// Squared clipped ReLU (SCReLU): each sum is clipped to between zero and [`MAX_SQUARED`], and then squared.
    #[inline(always)]
    pub fn squared_relu(self) -> Self {
        // A sum loses its last two bits, so that its square fits in sixteen.
        self.relu().combine(
            &[MAX_SQUARED; N],
            #[inline(always)]
            |sums, limit| {
                let quarters: u16x16<S> = (sums.min(limit) >> 2).bitcast();
                ((quarters * quarters) >> (ONE.ilog2() - 4)).bitcast()
            },
        )
    }

    #[inline(always)]
    pub fn min(self, row: &[i16; N]) -> Self {
        self.combine(row, i16x16::min)
    }

    #[inline(always)]
    pub fn max(self, row: &[i16; N]) -> Self {
        self.combine(row, i16x16::max)
    }

    #[inline(always)]
    pub fn saturating_add(self, row: &[i16; N]) -> Self {
        self.combine(row, i16x16::saturating_add)
    }

    /// Rounds down. The `divisor` must be a power of two.
    #[inline(always)]
    pub fn divided_by(self, divisor: i16) -> Self {
        self.combine(&[0; N], |own, _| own >> divisor.ilog2())
    }

    #[inline(always)]
    pub fn add_scaled(self, row: &[i16; N], factor: i16) -> Self {
        self + &Self::new(self.simd, *row)
            .combine(&[factor; N], Mul::mul)
            .values
    }

    #[inline(always)]
    pub fn dot(&self, weights: &[i16; N]) -> i32 {
        self.partial_dot(weights).reduce_sum()
    }

    /// [`Self::dot`] with each of eight `rows`. Adding up the lanes of eight vectors together takes a third of the work.
    #[inline(always)]
    pub fn dot_each(&self, rows: &[[i16; N]; 8]) -> [i32; 8] {
        let mut sums = [i32x8::splat(self.simd, 0); 8];
        for (sums, row) in iter::zip(&mut sums, rows) {
            *sums = self.partial_dot(row);
        }
        let [a, b, c, d, e, f, g, h] = sums;
        let first = add_pairs(add_pairs(a, b), add_pairs(c, d));
        let second = add_pairs(add_pairs(e, f), add_pairs(g, h));
        *add_pairs(first, second)
    }

    /// The dot product is the sum of these lanes.
    #[inline(always)]
    fn partial_dot(&self, weights: &[i16; N]) -> i32x8<S> {
        let mut sums = i32x8::splat(self.simd, 0);
        for (own, weights) in iter::zip(self.values.chunks_exact(16), weights.chunks_exact(16)) {
            let weights = i16x16::from_slice(self.simd, weights);
            sums += i16x16::from_slice(self.simd, own).pairwise_dot_product(weights);
        }
        sums
    }

    #[inline(always)]
    fn combine(
        mut self,
        other: &[i16; N],
        operation: impl Fn(i16x16<S>, i16x16<S>) -> i16x16<S>,
    ) -> Self {
        for (own, other) in iter::zip(self.values.chunks_exact_mut(16), other.chunks_exact(16)) {
            let other = i16x16::from_slice(self.simd, other);
            operation(i16x16::from_slice(self.simd, own), other).store_slice(own);
        }
        self
    }
}

/// The sums of neighbouring lanes: four from `first`, and then four from `second`.
#[inline(always)]
fn add_pairs<S: Simd>(first: i32x8<S>, second: i32x8<S>) -> i32x8<S> {
    first.unzip_low(second) + first.unzip_high(second)
}

impl<S: Simd, const N: usize> Add<&[i16; N]> for Neurons<S, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, row: &[i16; N]) -> Self {
        self.combine(row, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use fastrand::Rng;
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// Every instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let levels = [
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            Some(best),
        ];
        levels.into_iter().flatten().collect()
    }

    fn check_against_plain_arithmetic(simd: impl Simd, rng: &mut Rng) {
        const N: usize = 32;
        let mut row = |limit: i16| -> [i16; N] { array::from_fn(|_| rng.i16(-limit..=limit)) };
        let (sums, weights) = (row(3 * MAX_ACTIVATION), row(MAX_ACTIVATION / 2));
        let rows: [_; 8] = array::from_fn(|_| row(MAX_ACTIVATION / 2));
        let neurons = Neurons::new(simd, sums);

        assert_eq!(
            (neurons + &weights).values,
            array::from_fn(|n| sums[n] + weights[n])
        );
        assert_eq!(
            neurons.add_scaled(&weights, -1).values,
            array::from_fn(|n| sums[n] - weights[n])
        );

        let each =
            |operation: fn(i16, i16) -> i16| array::from_fn(|n| operation(sums[n], weights[n]));
        assert_eq!(neurons.min(&weights).values, each(i16::min));
        assert_eq!(neurons.max(&weights).values, each(i16::max));
        assert_eq!(
            neurons.divided_by(4).values,
            sums.map(|sum| sum.div_euclid(4))
        );
        let tripled = (neurons + &sums).saturating_add(&sums);
        assert_eq!(tripled.values, sums.map(|sum| sum.saturating_mul(3)));

        let squared = |sum: i16| {
            (i32::from(sum.clamp(0, MAX_SQUARED) / 4 * 4).pow(2) / i32::from(ONE)) as i16
        };
        assert_eq!(
            neurons.divided_by(8).squared_relu().values,
            sums.map(|sum| squared(sum / 8))
        );

        let activated = neurons.clipped_relu();
        assert_eq!(
            activated.values,
            sums.map(|sum| sum.clamp(0, MAX_ACTIVATION))
        );
        let dot = |row: [i16; N]| -> i32 {
            iter::zip(activated.values, row)
                .map(|(a, b)| i32::from(a) * i32::from(b))
                .sum()
        };
        assert_eq!(activated.dot(&weights), dot(weights));
        assert_eq!(activated.dot_each(&rows), rows.map(dot));

        let wide: [i32; N] = array::from_fn(|_| rng.i32(-60_000..=60_000));
        let saturated = wide.map(|sum| sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        assert_eq!(Neurons::saturating_from(simd, &wide).values, saturated);
    }

    #[test]
    fn every_instruction_set_gives_the_same_numbers() {
        let rng = &mut Rng::with_seed(1);
        for level in levels() {
            for _ in 0..200 {
                dispatch!(level, simd => check_against_plain_arithmetic(simd, rng));
            }
        }
    }
}
