//! A board as plain lines of text, which the reader can read back unless it is a board of small boards.

use std::io::{self, Write};

use tictactoe::{AnyGame, Cell, Outcome};
use unicode_width::UnicodeWidthStr;

use super::Labels;
use crate::notation::DigitLayout;

/// What one cell shows.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    /// `None` for an empty cell.
    pub text: Option<&'a str>,
    /// Marked cells stand in square brackets.
    pub marked: bool,
}

/// Writes 3x3 between bars, unless it has `labels` of its own, and any other board with labels.
/// `width` is that of the widest text.
pub fn write<'a>(
    out: &mut impl Write,
    (rows, cols): (usize, usize),
    labels: &Labels,
    width: usize,
    face: impl Fn(Cell) -> Face<'a>,
) -> io::Result<()> {
    let is_classic = (rows, cols) == (3, 3) && *labels == Labels::default();
    let width = (0..cols)
        .map(|col| labels.col(col).width())
        .fold(width, usize::max);
    let margin = (0..rows)
        .map(|row| labels.row(row).width())
        .max()
        .unwrap_or(0);
    let push = |line: &mut String, text: &str, marked: bool| {
        let (open, close) = if marked { ('[', ']') } else { (' ', ' ') };
        line.push(open);
        line.push_str(text);
        line.push(close);
        line.extend(std::iter::repeat_n(' ', width.saturating_sub(text.width())));
    };
    if !is_classic {
        let mut line = " ".repeat(margin + 1);
        (0..cols).for_each(|col| push(&mut line, &labels.col(col), false));
        writeln!(out, "{}", line.trim_end())?;
    }
    for row in 0..rows {
        if is_classic && row > 0 {
            writeln!(out, "{0}+{0}+{0}", "-".repeat(width + 2))?;
        }
        let mut line = if is_classic {
            String::new()
        } else {
            format!("{:>margin$} ", labels.row(row))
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

/// Writes `game` with its deciding lines marked, or the mark that goes next. The free cells of 3x3 show their digits.
pub fn write_game(out: &mut impl Write, game: &AnyGame, digits: DigitLayout) -> io::Result<()> {
    if !game.small_boards().is_empty() {
        return write_small_boards(out, game);
    }
    let rules = game.grid();
    let marked: Vec<Cell> = match game.outcome() {
        Outcome::Win(win) => win.cells().collect(),
        _ => Vec::from_iter(game.vanishing()),
    };
    let digits = DigitLayout::apply_to(rules).then_some(digits);
    let text = |cell| {
        game.mark_at(cell)
            .map(|mark| mark.to_string())
            .or(digits.map(|digits| digits.label(rules, cell)))
    };
    let texts: Vec<Option<String>> = rules.cells().map(text).collect();
    write(
        out,
        (rules.rows(), rules.cols()),
        &Labels::default(),
        1,
        |cell| Face {
            text: texts[cell.row * rules.cols() + cell.col].as_deref(),
            marked: marked.contains(&cell),
        },
    )
}

/// With bars between the small boards, and `*` on the cells that can be played.
fn write_small_boards(out: &mut impl Write, game: &AnyGame) -> io::Result<()> {
    let legal = game.legal_moves();
    writeln!(out, "  a b c   d e f   g h i")?;
    for row in 0..9 {
        if row == 3 || row == 6 {
            writeln!(out, "  ------+-------+------")?;
        }
        write!(out, "{}", row + 1)?;
        for cell in (0..9).map(|col| Cell::new(row, col)) {
            let bar = if cell.col == 3 || cell.col == 6 {
                " |"
            } else {
                ""
            };
            match game.mark_at(cell) {
                Some(mark) => write!(out, "{bar} {mark}")?,
                None if legal.contains(&cell) => write!(out, "{bar} *")?,
                None => write!(out, "{bar} .")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
