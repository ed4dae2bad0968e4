//! Draws the README's animation. It needs a pseudo-terminal, which only Unix has.

#[cfg(unix)]
mod row;
#[cfg(unix)]
mod svg;
#[cfg(unix)]
mod unix;

#[cfg(unix)]
use unix::main;

#[cfg(not(unix))]
fn main() {
    eprintln!("This needs a Unix system.");
}
