//! The value of `--moves`: a game as its moves.

use anyhow::{Context, bail};
use tictactoe::{Cell, Game, Mark, Rules};

use crate::{app::Digits, text::cut};

/// Moves in any case, with spaces, commas or nothing between them. On 3x3 a digit is a move too.
pub fn parse(text: &str, rules: Rules, digits: Digits) -> anyhow::Result<Vec<Cell>> {
    let is_classic = Digits::apply_to(rules);
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let after_letter = rest
            .strip_prefix(|c: char| c.is_ascii_alphabetic())
            .unwrap_or(rest);
        let number_length = after_letter.bytes().take_while(u8::is_ascii_digit).count();
        // No row of 3x3 has two digits, so a second one starts the next move.
        let number_length = if is_classic {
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

pub fn play(moves: Vec<Cell>, rules: Rules, opener: Mark) -> anyhow::Result<Game> {
    Game::from_moves(rules, opener, moves).context("--moves")
}
