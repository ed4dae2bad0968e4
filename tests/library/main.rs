//! The library from outside, through its public API only.

mod oracle;
mod rules;
