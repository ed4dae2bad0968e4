//! Parses the value of `--moves`, and plays those moves.

use anyhow::bail;
use tictactoe::{AnyGame, Cell, Foul, Mark, Rules, Variant};

use crate::{notation::DigitLayout, text::cut};

/// Accepts `h8 i9`, `H8,I9` and `h8i9`. On 3x3 a digit is a move too, so `519` is three moves.
pub fn parse(text: &str, rules: Rules, digits: DigitLayout) -> anyhow::Result<Vec<Cell>> {
    let is_classic = rules == Rules::CLASSIC;
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (word, after) = rest.split_at(token_length(rest, is_classic));
        let by_digit = || digits.cell(word.parse().ok().filter(|_| is_classic)?);
        let Some(cell) = word.parse().ok().or_else(by_digit) else {
            let typed = cut(rest.split(is_separator).next().unwrap_or(rest), 12);
            let or_digit = if is_classic {
                ", or a digit from 1 to 9"
            } else {
                ""
            };
            bail!(
                "--moves: move {} ({typed}) is not a cell: use a letter and a number, such as b2{or_digit}",
                moves.len() + 1
            );
        };
        moves.push(cell);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// The length of the move at the start of `text`: an optional letter, then a number.
fn token_length(text: &str, is_classic: bool) -> usize {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
    let letters = usize::from(letter.is_some());
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit);
    // On 3x3 a second digit starts the next move. `h10` stays whole, to be reported as off the board.
    let is_on_3x3 = is_classic && letter.is_none_or(|letter| letter.to_ascii_lowercase() <= b'c');
    let max_digits = if is_on_3x3 { 1 } else { usize::MAX };
    letters + digits.take(max_digits).count()
}

pub fn play(moves: Vec<Cell>, variant: Variant, opener: Mark) -> anyhow::Result<AnyGame> {
    let mut game = variant.start(opener);
    for (cell, number) in moves.into_iter().zip(1..) {
        if let Err(foul) = game.play(cell) {
            let error = format!("--moves: move {number} ({cell}) is illegal: {foul}");
            if foul == Foul::OffBoard && variant.is_resizable() {
                let (rows, cols) = (variant.grid().rows(), variant.grid().cols());
                bail!("{error}, which is {rows}x{cols} unless --size says more");
            }
            bail!(error);
        }
    }
    Ok(game)
}
