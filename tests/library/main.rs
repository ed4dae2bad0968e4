//! The library from outside, through its public API only.

mod analysis;
mod engine;
mod field;
mod kept_proofs;
mod kept_tables;
mod negamax;
mod oracle;
mod puzzles;
mod rules;
mod skill;
mod themes;
mod tournament;
mod variants;
