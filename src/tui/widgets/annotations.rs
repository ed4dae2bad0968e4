//! What the coach writes on a board: a hint and its cells, the value of moves, and the numbers of a line.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Clear, Paragraph, Widget},
};
use tictactoe::{Cell, Game, Mark, RatedMove, Value};

use super::{BoardWidget, board::GridPainter, panel};
use crate::{
    coach::{TOP_MOVES, shown_moves},
    notation::DigitLayout,
    tui::{
        art::StoneSize,
        geometry::{Geometry, Scale, to_u16},
        theme::{Theme, put},
    },
    wording::coach,
};

/// A cell of this many columns has room for words, such as "loses in 3".
const WIDE_CELL: u16 = 11;

#[derive(Clone, Default)]
pub struct Annotations<'a> {
    /// A hint, or the better move in a review.
    pub hint: Option<Cell>,
    /// The cells that the coach speaks of.
    pub related: Vec<Cell>,
    /// Best first.
    pub values: &'a [RatedMove],
    /// How many of the last moves are numbered.
    pub numbered: usize,
    /// A move that the host has yet to confirm. It shows at once, as a shade.
    pub in_flight: Option<Cell>,
}

impl BoardWidget<'_> {
    /// `locate` gives the painter for a cell and its place under that, unless the cell is hidden.
    pub(super) fn annotate(
        &self,
        locate: impl Fn(Cell) -> Option<(GridPainter, Cell)>,
        shows_digits: bool,
        buf: &mut Buffer,
    ) {
        let (game, annotations) = (self.game, &self.annotations);
        let is_hinted = |cell| annotations.hint == Some(cell);
        for (rank, rated) in shown_moves(annotations.values) {
            if let Some((painter, place)) = locate(rated.cell) {
                let has_a_sign = shows_digits
                    || is_hinted(rated.cell)
                    || annotations.related.contains(&rated.cell);
                let style = value_style(rated.value, rank, game.turn(), self.theme);
                match painter.geometry.scale {
                    Scale::Drawn(_) => painter.caption(rated.value, style, has_a_sign, place, buf),
                    _ if is_hinted(rated.cell) || annotations.related.contains(&rated.cell) => {}
                    // In bold, these letters would weigh as much as the marks.
                    Scale::Dense => {
                        painter.sign(short_sign(rated.value, rank), style.not_bold(), place, buf)
                    }
                    // Brackets leave room for one character.
                    Scale::Ruled | Scale::Spaced if self.cursor == Some(rated.cell) => {}
                    _ => painter.text(
                        &coach::value_label(rated.value),
                        style,
                        painter.geometry.middle(place),
                        buf,
                    ),
                }
            }
        }
        for &cell in annotations.related.iter().filter(|&&cell| !is_hinted(cell)) {
            if let Some((painter, place)) = locate(cell) {
                painter.related_cell(game.mark_at(cell), shows_digits, place, buf);
            }
        }
        let line = &game.moves()[game.moves().len() - annotations.numbered..];
        for (number, &cell) in (1..).zip(line) {
            if let Some((mark, (painter, place))) = game.mark_at(cell).zip(locate(cell)) {
                painter.number(number, mark, place, buf);
            }
        }
        if let Some((painter, place)) = annotations.in_flight.and_then(&locate) {
            painter.sign(' ', Style::new(), place, buf);
            painter.mark(game.turn(), true, place, buf);
        }
        if let Some((painter, place)) = annotations.hint.and_then(locate) {
            painter.hint(place, shows_digits, buf);
        }
    }
}

impl GridPainter {
    /// Centred on `middle`.
    fn text(self, text: &str, style: Style, middle: Position, buf: &mut Buffer) {
        let line = Line::styled(text, style);
        let width = to_u16(line.width());
        let area = Rect::new(middle.x - (width - 1) / 2, middle.y, width, 1);
        Clear.render(area, buf);
        line.render(area, buf);
    }

    /// In words if they fit, and below the middle if that `has_a_sign`.
    fn caption(self, value: Value, style: Style, has_a_sign: bool, cell: Cell, buf: &mut Buffer) {
        let (width, mut middle) = (self.geometry.cell(cell).width, self.geometry.middle(cell));
        middle.y += u16::from(has_a_sign);
        let words = Some(value.to_string())
            .filter(|words| width >= WIDE_CELL && words.len() <= width.into());
        self.text(
            &words.unwrap_or_else(|| coach::value_label(value)),
            style,
            middle,
            buf,
        );
    }

