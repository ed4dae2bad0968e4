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
    coach::{TOP_MOVES, moves_on_board},
    notation::DigitLayout,
    tui::{
        art::Fade,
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
        for (rank, rated) in moves_on_board(annotations.values) {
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
        let (marks, free): (Vec<Cell>, Vec<Cell>) =
            (annotations.related.iter()).partition(|&&cell| game.mark_at(cell).is_some());
        for (painter, place) in free
            .into_iter()
            .filter(|&cell| !is_hinted(cell))
            .filter_map(&locate)
        {
            painter.point_at('◇', place, shows_digits, buf);
        }
        self.mark_shape(&marks, &locate, buf);
        let line = &game.moves()[game.moves().len() - annotations.numbered..];
        for (number, &cell) in (1..).zip(line) {
            if let Some((mark, (painter, place))) = game.mark_at(cell).zip(locate(cell)) {
                painter.number(number, mark, place, buf);
            }
        }
        if let Some((painter, place)) = annotations.in_flight.and_then(&locate) {
            painter.sign(' ', Style::new(), place, buf);
            painter.mark(game.turn(), Fade::Faint, place, buf);
        }
        if let Some((painter, place)) = annotations.hint.and_then(locate) {
            painter.point_at('◆', place, shows_digits, buf);
        }
    }
}

impl BoardWidget<'_> {
    /// The marks that the coach speaks of keep their colour and their shape. Stones get one outline, drawn marks a
    /// hollow diamond, and single characters brackets, which join along a row.
    fn mark_shape(
        &self,
        cells: &[Cell],
        locate: impl Fn(Cell) -> Option<(GridPainter, Cell)>,
        buf: &mut Buffer,
    ) {
        let accent = self.theme.accent;
        for &cell in cells {
            let Some(((painter, place), mark)) = locate(cell).zip(self.game.mark_at(cell)) else {
                continue;
            };
            let middle = painter.geometry.middle(place);
            match (painter.stones(), painter.geometry.scale) {
                (Some(stones), _) => return stones.outline(cells, buf),
                (_, Scale::Drawn(_)) => put(buf, painter.blank_in(mark, place), '◇', accent),
                _ => {
                    for (x, bracket, other) in [(middle.x - 1, '(', ")"), (middle.x + 1, ')', "(")]
                    {
                        let is_shared = buf
                            .cell((x, middle.y))
                            .is_some_and(|it| it.symbol() == other);
                        put(
                            buf,
                            (x, middle.y),
                            if is_shared { '━' } else { bracket },
                            accent,
                        );
                    }
                }
            }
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

    /// Within a drawn mark, or in the place of a letter. It keeps the highlight of a winning line.
    fn number(self, number: usize, mark: Mark, cell: Cell, buf: &mut Buffer) {
        let at = self.blank_in(mark, cell);
        let style = buf.cell(at).map(|cell| cell.style()).unwrap_or_default();
        let mut lit = Style::new().add_modifier(style.add_modifier).not_dim();
        // A disc has no gap, so its number is cut out of it.
        if self.stones().is_some() && mark == Mark::X && !self.theme.ascii {
            lit = lit.reversed();
        }
        self.text(
            &number.to_string(),
            lit.patch(self.theme.mark(mark)),
            at,
            buf,
        );
    }

    /// An O is hollow, and an X has a gap between its arms. A letter or a stone gives up its middle.
    fn blank_in(self, mark: Mark, cell: Cell) -> Position {
        let middle = self.geometry.middle(cell);
        match mark {
            Mark::X if self.stones().is_none() => {
                Position::new(middle.x, self.geometry.cell(cell).top())
            }
            Mark::X | Mark::O => middle,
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

/// How to read what is shown of `values`, as far as the cells have no room to say it.
pub fn values_legend(values: &[RatedMove], geometry: Geometry) -> Vec<String> {
    let shown: Vec<RatedMove> = moves_on_board(values).map(|(_, rated)| rated).collect();
    let hidden = &values[shown.len()..];
    let all_others_lose = !hidden.is_empty() && hidden.iter().all(|it| it.value.is_loss());
    let signs = match geometry.of_one_cell() {
        _ if shown.is_empty() => None,
        Scale::Drawn(art) if art.size().width >= WIDE_CELL => None,
        Scale::Dense => {
            let signs = String::from_iter(
                (0..)
                    .zip(&shown)
                    .map(|(rank, it)| short_sign(it.value, rank)),
            );
            let meanings = [
                ('+', ", + wins"),
                ('=', ", = draws"),
                ('-', ", - loses"),
                ('?', ", ? is unproved"),
            ];
            let others = meanings
                .into_iter()
                .filter(|&(sign, _)| signs.contains(sign));
            Some(format!(
                "On the board, A is the best move{}",
                String::from_iter(others.map(|(_, meaning)| meaning))
            ))
        }
        _ => Some(format!("On the board, {}", coach::label_legend(&shown))),
    };
    let losses = all_others_lose.then(|| "Every other move loses".to_owned());
    losses.into_iter().chain(signs).collect()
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
        let line = |(rank, rated): (usize, RatedMove)| {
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
        let lines: Vec<Line> = moves_on_board(self.values)
            .take(TOP_MOVES)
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
