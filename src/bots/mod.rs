//! The two protocols that bots speak.

pub mod serve;
