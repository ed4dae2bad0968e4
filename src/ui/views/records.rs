//! The records: two stock tables, the totals above the latest rounds.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Text},
    widgets::{Paragraph, Row, StatefulWidget, Table, TableState},
};

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::{
        Fit, Step, Target,
        notation::{ago, board_name},
        screens::RecordsScreen,
    },
    matches::{PastRound, Records, RoundResult, Seat, Tally},
    text::cut,
    ui::{
        Theme, extent,
        widgets::{panel, scrollbar},
    },
};

const WIDTH: u16 = 78;
/// Below this width the tables keep only their first columns.
const WIDE: u16 = 60;
/// A pairing has a row for each player.
const TALLY_HEIGHT: u16 = 2;

/// The columns after the first, which takes the room that they leave. Each has a heading and a width.
type Headings = &'static [(&'static str, u16)];

const TOTALS: Headings = &[
    ("\nBoard", 9),
    ("\nWon", 6),
    ("\nDrawn", 6),
    ("\nLost", 6),
    ("Wins in\na row now", 10),
    ("Most wins\nin a row", 10),
];
const NARROW_TOTALS: Headings = &[("Board", 5), ("Won", 4), ("Drawn", 5)];
const ROUNDS: Headings = &[("Board", 9), ("Moves", 6), ("When", 12)];
const NARROW_ROUNDS: Headings = &[("Board", 5)];

pub fn draw(scene: &mut Scene, window: Rect, screen: &RecordsScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    match &screen.records {
        Some(records) if records.rounds > 0 => tables(scene, body, screen, records),
        Some(_) => message(scene, body, "No finished rounds are saved yet"),
        None => message(scene, body, "Reading…"),
    }
    Ok(footer)
}

fn message(scene: &mut Scene, body: Rect, words: &str) {
    let text = Paragraph::new(format!("\n{words}"))
        .centered()
        .block(panel("Records", scene.theme));
    scene.render(text, body.centered(Length(38), Length(5)));
}

fn tables(scene: &mut Scene, body: Rect, screen: &RecordsScreen, records: &Records) {
    let is_wide = body.width >= WIDE + 4;
    let (totals, rounds) = if is_wide {
        (TOTALS, ROUNDS)
    } else {
        (NARROW_TOTALS, NARROW_ROUNDS)
    };
    let gap = u16::from(is_wide);
    let tallies = extent(records.tallies.len()).min((body.height / 2 - 1) / TALLY_HEIGHT);
    let totals_height = header_height(totals) + tallies * TALLY_HEIGHT;
    let height = totals_height + gap + header_height(rounds) + extent(records.recent.len()) + 2;

    let area = body.centered(Length(WIDTH), Length(height));
    let plural = if records.rounds == 1 { "" } else { "s" };
    let block = panel(
        &format!("Records of {} round{plural}", records.rounds),
        scene.theme,
    );
    let parts = Layout::vertical([Length(totals_height), Fill(1)]).spacing(gap);
    let [above, below] = block.inner(area).layout(&parts);
    scene.render(block, area);

    let hidden = records.tallies.len() - usize::from(tallies);
    let first = screen.scroll.min(hidden);
    let on_show = records.tallies[first..].iter().take(tallies.into());
    let rows =
        on_show.map(|tally| row(tally_texts(tally), totals, above.width).height(TALLY_HEIGHT));
    let heading = if is_wide { "\nPlayers" } else { "Players" };
    scene.render(table(heading, totals, rows, scene.theme), above);
    scrollbar(
        scene.buf,
        without_header(above, totals),
        first,
        tallies.into(),
        records.tallies.len(),
    );
    scene.drawn.fit = Fit::Hides(hidden);

    let rows = records
        .recent
        .iter()
        .map(|past| row(round_texts(past), rounds, below.width));
    let mut state = TableState::new().with_selected(screen.focus);
    table("Recent rounds", rounds, rows, scene.theme).render(below, scene.buf, &mut state);
    let rows = without_header(below, rounds);
    scrollbar(
        scene.buf,
        rows,
        state.offset(),
        rows.height.into(),
        records.recent.len(),
    );
    for (area, place) in rows.rows().zip(state.offset()..records.recent.len()) {
        scene.drawn.clickable(area, Target::Row(place, Step::Next));
    }
}

fn table(
    first: &'static str,
    columns: Headings,
    rows: impl Iterator<Item = Row<'static>>,
    theme: Theme,
) -> Table<'static> {
    let headings = columns
        .iter()
        .map(|&(heading, _)| Text::from(heading).right_aligned());
    let header = Row::new([Text::from(first)].into_iter().chain(headings));
    let widths = [Fill(1)]
        .into_iter()
        .chain(columns.iter().map(|&(_, width)| Length(width)));
    Table::new(rows, widths)
        .header(header.height(header_height(columns)).style(theme.accent))
        .row_highlight_style(Theme::SELECTED)
}

fn header_height(columns: Headings) -> u16 {
    extent(
        columns
            .iter()
            .map(|(heading, _)| heading.lines().count())
            .max()
            .unwrap_or(1),
    )
}

fn without_header(table: Rect, columns: Headings) -> Rect {
    let [_, rows] = table.layout(&Layout::vertical([Length(header_height(columns)), Fill(1)]));
    rows
}

/// A row of a table that is `width` wide. What does not fit ends in an ellipsis.
fn row(texts: Vec<String>, columns: Headings, width: u16) -> Row<'static> {
    let first_width = width.saturating_sub(columns.iter().map(|(_, width)| width + 1).sum());
    let widths = [first_width]
        .into_iter()
        .chain(columns.iter().map(|&(_, width)| width));
    Row::new(
        texts
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(place, (text, width))| {
                let text: Text = text
                    .lines()
                    .map(|line| Line::from(shortened(line, width.into())))
                    .collect();
                if place == 0 {
                    text
                } else {
                    text.right_aligned()
                }
            }),
    )
}

/// The level says more than the word before it, so that word goes first.
fn shortened(text: &str, width: usize) -> String {
    let whole = cut(text, width);
    if whole == text {
        whole
    } else {
        cut(&text.replace("Computer (", "("), width)
    }
}

fn tally_texts(tally: &Tally) -> Vec<String> {
    let for_each =
        |figure: &dyn Fn(Seat) -> u32| Seat::BOTH.map(|seat| figure(seat).to_string()).join("\n");
    let streak = |seat| {
        tally
            .streak
            .filter(|&(holder, _)| holder == seat)
            .map_or(0, |(_, wins)| wins)
    };
    vec![
        format!(
            "{}\n vs {}",
            tally.titles[Seat::First],
            tally.titles[Seat::Second]
        ),
        board_name(tally.rules),
        for_each(&|seat| tally.score.wins[seat]),
        for_each(&|_| tally.score.draws),
        for_each(&|seat| tally.score.wins[seat.other()]),
        for_each(&streak),
        for_each(&|seat| tally.best_streaks[seat]),
    ]
}

fn round_texts(PastRound { round, age }: &PastRound) -> Vec<String> {
    let title = |seat| round.players()[seat].title();
    let result = match round.result() {
        Some(RoundResult::Won(seat)) => format!("{} beat {}", title(seat), title(seat.other())),
        _ => format!("{} drew with {}", title(Seat::First), title(Seat::Second)),
    };
    vec![
        result,
        board_name(round.game().rules()),
        round.moves().len().to_string(),
        ago(*age),
    ]
}
