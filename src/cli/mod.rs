//! The command line: its flags, and everything that runs without the full screen.

mod flags;

use anyhow::anyhow;
use clap::Parser;
pub use flags::Flags;

/// Reads the arguments. `--help` and `--version` print and exit here.
pub fn parse() -> anyhow::Result<Flags> {
    Flags::try_parse().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // clap's message and its tip, without the usage that follows them, on one line.
        let text = error.to_string();
        let lines =
            text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let parts: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
        anyhow!("{}", parts.join("; ").trim_start_matches("error: ").replace(":;", ":"))
    })
}
