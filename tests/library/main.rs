//! The library from outside, through its public API only.

mod engine;
mod field;
mod oracle;
mod rules;
mod variants;
