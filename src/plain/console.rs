//! Lines in and lines out.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    mem,
    sync::mpsc::{self, Sender},
    thread,
};

use crate::{
    runtime::{Exit, Message},
    wording::Confirmation,
};

pub const PROMPT: &str = "> ";

/// The rest of a longer line is dropped, so that endless input cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1024;

/// Whether someone is typing, so that questions make sense.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// Unlike `println!`, reports a closed pipe instead of panicking.
pub fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub fn say_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| say(line.as_ref()))
}

pub fn ask(confirmation: &Confirmation) -> io::Result<()> {
    let Confirmation {
        question,
        consequence,
        ..
    } = confirmation;
    say(&format!("{consequence} {question} (yes or no)"))
}

/// One sentence to a line is easier to follow by ear.
pub fn say_sentences(text: &str) -> io::Result<()> {
    say_lines(text.split_inclusive(". ").map(str::trim_end))
}

pub fn ask_again(why: &str) -> io::Result<()> {
    say(&format!("Once more: {why}."))
}

/// Reads a line only when it is asked to, so a script's moves wait for their turn.
pub struct Console {
    requests: Sender<()>,
    /// A line has been asked for, and has not come yet.
    is_reading: bool,
    /// The prompt is the last thing that was printed.
    is_prompting: bool,
}

impl Console {
    /// Each line comes to the event loop as a [`Message::Line`].
    pub fn spawn(messages: Sender<Message>) -> Self {
        let (requests, requested) = mpsc::channel();
        thread::spawn(move || {
            for () in requested {
                let message = match next_line() {
                    Ok(Some(line)) => Message::Line(line),
                    Ok(None) | Err(_) => Message::Exit(Exit::Quit),
                };
                let _ = messages.send(message);
            }
        });
        Self {
            requests,
            is_reading: false,
            is_prompting: false,
        }
    }

    pub fn is_prompting(&self) -> bool {
        self.is_prompting
    }

    /// Prints `prompt` for someone at a terminal, and reads a line.
    pub fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if is_interactive() {
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
        }
        self.is_prompting = true;
        self.read_line();
        Ok(())
    }

    pub fn read_line(&mut self) {
        if !mem::replace(&mut self.is_reading, true) {
            let _ = self.requests.send(());
        }
    }

    pub fn on_line(&mut self) {
        (self.is_reading, self.is_prompting) = (false, false);
    }

    /// Ends the prompt's line, so that news can be printed while the player is typing.
    pub fn interrupt(&mut self) -> io::Result<()> {
        if mem::take(&mut self.is_prompting) && is_interactive() {
            say("")?;
        }
        Ok(())
    }
}

/// The next line, trimmed; `None` at the end of input.
fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?
        == 0
    {
        if is_interactive() {
            say("")?;
        }
        return Ok(None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&line);
    Ok(Some(line.trim_start_matches('\u{feff}').trim().to_owned()))
}
