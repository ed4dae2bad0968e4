//! The records screen: two tables, the totals above the latest rounds.

use std::time::Duration;

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use tictactoe::Rules;
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{Canvas, extent, indented, take_top},
    dialogs,
    list::{first_shown, more_arrows},
    theme::Theme,
};
use crate::{
    app::{
        Action, RoundResult, Seat, Step,
        records::{PastRound, RecordsScreen, Tally},
    },
    text::cut,
};

const WIDTH: u16 = 78;
const MOST_ROWS: usize = 19;
/// Below this width the tables shorten their headings and drop a column.
const WIDE: u16 = 60;

pub fn draw(canvas: &mut Canvas, area: Rect, screen: &RecordsScreen) {
    let Some(records) = screen.records.as_ref().filter(|records| records.rounds > 0) else {
        let words = if screen.records.is_some() {
            "No finished rounds are saved yet"
        } else {
            "Reading…"
        };
        let inner = dialogs::open(canvas, area, "Records", 38, 1);
        return canvas.line(inner, Line::from(words).centered());
    };
    let title = format!(
        "Records of {} round{}",
        records.rounds,
        if records.rounds == 1 { "" } else { "s" }
    );
    let rows = MOST_ROWS.min(records.tallies.len() + records.recent.len() + 3);
    let mut inner = dialogs::open(canvas, area, &title, WIDTH, rows);
    let is_wide = inner.width >= WIDE;

    let shown = records
        .tallies
        .len()
        .min(usize::from(inner.height).saturating_sub(3) / 2);
    let first = screen.first_tally.min(records.tallies.len() - shown);
    let headings = if is_wide {
        &["Players", "Board", "Won", "Drawn", "Lost", "Streak", "Best"][..]
    } else {
        &["Players", "Board", "W", "D", "L", "Run"]
    };
    let rows = records.tallies[first..first + shown].iter().map(tally_row);
    let body = table(
        canvas,
        take_top(&mut inner, extent(shown + 1)),
        headings,
        rows.collect(),
    );
    more_arrows(canvas, body, first, records.tallies.len());
    take_top(&mut inner, u16::from(is_wide));

    let room = Rect {
        height: inner.height.saturating_sub(1),
        ..inner
    };
    let first = first_shown(screen.focus, records.recent.len(), room);
    let headings = &["Recent rounds", "Board", "Moves", "When"][..if is_wide { 4 } else { 2 }];
    let rows = records
        .recent
        .iter()
        .skip(first)
        .take(room.height.into())
        .map(round_row);
    let body = table(canvas, inner, headings, rows.collect());
    more_arrows(canvas, body, first, records.recent.len());
    for (row, index) in body.rows().zip(first..records.recent.len()) {
        canvas.clickable(row, Action::ClickRow(index, Step::Next));
        if index == screen.focus {
            canvas.buf.set_style(row, Theme::SELECTED);
        }
    }
}

/// Draws as many columns as there are `headings`. The first takes the room that the others leave.
/// Returns the area below the headings.
fn table(canvas: &mut Canvas, area: Rect, headings: &[&str], rows: Vec<Vec<String>>) -> Rect {
    let gap = if area.width >= WIDE { 2 } else { 1 };
    let headings: Vec<String> = headings.iter().map(ToString::to_string).collect();
    let widest = |column: usize| {
        rows.iter()
            .chain([&headings])
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (1..headings.len())
        .map(|column| gap + widest(column))
        .collect();
    let first_width = usize::from(area.width).saturating_sub(widths.iter().sum());
    let styled = [(&headings, canvas.theme.accent)]
        .into_iter()
        .chain(rows.iter().map(|row| (row, Style::new())));
    for (line, (row, style)) in area.rows().zip(styled) {
        let rest: String = row[1..]
            .iter()
            .zip(&widths)
            .map(|(text, &width)| format!("{text:>width$}"))
            .collect();
        // The level says more than the word before it.
        let first = if row[0].width() > first_width {
            row[0].replace("Computer (", "(")
        } else {
            row[0].clone()
        };
        canvas.line(line, Span::styled(cut(&first, first_width), style));
        canvas.line(
            indented(line, extent(first_width)),
            Span::styled(rest, style),
        );
    }
    let mut body = area;
    take_top(&mut body, 1);
    body
}

/// The figures are the first player's.
fn tally_row(tally: &Tally) -> Vec<String> {
    let Tally {
        titles,
        score,
        best_streaks,
        ..
    } = tally;
    let streak = |(seat, length): (Seat, u32)| {
        format!("{}{length}", if seat == Seat::First { 'W' } else { 'L' })
    };
    vec![
        titles.0.join(" vs "),
        board(tally.rules),
        score.wins[Seat::First].to_string(),
        score.draws.to_string(),
        score.wins[Seat::Second].to_string(),
        tally.streak.map_or("-".to_owned(), streak),
        Seat::BOTH
            .map(|seat| streak((seat, best_streaks[seat])))
            .join(" "),
    ]
}

fn round_row(PastRound { contest, age }: &PastRound) -> Vec<String> {
    let title = |seat| contest.settings().players.title(seat);
    let result = match contest.result() {
        Some(RoundResult::Won(seat)) => format!("{} beat {}", title(seat), title(seat.other())),
        _ => format!("{} drew with {}", title(Seat::First), title(Seat::Second)),
    };
    vec![
        result,
        board(contest.game().rules()),
        contest.game().moves().len().to_string(),
        ago(*age),
    ]
}

/// k is only written where it is not the usual one.
fn board(rules: Rules) -> String {
    let size = format!("{}x{}", rules.rows(), rules.cols());
    if rules.k() == Rules::default_k(rules.rows(), rules.cols()) {
        size
    } else {
        format!("{size} k{}", rules.k())
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
