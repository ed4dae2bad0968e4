//! What the coach writes on a board: a hint and its cells, the worth of moves, and the numbers of a line.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Line,
    widgets::{Clear, Widget},
};
use tictactoe::{Cell, Mark, RatedMove, Value, Worth};

use super::{BoardWidget, brush::Brush, put};
use crate::{
    app::coach::{FEW, notable, worth},
    ui::{
        Theme, extent,
        geometry::{Geometry, Scale},
    },
};

/// A cell of this many columns has room for words, such as "loses in 3".
const WIDE_CELL: u16 = 11;

#[derive(Clone, Copy, Default)]
pub struct Notes<'a> {
    /// A hint, or the better move in a review.
    pub advice: Option<Cell>,
    /// The cells that the hint speaks of.
    pub concerns: &'a [Cell],
    /// Best first.
    pub values: &'a [RatedMove],
    /// How many of the last moves are numbered.
    pub numbered: usize,
    /// A move that the host has yet to confirm. It shows at once, as a shade.
    pub in_flight: Option<Cell>,
}

impl BoardWidget<'_> {
    /// `locate` gives the brush for a cell and its place under that, unless the cell is hidden.
    pub(super) fn write_notes(
        &self,
        locate: impl Fn(Cell) -> Option<(Brush, Cell)>,
        shows_digits: bool,
        buf: &mut Buffer,
    ) {
        let (game, notes) = (self.game, self.notes);
        let is_advised = |cell| notes.advice == Some(cell);
        for (rank, rated) in notable(notes.values) {
            if let Some((brush, place)) = locate(rated.cell) {
                let has_a_sign =
                    shows_digits || is_advised(rated.cell) || notes.concerns.contains(&rated.cell);
                let style = worth_style(rated.worth, rank, game.turn(), self.theme);
                match brush.geometry.scale {
                    Scale::Drawn(_) => brush.caption(rated.worth, style, has_a_sign, place, buf),
                    _ if is_advised(rated.cell) || notes.concerns.contains(&rated.cell) => {}
                    // In bold, these letters would weigh as much as the marks.
                    Scale::Dense => {
                        brush.sign(short_sign(rated.worth, rank), style.not_bold(), place, buf)
                    }
                    // Brackets leave room for one character.
                    _ if self.cursor == Some(rated.cell) => {}
                    _ => brush.text(
                        &worth::label(rated.worth),
                        style,
                        brush.geometry.middle(place),
                        buf,
                    ),
                }
            }
        }
        for &cell in notes.concerns.iter().filter(|&&cell| !is_advised(cell)) {
            if let Some((brush, place)) = locate(cell) {
                brush.concern(game.mark_at(cell), shows_digits, place, buf);
            }
        }
        let line = &game.moves()[game.moves().len() - notes.numbered..];
        for (number, &cell) in (1..).zip(line) {
            if let Some((mark, (brush, place))) = game.mark_at(cell).zip(locate(cell)) {
                brush.number(number, mark, place, buf);
            }
        }
        if let Some((brush, place)) = notes.in_flight.and_then(&locate) {
            brush.sign(' ', Style::new(), place, buf);
            brush.mark(game.turn(), true, place, buf);
        }
        if let Some((brush, place)) = notes.advice.and_then(locate) {
            brush.advice(place, shows_digits, buf);
        }
    }
}

impl Brush {
    /// Centred on `middle`.
    fn text(self, text: &str, style: Style, middle: Position, buf: &mut Buffer) {
        let line = Line::styled(text, style);
        let width = extent(line.width());
        let area = Rect::new(middle.x - (width - 1) / 2, middle.y, width, 1);
        Clear.render(area, buf);
        line.render(area, buf);
    }

