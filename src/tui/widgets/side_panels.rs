//! The top of the column beside a board: the name of the game, and the players with their score.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span, Text},
    widgets::Widget,
};
use tictactoe::Variant;

use super::panel;
use crate::{
    matches::{Round, Score, Seat, Strength},
    notation::text::cut,
    tui::{
        art::stone_of,
        geometry::{Scale, has_stones},
        theme::Theme,
    },
    wording::adaptive,
};

/// The name of the game, and its rules in a line.
pub struct Heading {
    pub variant: Variant,
    /// What is being done other than playing, such as "review".
    pub activity: Option<&'static str>,
    pub theme: Theme,
}

impl Widget for Heading {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let guide = self.variant.guide();
        let inner = area.inner(Margin::new(1, u16::from(area.height > 2)));
        let fits = |line: &Line| line.width() <= inner.width.into();
        let mut title = Line::from(Span::styled(guide.name, Theme::STRONG));
        if let Some(activity) = self.activity {
            let activity = Span::styled(activity, self.theme.accent);
            title.extend(["  ".into(), activity.clone()]);
            if !fits(&title) {
                title = activity.into();
            }
        }
        let rules = Some(Line::styled(guide.summary, self.theme.faint)).filter(fits);
        Text::from_iter([title].into_iter().chain(rules)).render(inner, buf);
    }
}

pub struct ScorePanel<'a> {
    pub round: &'a Round,
    /// Practice has none.
    pub score: Option<Score>,
    /// Of the board beside it.
    pub scale: Scale,
    pub theme: Theme,
}

impl ScorePanel<'_> {
    pub fn height(&self) -> u16 {
        if self.score.is_some() { 5 } else { 4 }
    }

    fn player(&self, seat: Seat, row: Rect, buf: &mut Buffer) {
        let mark = self.round.mark_of(seat);
        let (pointer, style) = if self.round.turn() == Some(seat) {
            ('▸', Theme::STRONG)
        } else {
            (' ', Style::new())
        };
        let variant = self.round.game().variant();
        let has_stones = variant.is_resizable() && has_stones(variant.rules())
            || matches!(self.scale, Scale::Stones(_));
        let lead = match self.round.swap2_step() {
            Some(_) => Span::styled(format!("{pointer} ? "), self.theme.accent),
            // The board has no letters, so this is the legend for its stones.
            None if has_stones && !self.theme.ascii => Span::styled(
                format!("{pointer} {mark} {} ", stone_of(mark, self.theme)),
                self.theme.mark(mark),
            ),
            None => Span::styled(format!("{pointer} {mark} "), self.theme.mark(mark)),
        };
        let points = self.score.map(|score| score.wins[seat]);
        let name = |room| Span::styled(self.title(seat, room), style);
        entry(lead, name, points, row, buf);
    }

    /// The adaptive opponent's level says more than its name, so the name goes if `room` is short.
    fn title(&self, seat: Seat, room: usize) -> String {
        let player = &self.round.players()[seat];
        let Some(Strength::Adaptive(skill)) = self.round.strength_of(seat) else {
            return player.title();
        };
        let level = adaptive::level(skill);
        let title = format!("{}, {level}", player.name);
        if title.len() <= room { title } else { level }
    }
}

impl Widget for ScorePanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let block = match self.score {
            Some(_) => {
                let round = Line::from(format!(" round {} ", self.round.number()));
                let goal = self
                    .round
                    .settings()
                    .first_to
                    .map(|wins| format!(" first to {wins} "));
                panel("Score", self.theme)
                    .title(round.right_aligned())
                    .title_bottom(Line::from(goal.unwrap_or_default()).right_aligned())
            }
            None => panel("Players", self.theme),
        };
        let mut rows = block.inner(area).rows();
        block.render(area, buf);
        for (seat, row) in Seat::BOTH.into_iter().zip(&mut rows) {
            self.player(seat, row, buf);
        }
        if let Some((score, row)) = self.score.zip(rows.next()) {
            let draws = |_| Span::styled("Draws", self.theme.faint);
            entry(Span::raw("    "), draws, Some(score.draws), row, buf);
        }
    }
}

/// A name on the left, cut to the room that the points on the right leave it.
fn entry(
    lead: Span,
    name: impl Fn(usize) -> Span<'static>,
    points: Option<u32>,
    row: Rect,
    buf: &mut Buffer,
) {
    let points = Span::styled(
        points
            .map(|points| format!(" {points}"))
            .unwrap_or_default(),
        Theme::STRONG,
    );
    let room = usize::from(row.width).saturating_sub(lead.width() + points.width());
    let name = name(room);
    let name = Span::styled(cut(&name.content, room), name.style);
    Line::from(vec![lead, name]).render(row, buf);
    points.into_right_aligned_line().render(row, buf);
}
