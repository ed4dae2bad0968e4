//! `tictactoe completions`: a script for a shell, which knows the values of the flags.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::Flags;

pub fn print_completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    let mut command = with_values(Flags::command());
    clap_complete::generate(shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    io::stdout().write_all(&script)
}

fn with_values(command: Command) -> Command {
    command.mut_args(offer_values).mut_subcommands(with_values)
}

/// Without a word from us, a shell offers file names. The flags' own parsers take more spellings than
/// are worth offering, and word their own errors, so the values are listed here.
fn offer_values(arg: Arg) -> Arg {
    match arg.get_long() {
        Some("vs" | "as") => arg.value_parser(["human", "easy", "medium", "hard", "expert"]),
        Some("symbol" | "to-move") => arg.value_parser(["x", "o"]),
        Some("variant") => arg.value_parser(["standard", "ultimate", "vanishing", "misere"]),
        Some("in") => arg.value_parser(["2", "3", "4", "5", "6"]),
        Some("first") => arg.value_parser(["1", "2"]),
        Some(_) if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        Some(_) | None => arg,
    }
}
