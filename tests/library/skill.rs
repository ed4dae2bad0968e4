//! The adaptive opponent.
