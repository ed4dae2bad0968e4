//! The panel beside a puzzle: the run, the last days, the level and the counts.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect},
    text::{Line, Span},
    widgets::Widget,
};
use tictactoe::Mark;

use super::panel;
use crate::{
    control::{Phase, PuzzleController},
    matches::progress::{Day, DayResult},
    tui::{geometry::to_u16, theme::Theme},
    wording::puzzle::progress::{day_result, level_name},
};

pub struct ProgressPanel<'a> {
    pub puzzles: &'a PuzzleController,
    pub today: Day,
    pub theme: Theme,
}

/// In the order from top to bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ProgressRow {
    Run,
    Weekdays,
    Days,
    Legend,
    Gap,
    Level,
    Solved,
    LongestRun,
    Mistakes,
}

impl ProgressPanel<'_> {
    pub fn height(&self) -> u16 {
        to_u16(self.rows().len()) + 2
    }

    /// The most important first, since a low window has room for only some.
    fn rows(&self) -> Vec<ProgressRow> {
        use ProgressRow::{Days, Gap, Legend, Level, LongestRun, Mistakes, Run, Solved, Weekdays};
        let is_solving = self
            .puzzles
            .attempt()
            .is_some_and(|attempt| attempt.phase == Phase::Solving);
        // While there is a task, that is what matters.
        let mut rows = if is_solving {
            vec![Run, Level, Mistakes]
        } else {
            vec![
                Run, Days, Legend, Weekdays, Level, Solved, Mistakes, LongestRun, Gap,
            ]
        };
        if self.puzzles.mistakes().next().is_none() {
            rows.retain(|&row| row != Mistakes);
        }
        rows
    }

    fn title(&self) -> String {
        let day = self.puzzles.origin().day();
        day.map_or("Progress".to_owned(), |day| {
            format!("{} {day}", day.weekday())
        })
    }

    fn render_row(&self, row: ProgressRow, area: Rect, buf: &mut Buffer) {
        let (puzzles, progress) = (self.puzzles, self.puzzles.progress());
        let (name, value) = match row {
            ProgressRow::Gap => return,
            ProgressRow::Legend => return self.legend(area.width).render(area, buf),
            ProgressRow::Weekdays => {
                return self.week(area, buf, |day, _| self.weekday(day, area.width));
            }
            ProgressRow::Days => {
                return self.week(area, buf, |_, result| day_sign(result, self.theme));
            }
            ProgressRow::Run => ("Days in a row", progress.streak_on(self.today).to_string()),
            ProgressRow::Level => ("Level", level_name(puzzles.series(), puzzles.level())),
            ProgressRow::Solved => ("Solved", progress.solved.to_string()),
            ProgressRow::LongestRun => ("Longest run", progress.best_streak.to_string()),
            ProgressRow::Mistakes => ("Your mistakes", puzzles.mistakes().count().to_string()),
        };
        name.render(area, buf);
        Line::from(Span::styled(value, Theme::STRONG))
            .right_aligned()
            .render(area, buf);
    }

    /// One entry for each of the last days, evenly spaced.
    fn week(
        &self,
        area: Rect,
        buf: &mut Buffer,
        entry: impl Fn(Day, Option<DayResult>) -> Span<'static>,
    ) {
        let days = self.puzzles.progress().last_days(self.today);
        let (count, width) = (to_u16(days.len()), day_width(area.width));
        let gap = area.width.saturating_sub(count * width) / (count - 1);
        let columns = Layout::horizontal(days.map(|_| Length(width)))
            .spacing(gap)
            .split(area);
        for ((day, result), &column) in days.into_iter().zip(columns.iter()) {
            Line::from(entry(day, result))
                .centered()
                .render(column, buf);
        }
    }

    fn weekday(&self, day: Day, row_width: u16) -> Span<'static> {
        let name: String = day
            .weekday()
            .chars()
            .take(day_width(row_width).into())
            .collect();
        let style = if day == self.today {
            Theme::STRONG
        } else {
            self.theme.faint
        };
        Span::styled(name, style)
    }

    /// As many of the signs as fit. The help has them all.
    fn legend(&self, width: u16) -> Line<'static> {
        let mut line = Line::default();
        for result in [Some(DayResult::Solved), Some(DayResult::Helped), None] {
            let gap = if line.width() == 0 { "" } else { "  " };
            let word = Span::styled(format!(" {}", day_result(result)), self.theme.faint);
            let entry = Line::from(vec![gap.into(), day_sign(result, self.theme), word]);
            if line.width() + entry.width() <= width.into() {
                line.extend(entry);
            }
        }
        line
    }
}

impl Widget for ProgressPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let block = panel(&self.title(), self.theme);
        let inner = block.inner(area);
        block.render(area, buf);
        let mut rows = self.rows();
        rows.truncate(inner.height.into());
        rows.sort_unstable();
        for (row, area) in rows.into_iter().zip(inner.rows()) {
            self.render_row(row, area, buf);
        }
    }
}

/// A weekday has three letters if seven such names fit the row, and otherwise one.
fn day_width(row_width: u16) -> u16 {
    const WEEK_IN_FULL: u16 = 27;
    if row_width >= WEEK_IN_FULL { 3 } else { 1 }
}

pub fn day_sign(result: Option<DayResult>, theme: Theme) -> Span<'static> {
    let (sign, style) = match result {
        Some(DayResult::Solved) => ("●", theme.ink(Mark::X)),
        Some(DayResult::Helped) => ("○", theme.ink(Mark::X)),
        None => ("·", theme.faint),
    };
    Span::styled(sign, style)
}
