//! Lines in and lines out.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::mpsc::{self, Sender},
    thread,
};

use crate::runtime::{Exit, Heard, Message};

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

/// Reads a line only when it is asked to, so a script's moves wait for their turn.
pub struct Console {
    requests: Sender<()>,
    messages: Sender<Message>,
}

impl Console {
    pub fn spawn(messages: Sender<Message>) -> Self {
        let (requests, requested) = mpsc::channel();
        let console = Self {
            requests,
            messages: messages.clone(),
        };
        thread::spawn(move || {
            for () in requested {
                let message = match next_line() {
                    Ok(Some(line)) => Message::Heard(Heard::Line(line)),
                    Ok(None) | Err(_) => Message::End(Exit::Quit),
                };
                let _ = messages.send(message);
            }
        });
        console
    }

    pub fn prompt(&self, prompt: &str) -> io::Result<()> {
        if is_interactive() {
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
        }
        Ok(())
    }

    /// Has the event loop go round once more, after a change that was made while telling.
    pub fn wake(&self) {
        let _ = self.messages.send(Message::Wake);
    }

    /// The line comes to the event loop as a message.
    pub fn read_line(&self) {
        let _ = self.requests.send(());
    }
}

/// The next line, trimmed; `None` at the end of input.
fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?
        == 0
    {
        if is_interactive() {
            say("")?;
        }
        return Ok(None);
    }
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&line);
    Ok(Some(line.trim_start_matches('\u{feff}').trim().to_owned()))
}
