//! Draws the README's picture. It needs a pseudo-terminal, which only Unix has.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
use unix::main;

#[cfg(not(unix))]
fn main() {
    eprintln!("This needs a Unix system.");
}