    /// A hollow diamond, where it damages no drawn mark. A letter or the smallest stone is underlined instead.
    fn related_cell(self, mark: Option<Mark>, shows_digit: bool, cell: Cell, buf: &mut Buffer) {
        let (middle, accent) = (self.geometry.middle(cell), self.theme.accent);
        match (self.geometry.scale, mark) {
            (Scale::Stones(size), Some(_)) if size == StoneSize::SMALLEST => {
                let last_row = Rect::new(middle.x - 1, middle.y + 1, 3, 1);
                buf.set_style(last_row, Style::new().underlined());
            }
            (Scale::Drawn(_) | Scale::Stones(_), Some(mark)) => {
                put(buf, self.blank_in(mark, cell), '◇', accent)
            }
            (Scale::Drawn(_), None) if shows_digit => {
                put(buf, (middle.x - 2, middle.y), '◇', accent);
                put(buf, (middle.x + 2, middle.y), '◇', accent);
            }
            (_, Some(_)) => buf.set_style(Rect::new(middle.x, middle.y, 1, 1), accent.underlined()),
            (_, None) => self.sign_in_clearing('◇', accent, cell, buf),
        }
    }

    /// Within a drawn mark, or in the place of a letter. It keeps the highlight of a winning line.
    fn number(self, number: usize, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let at = self.blank_in(mark, cell);
        let style = buf.cell(at).map(|cell| cell.style()).unwrap_or_default();
        let lit = Style::new().add_modifier(style.add_modifier);
        self.text(
            &number.to_string(),
            lit.patch(self.theme.mark(mark)),
            at,
            buf,
        );
    }

    /// An O is hollow, and an X has a gap between its arms. A letter or the smallest stone gives up its middle.
    fn blank_in(self, mark: Mark, cell: Cell) -> Position {
        let middle = self.geometry.middle(cell);
        match mark {
            Mark::O => middle,
            Mark::X => Position::new(middle.x, self.geometry.cell(cell).top()),
        }
    }
}

/// Wins and the best move stand out, and losses step back.
fn value_style(value: Value, rank: usize, mover: Mark, theme: Theme) -> Style {
    match value {
        Value::WinsIn(_) => theme.mark(mover),
        Value::LosesIn(_) => theme.faint,
        Value::Estimate(_) if rank == 0 => theme.accent,
        _ => Theme::STRONG,
    }
}

/// Where a cell is one character, the best few have the letters that their list gives them.
fn short_sign(value: Value, rank: usize) -> char {
    let letter = ('A'..).take(TOP_MOVES).nth(rank);
    letter.unwrap_or(match value {
        Value::WinsIn(_) => '+',
        Value::Draws => '=',
        Value::LosesIn(_) => '-',
        _ => '?',
    })
}

/// How to read what is shown of `values`, on a board whose cells have no room for words.
pub fn values_legend(values: &[RatedMove], geometry: Geometry) -> Option<String> {
    let shown: Vec<RatedMove> = shown_moves(values).map(|(_, rated)| rated).collect();
    match geometry.of_one_cell() {
        _ if shown.is_empty() => None,
        Scale::Drawn(art) if art.size().width >= WIDE_CELL => None,
        Scale::Dense => {
            let meanings = [
                ('+', ", + wins"),
                ('=', ", = draws"),
                ('-', ", - loses"),
                ('?', ", ? is unproved"),
            ];
            let has_a_sign = |&(sign, _): &(char, &str)| {
                let mut signs = (0..)
                    .zip(&shown)
                    .map(|(rank, rated)| short_sign(rated.value, rank));
                signs.any(|shown| shown == sign)
            };
            let others: String = meanings
                .into_iter()
                .filter(has_a_sign)
                .map(|(_, meaning)| meaning)
                .collect();
            Some(format!("Signs: A is the best move{others}"))
        }
        _ => Some(format!("Signs: {}", coach::label_legend(&shown))),
    }
}

/// The best few moves as a list, with their worth in words.
pub struct ValuesPanel<'a> {
    pub game: &'a Game,
    /// Best first.
    pub values: &'a [RatedMove],
    /// Whether the board names them by letters.
    pub has_letters: bool,
    pub digits: DigitLayout,
    pub theme: Theme,
}

impl Widget for ValuesPanel<'_> {
    fn render(self, room: Rect, buf: &mut Buffer) {
        let line = |(rank, rated): (usize, &RatedMove)| {
            let style = value_style(rated.value, rank, self.game.turn(), self.theme);
            let letter = self
                .has_letters
                .then(|| Span::styled(format!("{} ", short_sign(rated.value, rank)), style));
            let cell = format!("{:4}", self.digits.label(self.game.variant(), rated.cell));
            Line::from_iter(
                letter
                    .into_iter()
                    .chain([cell.into(), Span::styled(rated.value.to_string(), style)]),
            )
        };
        let lines: Vec<Line> = self
            .values
            .iter()
            .take(TOP_MOVES)
            .enumerate()
            .map(line)
            .collect();
        let area = Rect {
            height: room.height.min(to_u16(lines.len() + 2)),
            ..room
        };
        let block = panel(&format!("Best for {}", self.game.turn()), self.theme);
        if !block.inner(area).is_empty() {
            Paragraph::new(lines).block(block).render(area, buf);
        }
    }
}