    /// In words if they fit, and below the middle if that `has_a_sign`.
    fn caption(self, worth: Worth, style: Style, has_a_sign: bool, cell: Cell, buf: &mut Buffer) {
        let (width, mut middle) = (self.geometry.cell(cell).width, self.geometry.middle(cell));
        middle.y += u16::from(has_a_sign);
        let words = Some(worth.to_string())
            .filter(|words| width >= WIDE_CELL && words.len() <= width.into());
        self.text(
            &words.unwrap_or_else(|| worth::label(worth)),
            style,
            middle,
            buf,
        );
    }

    /// A hollow diamond, where it damages no drawn mark. A letter is underlined instead.
    fn concern(self, mark: Option<Mark>, shows_digit: bool, cell: Cell, buf: &mut Buffer) {
        let (middle, accent) = (self.geometry.middle(cell), self.theme.accent);
        match (self.geometry.scale, mark) {
            (Scale::Drawn(_), Some(mark)) => put(buf, self.blank_in(mark, cell), '◇', accent),
            (Scale::Drawn(_), None) if shows_digit => {
                put(buf, (middle.x - 2, middle.y), '◇', accent);
                put(buf, (middle.x + 2, middle.y), '◇', accent);
            }
            (_, Some(_)) => buf.set_style(Rect::new(middle.x, middle.y, 1, 1), accent.underlined()),
            (_, None) => put(buf, middle, '◇', accent),
        }
    }

    /// Within a drawn mark, or in the place of a letter. A tile that is lit stays so.
    fn number(self, number: usize, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let is_drawn = matches!(self.geometry.scale, Scale::Drawn(_));
        let at = if is_drawn {
            self.blank_in(mark, cell)
        } else {
            self.geometry.middle(cell)
        };
        let style = buf.cell(at).map(|cell| cell.style()).unwrap_or_default();
        let lit = Style::new().add_modifier(style.add_modifier);
        self.text(
            &number.to_string(),
            lit.patch(self.theme.mark(mark)),
            at,
            buf,
        );
    }

    /// An O is hollow, and an X has a gap between its arms.
    fn blank_in(self, mark: Mark, cell: Cell) -> Position {
        let middle = self.geometry.middle(cell);
        match mark {
            Mark::O => middle,
            Mark::X => Position::new(middle.x, self.geometry.cell(cell).top()),
        }
    }
}

/// Wins and the best move stand out, and losses step back.
pub(super) fn worth_style(worth: Worth, rank: usize, mover: Mark, theme: Theme) -> Style {
    match worth.value() {
        Value::Win => theme.mark(mover),
        Value::Loss => theme.faint,
        Value::Unknown if rank == 0 => theme.accent,
        Value::Draw | Value::Unknown => Theme::STRONG,
    }
}

/// Where a cell is one character, the best few have the letters that their list gives them.
pub(super) fn short_sign(worth: Worth, rank: usize) -> char {
    let letter = ('A'..).take(FEW).nth(rank);
    letter.unwrap_or(match worth.value() {
        Value::Win => '+',
        Value::Draw => '=',
        Value::Loss => '-',
        Value::Unknown => '?',
    })
}

/// How to read what is shown of `values`, on a board whose cells have no room for words.
pub fn legend(values: &[RatedMove], geometry: Geometry) -> Option<String> {
    let shown: Vec<RatedMove> = notable(values).map(|(_, rated)| rated).collect();
    match geometry.of_one_cell() {
        _ if shown.is_empty() => None,
        Scale::Drawn(art) if art.size().width >= WIDE_CELL => None,
        Scale::Dense => {
            let meanings = [
                (Value::Win, ", + wins"),
                (Value::Draw, ", = draws"),
                (Value::Loss, ", - loses"),
                (Value::Unknown, ", ? is unproved"),
            ];
            let has_a_sign = |(value, _): &(Value, &str)| {
                shown
                    .iter()
                    .skip(FEW)
                    .any(|rated| rated.worth.value() == *value)
            };
            let others: String = meanings
                .into_iter()
                .filter(has_a_sign)
                .map(|(_, meaning)| meaning)
                .collect();
            Some(format!("Signs: A is the best move{others}"))
        }
        _ => Some(format!("Signs: {}", worth::legend(&shown))),
    }
}
