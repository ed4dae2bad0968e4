//! The library from outside, through its public API only.

mod engine;
mod field;
mod negamax;
mod oracle;
mod puzzles;
mod rules;
mod skill;
mod study;
mod themes;
mod variants;
