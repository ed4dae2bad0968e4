//! The tab of progress: for one person and game, the adaptive level over time and the mistakes that come back.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    symbols::Marker,
    text::{Line, Span},
    widgets::{Axis, Chart, Dataset, GraphType, Paragraph},
};
use tictactoe::{Mark, Skill};

use super::{HistoryAction, draw_message};
use crate::{
    matches::{Learning, PastRound, progress::Slip},
    store::StoreEvent,
    tui::{
        draw::DrawContext,
        event::Step,
        geometry::to_u16,
        keymap::{Keymap, Priority},
        theme::Theme,
    },
    wording::{coach::habits, counted, game_name},
};

pub const HELP: &str = "Progress is for one person in one game, over the latest 100 rounds. The graph has the \
    adaptive opponent's level in each round. The mistakes are those that a review or the puzzles have found, \
    so review a round to have it counted.";

/// The rows of the whole tab, if there is room.
pub const HEIGHT: u16 = 14;
const HABITS_SHOWN: usize = 3;
/// With fewer rows the levels are given in words alone.
const MIN_CHART_HEIGHT: u16 = 4;

#[derive(Clone, Debug, Default)]
pub struct ProgressTab {
    // Each is `None` until the store has read it.
    rounds: Option<Vec<PastRound>>,
    slips: Option<Vec<Slip>>,
    pages: Option<Vec<Learning>>,
    page: usize,
}

impl ProgressTab {
    pub fn on_store(&mut self, event: &StoreEvent) {
        match event {
            StoreEvent::Records(records) => self.rounds = Some(records.recent.clone()),
            StoreEvent::Progress(progress, _) => self.slips = Some(progress.slips.clone()),
            _ => return,
        }
        let both = self.rounds.as_ref().zip(self.slips.as_ref());
        self.pages = both.map(|(rounds, slips)| Learning::of_all(rounds, slips));
    }

    fn count(&self) -> usize {
        self.pages.as_ref().map_or(0, Vec::len)
    }

    pub(super) fn bind_keys(&self, keys: &mut Keymap<HistoryAction>) {
        keys.bind_up_down(HistoryAction::TurnPage)
            .footer_if(self.count() > 1, "player and game", Priority::High)
            .help("another player or game");
    }

    pub fn turn_page(&mut self, step: Step) {
        self.page = step.around(self.page, self.count().max(1));
    }

    /// For the bottom border.
    pub fn caption(&self) -> Line<'static> {
        match self.count() {
            0 | 1 => Line::default(),
            count => Line::from(format!(" {} of {count} ", self.page + 1)),
        }
    }

    pub fn draw(&self, ui: &mut DrawContext, area: Rect) {
        let page = match self.pages.as_ref().map(|pages| pages.get(self.page)) {
            Some(Some(page)) => page,
            Some(None) => return draw_message(ui, area, "No finished rounds are saved yet"),
            None => return draw_message(ui, area, "Reading…"),
        };
        let title = format!("{}, {}", page.name, game_name(page.variant));
        let rounds = format!(", {}", counted(page.rounds, "round"));
        let heading = vec![
            Line::from(vec![Span::styled(title, Theme::STRONG), rounds.into()]),
            Line::from(level_sentence(&page.levels)),
        ];
        let habits = habit_lines(page, ui.theme);
        let chart = if page.levels.len() > 1 {
            Fill(1)
        } else {
            Length(1)
        };
        let rows = Layout::vertical([Length(2), chart, Length(to_u16(habits.len()))]);
        let [heading_area, chart_area, habits_area] = area.layout(&rows);
        ui.render(Paragraph::new(heading), heading_area);
        if chart_area.height >= MIN_CHART_HEIGHT {
            draw_levels(ui, &page.levels, chart_area);
        }
        ui.render(Paragraph::new(habits), habits_area);
    }
}

fn level_sentence(levels: &[u8]) -> String {
    match levels {
        [] => "No rounds against adaptive yet".to_owned(),
        [only] => format!("Adaptive level: {only}"),
        [first, .., last] => format!("Adaptive level: from {first} to {last}"),
    }
}

fn draw_levels(ui: &mut DrawContext, levels: &[u8], area: Rect) {
    let points = Vec::from_iter(
        (0..)
            .zip(levels)
            .map(|(round, &level)| (f64::from(round), f64::from(level))),
    );
    let curve = Dataset::default()
        .data(&points)
        .graph_type(GraphType::Line)
        .marker(Marker::Dot)
        .style(ui.theme.ink(Mark::X));
    let (lowest, highest) = (*Skill::LEVELS.start(), *Skill::LEVELS.end());
    let level_axis = Axis::default()
        .bounds([lowest, highest].map(f64::from))
        .labels([lowest, highest].map(|level| level.to_string()))
        .style(ui.theme.faint);
    let round_axis = Axis::default().bounds([0.0, (points.len() - 1) as f64]);
    ui.render(
        Chart::new(vec![curve])
            .x_axis(round_axis)
            .y_axis(level_axis),
        area,
    );
}

fn habit_lines(page: &Learning, theme: Theme) -> Vec<Line<'static>> {
    let Some(&(commonest, _)) = page.habits.first() else {
        return vec![Line::from("No mistakes found yet: review a round")];
    };
    let mut lines = vec![Line::styled("Mistakes that come back", theme.accent)];
    for &(habit, count) in page.habits.iter().take(HABITS_SHOWN) {
        lines.push(Line::from(format!(
            "{count:>3}  {}",
            habits::words(habit).0
        )));
    }
    lines.push(Line::from(format!("Tip: {}", habits::words(commonest).1)));
    lines
}
