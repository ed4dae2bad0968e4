//! A board as plain lines of text, which the reader can read back.

use std::io::{self, Write};

use tictactoe::{Cell, Game, Outcome};
use unicode_width::UnicodeWidthStr;

use crate::app::{Digits, notation::column_name};

/// What one cell shows.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    /// `None` for an empty cell.
    pub text: Option<&'a str>,
    /// Marked cells stand in square brackets.
    pub marked: bool,
}

/// Writes 3x3 between bars, and any other board with column letters and row numbers.
/// `width` is that of the widest text.
pub fn write<'a>(
    out: &mut impl Write,
    (rows, cols): (usize, usize),
    width: usize,
    face: impl Fn(Cell) -> Face<'a>,
) -> io::Result<()> {
    let is_classic = (rows, cols) == (3, 3);
    let width = width.max(column_name(cols.saturating_sub(1)).len());
    let margin = rows.to_string().len();
    let push = |line: &mut String, text: &str, marked: bool| {
        let (open, close) = if marked { ('[', ']') } else { (' ', ' ') };
        line.push(open);
        line.push_str(text);
        line.push(close);
        line.extend(std::iter::repeat_n(' ', width.saturating_sub(text.width())));
    };
    if !is_classic {
        let mut line = " ".repeat(margin + 1);
        (0..cols).for_each(|col| push(&mut line, &column_name(col), false));
        writeln!(out, "{}", line.trim_end())?;
    }
    for row in 0..rows {
        if is_classic && row > 0 {
            writeln!(out, "{0}+{0}+{0}", "-".repeat(width + 2))?;
        }
        let mut line = if is_classic {
            String::new()
        } else {
            format!("{:>margin$} ", row + 1)
        };
        for col in 0..cols {
            let Face { text, marked } = face(Cell::new(row, col));
            line.extend((is_classic && col > 0).then_some('|'));
            push(&mut line, text.unwrap_or("."), marked);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Writes `game` with its winning lines marked, or else `pointed`. With `digits`, the free cells
/// of 3x3 show theirs.
pub fn write_game(
    out: &mut impl Write,
    game: &Game,
    digits: Option<Digits>,
    pointed: Option<Cell>,
) -> io::Result<()> {
    let rules = game.rules();
    let marked: Vec<Cell> = match game.outcome() {
        Outcome::Win(win) => win.cells().collect(),
        _ => Vec::from_iter(pointed),
    };
    let digits = digits.filter(|_| Digits::apply_to(rules));
    let text = |cell| {
        game.mark_at(cell)
            .map(|mark| mark.to_string())
            .or(digits.map(|digits| digits.label(rules, cell)))
    };
    let texts: Vec<Option<String>> = rules.cells().map(text).collect();
    write(out, (rules.rows(), rules.cols()), 1, |cell| Face {
        text: texts[cell.row * rules.cols() + cell.col].as_deref(),
        marked: marked.contains(&cell),
    })
}
