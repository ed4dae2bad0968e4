//! The coach: hints, the worth of every move, and the review of a round.

pub mod advice;
mod commentary;
mod overlay;
mod prospect;
mod review;
pub mod worth;

pub use overlay::{FEW, Overlay, notable};
pub use prospect::{Harm, Prospect};
pub use review::{Retry, Review};
