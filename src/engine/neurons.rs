//! Arithmetic on a layer of neurons, eight at a time with the processor's vector instructions (SIMD).
//!
//! Left to itself, the compiler vectorises only some of these loops.

use std::{
    iter,
    ops::{Add, AddAssign, Sub},
};

use wide::{i16x8, i32x4, i32x8};

/// The `i16` weight or activation that stands for 1.0.
pub const ONE: i16 = 512;
/// Activations are clipped to this, and weights to half of it, so that no dot product overflows.
pub const MAX_ACTIVATION: i16 = 8 * ONE;

/// `N` must be a multiple of 8.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Neurons<const N: usize>(pub [i16; N]);

impl<const N: usize> Neurons<N> {
    pub const ZERO: Self = Self([0; N]);

    /// `first` and then `second`, each of which has half of the neurons.
    #[inline(always)]
    pub fn joined(first: &[i16], second: &[i16]) -> Self {
        let mut both = Self::ZERO;
        both.0[..N / 2].copy_from_slice(first);
        both.0[N / 2..].copy_from_slice(second);
        both
    }

    /// The activation function: ReLU, which makes negative sums zero, with an upper limit.
    #[inline(always)]
    pub fn clipped_relu(self) -> Self {
        self.combine(&[0; N], i16x8::max)
            .combine(&[MAX_ACTIVATION; N], i16x8::min)
    }

    #[inline(always)]
    pub fn add_scaled(self, row: &[i16; N], factor: i16) -> Self {
        self.combine(row, |sums, weights| sums + weights * factor)
    }

    #[inline(always)]
    pub fn dot(&self, weights: &[i16; N]) -> i32 {
        let mut sums = i32x4::ZERO;
        for (&own, &weights) in iter::zip(self.0.as_chunks().0, weights.as_chunks().0) {
            sums += i16x8::new(weights).dot(i16x8::new(own));
        }
        sums.reduce_add()
    }

    #[inline(always)]
    fn combine(mut self, other: &[i16; N], operation: impl Fn(i16x8, i16x8) -> i16x8) -> Self {
        for (own, &other) in iter::zip(self.0.as_chunks_mut().0, other.as_chunks().0) {
            *own = operation(i16x8::new(*own), i16x8::new(other)).to_array();
        }
        self
    }
}

impl<const N: usize> Add<&[i16; N]> for Neurons<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, row: &[i16; N]) -> Self {
        self.combine(row, Add::add)
    }
}

impl<const N: usize> Sub<&[i16; N]> for Neurons<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, row: &[i16; N]) -> Self {
        self.combine(row, Sub::sub)
    }
}

/// Sums of more [`Neurons`] than an `i16` can hold.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct WideSums<const N: usize>([i32; N]);

impl<const N: usize> WideSums<N> {
    pub const ZERO: Self = Self([0; N]);

    #[inline(always)]
    pub fn saturated(&self) -> Neurons<N> {
        let mut narrow = Neurons::ZERO;
        for (narrow, &wide) in iter::zip(narrow.0.as_chunks_mut().0, self.0.as_chunks().0) {
            *narrow = i16x8::from_i32x8_saturate(i32x8::new(wide)).to_array();
        }
        narrow
    }
}

impl<const N: usize> AddAssign<Neurons<N>> for WideSums<N> {
    #[inline(always)]
    fn add_assign(&mut self, terms: Neurons<N>) {
        for (sums, &terms) in iter::zip(self.0.as_chunks_mut().0, terms.0.as_chunks().0) {
            *sums = (i32x8::new(*sums) + i32x8::from_i16x8(i16x8::new(terms))).to_array();
        }
    }
}
