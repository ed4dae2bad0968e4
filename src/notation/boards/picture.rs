//! Prints a board as plain text. The parser can read it back, unless it is Ultimate's or has notes.

use std::{
    io::{self, Write},
    iter,
};

use tictactoe::{Cell, Game, Outcome, Rules};
use unicode_width::UnicodeWidthStr;

use super::{Board, Labels};
use crate::notation::{DigitLayout, only_playable_board};

/// Writes an unlabelled 3x3 board as a drawing with bars, and any other board with labels.
/// The `highlighted` cells are in square brackets, and `notes` replace the dots of empty cells.
pub fn write_board(
    out: &mut impl Write,
    board: &Board,
    highlighted: &[Cell],
    notes: &[(Cell, String)],
) -> io::Result<()> {
    let ((rows, cols), labels) = (board.size(), &board.labels);
    let mut is_highlighted = vec![false; rows * cols];
    for cell in highlighted {
        is_highlighted[cell.row * cols + cell.col] = true;
    }
    let symbols = board.symbol_names(usize::MAX);
    let text_at = |cell: Cell| match board.rows[cell.row][cell.col] {
        Some(id) => symbols[id.index()].as_str(),
        None => {
            let note = notes.iter().find(|(noted, _)| *noted == cell);
            note.map_or(".", |(_, text)| text)
        }
    };

    let texts = symbols.iter().chain(notes.iter().map(|(_, text)| text));
    let text_width = texts.map(|text| text.width()).max().unwrap_or(1);
    let col_label_widths = (0..cols).map(|col| labels.col(col).width());
    let cell_width = col_label_widths.fold(text_width, usize::max);
    let row_label_widths = (0..rows).map(|row| labels.row(row).width());
    let margin = row_label_widths.max().unwrap_or(0);
    let push_cell = |line: &mut String, text: &str, in_brackets: bool| {
        line.push(if in_brackets { '[' } else { ' ' });
        line.push_str(text);
        line.push(if in_brackets { ']' } else { ' ' });
        line.extend(iter::repeat_n(' ', cell_width.saturating_sub(text.width())));
    };

    let has_bars = (rows, cols) == (3, 3) && *labels == Labels::default();
    if !has_bars {
        let mut line = " ".repeat(margin + 1);
        (0..cols).for_each(|col| push_cell(&mut line, &labels.col(col), false));
        writeln!(out, "{}", line.trim_end())?;
    }
    for row in 0..rows {
        let mut line = String::new();
        if !has_bars {
            line = format!("{:>margin$} ", labels.row(row));
        } else if row > 0 {
            writeln!(out, "{0}+{0}+{0}", "-".repeat(cell_width + 2))?;
        }
        for col in 0..cols {
            if has_bars && col > 0 {
                line.push('|');
            }
            let text = text_at(Cell::new(row, col));
            push_cell(&mut line, text, is_highlighted[row * cols + col]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Highlights the lines that ended `game`, or the mark that vanishes next. Free cells of 3x3 show their digits.
pub fn write_game(out: &mut impl Write, game: &Game, digits: DigitLayout) -> io::Result<()> {
    if game.variant().is_ultimate() {
        return write_ultimate(out, game, digits, &[], &[]);
    }
    let highlighted: Vec<Cell> = match game.outcome() {
        Outcome::Win(win) => win.cells().collect(),
        _ => Vec::from_iter(game.vanishing()),
    };
    let is_3x3 = game.rules() == Rules::CLASSIC;
    let notes = if is_3x3 {
        cell_digits(digits)
    } else {
        Vec::new()
    };
    write_board(out, &Board::from_game(game), &highlighted, &notes)
}

/// Notes for [`write_board`] that put its digit in each free cell of 3x3.
pub fn cell_digits(digits: DigitLayout) -> Vec<(Cell, String)> {
    let cells = Rules::CLASSIC.cells();
    cells
        .map(|cell| (cell, digits.key(cell).to_string()))
        .collect()
}

/// Draws each small board under its digit. A legal move shows its cell's digit if there is only one
/// board to play in, and otherwise `*`. `highlighted` and `notes` are as for [`write_board`].
pub fn write_ultimate(
    out: &mut impl Write,
    game: &Game,
    digits: DigitLayout,
    highlighted: &[Cell],
    notes: &[(Cell, String)],
) -> io::Result<()> {
    let (legal, only_board) = (game.legal_moves(), only_playable_board(game));
    let text_at = |cell: Cell| {
        let note = notes.iter().find(|(noted, _)| *noted == cell);
        let within_only_board = only_board.and_then(|board| board.within(cell));
        match (game.mark_at(cell), note, within_only_board) {
            (Some(mark), ..) => mark.to_string(),
            (_, Some((_, note)), _) => note.clone(),
            (.., Some(within)) => digits.key(within).to_string(),
            _ if legal.contains(&cell) => "*".to_owned(),
            _ => ".".to_owned(),
        }
    };
    let text_width = notes.iter().map(|(_, note)| note.width()).max();
    let cell_width = text_width.unwrap_or(1) + 2;

    for boards in game.small_boards().chunks(3) {
        for board in boards {
            let title = format!(" {} ", digits.key(board.place));
            write!(out, "+{title:-^0$}", 3 * cell_width)?;
        }
        writeln!(out, "+")?;
        for row in 0..3 {
            for board in boards {
                write!(out, "|")?;
                for cell in (0..3).map(|col| board.cell(Cell::new(row, col))) {
                    let mut text = text_at(cell);
                    if highlighted.contains(&cell) {
                        text = format!("[{text}]");
                    }
                    write!(out, "{text:^cell_width$}")?;
                }
            }
            writeln!(out, "|")?;
        }
    }
    writeln!(out, "+{0}+{0}+{0}+", "-".repeat(3 * cell_width))
}
