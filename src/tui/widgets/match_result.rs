//! The winner and the final score of a match, which take the place of the score panel.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Position, Rect,
    },
    text::{Line, Text},
    widgets::{Block, BorderType, Widget},
};
use tictactoe::Mark;

use super::panel;
use crate::{
    matches::{Match, Seat},
    notation::text::cut,
    tui::{
        layout::heading_height,
        theme::{Theme, put},
    },
};

/// The frame, the announcement, a blank row, the large digits and the names.
const LARGE_HEIGHT: u16 = 11;
const COMPACT_HEIGHT: u16 = 5;

/// The digits from 0 to 9, side by side, with a space after each.
const DIGITS: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### ",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ",
    "#.# .#. ### ### ### ### ### ..# ### ### ",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ",
    "### ### ### ### ..# ### ### ..# ### ### ",
];
const DIGIT_PIXELS: usize = 3;
const DASH: &str = "━━";

const CONFETTI: [char; 4] = ['◆', '*', '•', '+'];
/// The number of characters of the panel for each piece of confetti.
const CONFETTI_SPARSENESS: u32 = 9;

pub struct MatchResultPanel<'a> {
    pub match_: &'a Match,
    pub winner: Seat,
    /// How far the confetti has fallen, from 0 to 1. `None` when there is none.
    pub confetti: Option<f32>,
    pub theme: Theme,
}

impl MatchResultPanel<'_> {
    /// Its rows in a column of `room` rows, which also holds a heading.
    pub fn height(room: u16) -> u16 {
        match room.saturating_sub(heading_height(room)) {
            ..LARGE_HEIGHT => COMPACT_HEIGHT,
            // With a blank row above and below, if those fit too.
            rows => rows.min(LARGE_HEIGHT + 2),
        }
    }

    fn frame(&self) -> Block<'static> {
        let draws = match self.match_.score().draws {
            0 => String::new(),
            1 => " 1 draw ".to_owned(),
            draws => format!(" {draws} draws "),
        };
        panel("Final score", self.theme)
            .border_type(BorderType::Double)
            .border_style(self.theme.ink(self.mark_of(self.winner)))
            .title_bottom(Line::from(draws).right_aligned())
    }

    fn mark_of(&self, seat: Seat) -> Mark {
        self.match_.round().mark_of(seat)
    }

    fn name(&self, seat: Seat, width: u16) -> Line<'static> {
        let name = self.match_.round().players()[seat].name.to_string();
        let style = self.theme.mark(self.mark_of(seat));
        Line::styled(cut(&name, width.into()), style).centered()
    }

    fn announcement(&self, width: u16) -> Text<'static> {
        let verb = Line::styled("wins the match", Theme::STRONG);
        Text::from(vec![self.name(self.winner, width), verb]).centered()
    }

    /// The winner's points come first, as they do in the status.
    fn score(&self, area: Rect, buf: &mut Buffer) {
        let seats = [self.winner, self.winner.other()];
        let wins = seats.map(|seat| self.match_.score().wins[seat]);
        let [left, dash, right] = area.layout(&Layout::horizontal([Fill(1), Length(4), Fill(1)]));
        let numbers = wins.map(large_number);
        let fits = |number: &Text| {
            number.width() <= left.width.min(right.width).into()
                && number.height() < area.height.into()
        };
        if !numbers.iter().all(fits) {
            let small = Line::styled(format!("{} - {}", wins[0], wins[1]), Theme::STRONG);
            return small
                .centered()
                .render(area.centered_vertically(Length(1)), buf);
        }
        for ((seat, number), column) in seats.into_iter().zip(numbers).zip([left, right]) {
            let [digits, name] = column.layout(&Layout::vertical([Fill(1), Length(1)]));
            let ink = self.theme.ink(self.mark_of(seat));
            number.style(ink).centered().render(digits, buf);
            self.name(seat, name.width).render(name, buf);
        }
        let middle_of_digits = dash.rows().nth(DIGITS.len() / 2).unwrap_or_default();
        Line::styled(DASH, self.theme.faint)
            .centered()
            .render(middle_of_digits, buf);
    }

    /// Each piece starts above `area` and ends below it. It passes behind the words and the digits.
    fn scatter_confetti(&self, progress: f32, area: Rect, buf: &mut Buffer) {
        let text = buf.clone();
        let is_blank = |x, y| text.cell((x, y)).is_some_and(|cell| cell.symbol() == " ");
        let styles = [
            self.theme.mark(self.mark_of(self.winner)),
            self.theme.accent,
        ];
        let height = f32::from(area.height);
        // A fixed seed gives every frame the same pieces.
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..area.area() / CONFETTI_SPARSENESS {
            let x = rng.u16(area.left()..area.right());
            let (start, end) = (-height * rng.f32(), height * (1.0 + rng.f32()));
            let piece = CONFETTI[rng.usize(..CONFETTI.len())];
            let style = styles[rng.usize(..styles.len())];
            let depth = start + progress * (end - start);
            if (0.0..height).contains(&depth) {
                let y = area.y + depth as u16;
                if (x.saturating_sub(1)..=x + 1).all(|x| is_blank(x, y)) {
                    put(buf, Position::new(x, y), piece, style);
                }
            }
        }
    }
}

impl Widget for MatchResultPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let frame = self.frame();
        let inner = frame.inner(area);
        frame.render(area, buf);
        let gap = u16::from(area.height >= LARGE_HEIGHT);
        let content = inner.centered_vertically(Length(LARGE_HEIGHT - 2));
        let rows = Layout::vertical([Length(2), Fill(1)]).spacing(gap);
        let [announcement, score] = content.layout(&rows);
        self.announcement(inner.width).render(announcement, buf);
        self.score(score, buf);
        if let Some(progress) = self.confetti {
            self.scatter_confetti(progress, inner, buf);
        }
    }
}

/// A pixel is two columns wide, which makes it square.
fn large_number(number: u32) -> Text<'static> {
    let text = number.to_string();
    let line = |font_row: &str| {
        let glyphs: Vec<String> = (text.bytes())
            .map(|digit| usize::from(digit - b'0') * (DIGIT_PIXELS + 1))
            .map(|start| &font_row[start..start + DIGIT_PIXELS])
            .map(|pixels| pixels.replace('#', "██").replace('.', "  "))
            .collect();
        glyphs.join(" ")
    };
    DIGITS.into_iter().map(line).collect()
}
