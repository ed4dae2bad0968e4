//! Runs the tuner. `make tune` builds it, and docs/internals/tuning.md describes it.

use std::process::ExitCode;

use clap::Parser;
use tictactoe::Tuner;

fn main() -> anyhow::Result<ExitCode> {
    let is_accepted = Tuner::parse().run()?;
    Ok(ExitCode::from(u8::from(!is_accepted)))
}
