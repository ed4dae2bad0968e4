//! The records: two stock tables, the totals above the latest rounds.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::{FooterRow, Scene, body_and_footer};
use crate::{
    app::{Fit, notation::ago, screens::RecordsScreen},
    matches::{PastRound, Records, RoundResult, Seat, Tally},
    ui::{
        extent,
        widgets::{Headings, Showing, TextTable, header_height, panel},
    },
};

const WIDTH: u16 = 78;
/// Below this width the tables keep only their first columns.
const WIDE: u16 = 60;
/// A pairing has a row for each player.
const TALLY_HEIGHT: u16 = 2;

const TOTALS: Headings = &[
    ("\nGame", 9),
    ("\nWon", 6),
    ("\nDrawn", 6),
    ("\nLost", 6),
    ("Wins in\na row now", 10),
    ("Most wins\nin a row", 10),
];
const NARROW_TOTALS: Headings = &[("Game", 9), ("Won", 4), ("Drawn", 5)];
const ROUNDS: Headings = &[("Game", 9), ("Moves", 6), ("When", 12)];
const NARROW_ROUNDS: Headings = &[("Game", 9)];

pub fn draw(scene: &mut Scene, window: Rect, screen: &RecordsScreen) -> FooterRow {
    let [body, footer] = body_and_footer(window)?;
    match &screen.records {
        Some(records) if records.rounds > 0 => tables(scene, body, screen, records),
        Some(_) => scene.message(body, "Records", "No finished rounds are saved yet"),
        None => scene.message(body, "Records", "Reading…"),
    }
    Ok(footer)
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
    let totals = TextTable {
        first_heading: if is_wide { "\nPlayers" } else { "Players" },
        headings: totals,
        count: records.tallies.len(),
        texts: &|place| tally_texts(&records.tallies[place]),
        row_height: TALLY_HEIGHT,
        showing: Showing::From(screen.scroll.first_line(hidden)),
        theme: scene.theme,
    };
    scene.render_live(totals, above);
    scene.drawn.fit = Fit::Hides(hidden);

    let rounds = TextTable {
        first_heading: "Recent rounds",
        headings: rounds,
        count: records.recent.len(),
        texts: &|place| round_texts(&records.recent[place]),
        row_height: 1,
        showing: Showing::Chosen(screen.focus),
        theme: scene.theme,
    };
    scene.render_live(rounds, below);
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
        tally.variant.guide().label.into_owned(),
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
        round.game().variant().guide().label.into_owned(),
        round.moves().len().to_string(),
        ago(*age),
    ]
}
