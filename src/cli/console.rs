//! Lines in and lines out, for the line-by-line game.

use std::io::{self, BufRead, IsTerminal, Read, Write};

/// The rest of a longer line is dropped, so that endless input cannot fill the memory.
const LONGEST_LINE: u64 = 1024;

/// Whether someone is typing, so that questions make sense.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// Unlike `println!`, reports a closed pipe instead of panicking.
pub fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// The next line, trimmed; `None` at the end of input.
pub fn ask(prompt: &str) -> io::Result<Option<String>> {
    if is_interactive() {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return if is_interactive() {
            say("").map(|()| None)
        } else {
            Ok(None)
        };
    }
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(
        String::from_utf8_lossy(&line)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned(),
    ))
}

/// Asks until `parse` accepts the answer; `None` at the end of input.
pub fn ask_for<T>(
    prompt: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    while let Some(answer) = ask(prompt)? {
        match parse(&answer) {
            Ok(value) => return Ok(Some(value)),
            Err(why) => say(&format!("Once more: {why}."))?,
        }
    }
    Ok(None)
}
