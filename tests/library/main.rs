//! The library from outside, through its public API only.

mod field;
mod oracle;
mod rules;
