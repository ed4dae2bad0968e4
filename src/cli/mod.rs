//! The command line: its flags, and everything that runs without the full screen.

mod analyze;
mod check;
mod completions;
mod flags;
mod friend;
mod launch;
mod moves;
mod plain;
mod position;
mod puzzle;
mod report;
mod sides;
mod values;

use std::io::{self, Write};

use anyhow::anyhow;
use clap::Parser;
pub use completions::print_completions;
pub use flags::{Flags, PlayingFlags, Task};
pub use launch::{launch, launch_puzzles, launch_with_a_friend};
pub use plain::play_line_by_line;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::text::is_command;

/// Reads the arguments. `--help` and `--version` print and exit here.
pub fn parse() -> anyhow::Result<Flags> {
    Flags::try_parse().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // clap's message and its tip, without the usage that follows them, on one line.
        let text = error.to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let parts: Vec<&str> = lines
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        anyhow!(
            "{}",
            parts
                .join("; ")
                .trim_start_matches("error: ")
                .replace(":;", ":")
        )
    })
}

/// Writes `value` as one line of JSON that is safe to show on a terminal.
fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    /// JSON itself only escapes the control codes below the space.
    struct Escaping;

    impl Formatter for Escaping {
        fn write_string_fragment<W: ?Sized + Write>(
            &mut self,
            out: &mut W,
            text: &str,
        ) -> io::Result<()> {
            text.chars().try_for_each(|c| {
                if is_command(c) {
                    write!(out, "\\u{:04x}", u32::from(c))
                } else {
                    write!(out, "{c}")
                }
            })
        }
    }

    value.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}
