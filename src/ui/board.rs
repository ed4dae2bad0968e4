//! The board. The cursor, the last move, a hint and a winning line each have a shape of their own,
//! so that all four show without colour.

use ratatui::{layout::Rect, style::Style, text::Line};
use tictactoe::{Cell, Game, Mark, Outcome};

use super::{
    art,
    canvas::{Canvas, middle},
    layout::{BoardLayout, Scale},
    theme::Theme,
};
use crate::app::{Action, Digits, notation::column_name};

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub digits: Digits,
    pub cursor: Option<Cell>,
    /// A hint, or the better move in a review.
    pub advice: Option<Cell>,
}

impl BoardView<'_> {
    pub fn draw(&self, canvas: &mut Canvas, layout: BoardLayout) {
        let rules = self.game.rules();
        let outcome = self.game.outcome();
        let shows_digits = Digits::apply_to(rules) && outcome == Outcome::Open;
        let winning: Vec<Cell> = match outcome {
            Outcome::Win(win) => win.cells().collect(),
            _ => Vec::new(),
        };
        if layout.scale != Scale::Dotted {
            self.draw_grid(canvas, layout);
        }
        if !Digits::apply_to(rules) {
            self.draw_labels(canvas, layout);
        }
        for cell in rules.cells() {
            let area = layout.cell(cell);
            canvas.clickable(area, Action::Place(cell));
            let Some(mark) = self.game.mark_at(cell) else {
                self.draw_free(canvas, layout, cell, shows_digits);
                continue;
            };
            let style = match (winning.is_empty(), winning.contains(&cell)) {
                (true, _) => canvas.theme.mark(mark),
                (false, true) => canvas.theme.mark(mark).reversed(),
                (false, false) => canvas.theme.faint,
            };
            match layout.scale {
                Scale::Drawn { pixels, .. } => art::draw(canvas, area, mark, pixels, style),
                _ if winning.contains(&cell) => {
                    canvas.line(area, Line::styled(format!(" {mark} "), style))
                }
                _ => put_in_middle(canvas, area, if mark == Mark::X { 'X' } else { 'O' }, style),
            }
        }
        if let Some(advice) = self.advice {
            draw_advice(canvas, layout.cell(advice));
        }
        if let Some(cursor) = self.cursor {
            draw_cursor(
                canvas,
                layout.cell(cursor),
                canvas.theme.mark(self.game.turn()),
            );
        }
        if let Some(&last) = self.game.moves().last().filter(|_| winning.is_empty()) {
            draw_last_move(
                canvas,
                layout.cell(last),
                canvas.theme.mark(self.game.turn().other()),
            );
        }
    }

    fn draw_grid(&self, canvas: &mut Canvas, layout: BoardLayout) {
        let (grid, rules, faint) = (layout.grid, self.game.rules(), canvas.theme.faint);
        let verticals: Vec<u16> = (1..rules.cols())
            .map(|col| layout.cell(Cell::new(0, col)).x - 1)
            .collect();
        for &x in &verticals {
            (grid.top()..grid.bottom()).for_each(|y| canvas.put(x, y, '│', faint));
        }
        for y in (1..rules.rows()).map(|row| layout.cell(Cell::new(row, 0)).y - 1) {
            (grid.left()..grid.right()).for_each(|x| canvas.put(x, y, '─', faint));
            verticals.iter().for_each(|&x| canvas.put(x, y, '┼', faint));
        }
    }

    /// The cursor's own letter and number stand out, to read its coordinate by.
    fn draw_labels(&self, canvas: &mut Canvas, layout: BoardLayout) {
        let (grid, rules, faint) = (layout.grid, self.game.rules(), canvas.theme.faint);
        let style = |at_cursor: bool| if at_cursor { Theme::STRONG } else { faint };
        for col in 0..rules.cols() {
            let area = Rect {
                y: grid.y - 1,
                ..middle(layout.cell(Cell::new(0, col)))
            };
            let style = style(self.cursor.is_some_and(|cursor| cursor.col == col));
            canvas.line(area, Line::styled(column_name(col), style));
        }
        for row in 0..rules.rows() {
            let area = Rect {
                x: grid.x - 3,
                width: 2,
                ..middle(layout.cell(Cell::new(row, 0)))
            };
            let style = style(self.cursor.is_some_and(|cursor| cursor.row == row));
            canvas.line(area, Line::styled(format!("{:>2}", row + 1), style));
        }
    }

    fn draw_free(&self, canvas: &mut Canvas, layout: BoardLayout, cell: Cell, shows_digit: bool) {
        let digit = shows_digit
            .then(|| char::from_digit(self.digits.of(cell) as u32, 10))
            .flatten();
        if let Some(sign) = digit.or((layout.scale == Scale::Dotted).then_some('·')) {
            put_in_middle(canvas, layout.cell(cell), sign, canvas.theme.faint);
        }
    }
}

fn put_in_middle(canvas: &mut Canvas, cell: Rect, c: char, style: Style) {
    let at = middle(cell);
    canvas.put(at.x, at.y, c, style);
}

/// Heavy corners, or square brackets around a letter.
fn draw_cursor(canvas: &mut Canvas, cell: Rect, style: Style) {
    let (left, right, top, bottom) = (cell.x, cell.right() - 1, cell.y, cell.bottom() - 1);
    if cell.height == 1 {
        canvas.put(left, top, '[', style);
        canvas.put(right, top, ']', style);
        return;
    }
    for (y, start, end) in [(top, '┏', '┓'), (bottom, '┗', '┛')] {
        canvas.put(left, y, start, style);
        canvas.put(right, y, end, style);
        if cell.height > 3 {
            canvas.put(left + 1, y, '━', style);
            canvas.put(right - 1, y, '━', style);
        }
    }
}

/// A diamond, or one on each side where a digit needs the middle.
fn draw_advice(canvas: &mut Canvas, cell: Rect) {
    let (centre, style) = (middle(cell), canvas.theme.accent);
    let holds_digit = canvas
        .buf
        .cell(centre.as_position())
        .is_some_and(|held| held.symbol() != " ");
    if holds_digit && cell.width > 3 {
        canvas.put(centre.x - 2, centre.y, '◆', style);
        canvas.put(centre.x + 2, centre.y, '◆', style);
    } else {
        canvas.put(centre.x, centre.y, '◆', style);
    }
}

/// A dot beside a drawn mark. A letter is underlined, and bracketed where the cursor leaves room.
fn draw_last_move(canvas: &mut Canvas, cell: Rect, style: Style) {
    let centre = middle(cell);
    if cell.height > 1 {
        canvas.put(cell.right() - 1, centre.y, '•', style);
        return;
    }
    canvas.buf.set_style(centre, Style::new().underlined());
    for (x, bracket) in [(cell.x, '('), (cell.right() - 1, ')')] {
        if canvas
            .buf
            .cell((x, cell.y))
            .is_some_and(|side| side.symbol() == " ")
        {
            canvas.put(x, cell.y, bracket, style);
        }
    }
}
