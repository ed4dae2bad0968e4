//! The value of `--moves`: a game as its moves.

use anyhow::bail;
use tictactoe::{AnyGame, Cell, Foul, Mark, Rules, Variant};

use crate::{notation::DigitLayout, text::cut};

/// Moves in any case, with spaces, commas or nothing between them. On 3x3 a digit is a move too.
pub fn parse(text: &str, rules: Rules, digits: DigitLayout) -> anyhow::Result<Vec<Cell>> {
    let is_classic = DigitLayout::apply_to(rules);
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let after_letter = rest
            .strip_prefix(|c: char| c.is_ascii_alphabetic())
            .unwrap_or(rest);
        let number_length = after_letter.bytes().take_while(u8::is_ascii_digit).count();
        // No row of 3x3 has two digits, so a second one starts the next move.
        let is_on_classic = is_classic
            && !rest.starts_with(|c: char| c.is_ascii_alphabetic() && c.to_ascii_lowercase() > 'c');
        let number_length = if is_on_classic {
            number_length.min(1)
        } else {
            number_length
        };
        let (word, after) = rest.split_at(rest.len() - after_letter.len() + number_length);
        let by_digit = || digits.cell(word.parse().ok().filter(|_| is_classic)?);
        let Some(cell) = word.parse().ok().or_else(by_digit) else {
            let typed = cut(rest.split(is_gap).next().unwrap_or(rest), 12);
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
        rest = after.trim_start_matches(is_gap);
    }
    Ok(moves)
}

pub fn play(moves: Vec<Cell>, variant: Variant, opener: Mark) -> anyhow::Result<AnyGame> {
    let mut game = variant.start(opener);
    for (cell, number) in moves.into_iter().zip(1..) {
        if let Err(foul) = game.play(cell) {
            let grid = variant.grid();
            let may_be_larger = foul == Foul::OffBoard && variant.is_resizable();
            let advice = may_be_larger.then(|| {
                format!(
                    ", which is {}x{} unless --size says more",
                    grid.rows(),
                    grid.cols()
                )
            });
            bail!(
                "--moves: move {number} ({cell}) is illegal: {foul}{}",
                advice.unwrap_or_default()
            );
        }
    }
    Ok(game)
}
