//! The records: totals for each pairing and game, and the latest rounds.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::{Component, HelpTopic, ReviewScreen, Screen, Transition};
use crate::{
    control::Context,
    matches::{PastRound, Records, RoundResult, Seat, Tally},
    store::{StoreEvent, StoreRequest},
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{ClickTarget, Event, Fit, Input, Scroll, Step},
        geometry::to_u16,
        keymap::{KeyHint, Keymap, Priority},
        widgets::{Headings, PlayerTitle, TextTable, VisibleRows, header_height, panel},
    },
    wording::ago,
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

#[derive(Clone, Debug, Default)]
pub struct RecordsScreen {
    /// `None` until the store has read them.
    records: Option<Records>,
    /// The first of the totals on show.
    scroll: Scroll,
    /// The chosen one of the recent rounds.
    focus: usize,
}

#[derive(Clone, Copy)]
enum RecordsAction {
    Choose(Step),
    ScrollTotals(Step),
    Review(usize),
    Back,
}

impl RecordsScreen {
    pub fn open(cx: &mut Context) -> Screen {
        cx.ask_store(StoreRequest::ReadRecords);
        Screen::Records(Self::default())
    }

    fn recent_rounds(&self) -> usize {
        self.records
            .as_ref()
            .map_or(0, |records| records.recent.len())
    }

    fn keymap(&self) -> Keymap<RecordsAction> {
        let has_rounds = self.recent_rounds() > 0;
        let has_totals = self
            .records
            .as_ref()
            .is_some_and(|records| records.tallies.len() > 1);
        let mut keys = Keymap::new();
        keys.bind_up_down(RecordsAction::Choose)
            .footer_if(has_rounds, "choose", Priority::Normal)
            .help("choose a round");
        keys.bind_left_right(RecordsAction::ScrollTotals)
            .footer_if(has_totals, "scroll totals", Priority::Low)
            .help("scroll the totals");
        keys.bind_enter(RecordsAction::Review(self.focus))
            .footer_if(has_rounds, "review", Priority::High)
            .help("review the chosen round");
        keys.bind_back(RecordsAction::Back);
        keys
    }

    fn review(&mut self, row: usize) -> Option<Screen> {
        let past = self.records.as_ref()?.recent.get(row)?;
        self.focus = row;
        Some(ReviewScreen::open(past.round.clone(), false))
    }
}

impl Component for RecordsScreen {
    fn update(&mut self, event: &Event, _cx: &mut Context) -> Transition {
        let action = match event {
            Event::Input(Input::Click(ClickTarget::Row(row, _))) => {
                Some(RecordsAction::Review(*row))
            }
            Event::Input(input) => self.keymap().action_for(input),
            Event::Store(StoreEvent::Records(records)) => {
                self.records = Some(records.clone());
                None
            }
            Event::Drawn(fit) => {
                self.scroll.on_drawn(*fit);
                None
            }
            _ => None,
        };
        match action {
            Some(RecordsAction::Choose(step)) => {
                self.focus = step.within(self.focus, self.recent_rounds().saturating_sub(1))
            }
            Some(RecordsAction::ScrollTotals(step)) => self.scroll.step(step),
            Some(RecordsAction::Review(row)) => {
                if let Some(review) = self.review(row) {
                    return Transition::push(review);
                }
            }
            Some(RecordsAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        match &self.records {
            Some(records) if records.rounds > 0 => tables(ui, body, self, records),
            Some(_) => ui.message(body, "Records", "No finished rounds are saved yet"),
            None => ui.message(body, "Records", "Reading…"),
        }
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Records",
            "Each pair of players has two rows for each game, one for each of them. Wins in a row \
             are counted twice: up to the latest round, and at their best. A draw ends such a run. \
             Each level of the computer is a player of its own.",
        )
    }
}

fn tables(ui: &mut DrawContext, body: Rect, screen: &RecordsScreen, records: &Records) {
    let is_wide = body.width >= WIDE + 4;
    let (totals, rounds) = if is_wide {
        (TOTALS, ROUNDS)
    } else {
        (NARROW_TOTALS, NARROW_ROUNDS)
    };
    let gap = u16::from(is_wide);
    let tallies = to_u16(records.tallies.len()).min((body.height / 2 - 1) / TALLY_HEIGHT);
    let totals_height = header_height(totals) + tallies * TALLY_HEIGHT;
    let height = totals_height + gap + header_height(rounds) + to_u16(records.recent.len()) + 2;

    let area = body.centered(Length(WIDTH), Length(height));
    let plural = if records.rounds == 1 { "" } else { "s" };
    let block = panel(
        &format!("Records of {} round{plural}", records.rounds),
        ui.theme,
    );
    let parts = Layout::vertical([Length(totals_height), Fill(1)]).spacing(gap);
    let [above, below] = block.inner(area).layout(&parts);
    ui.render(block, area);

    let hidden = records.tallies.len() - usize::from(tallies);
    let totals = TextTable {
        first_heading: if is_wide { "\nPlayers" } else { "Players" },
        headings: totals,
        count: records.tallies.len(),
        texts: &|row, title| tally_texts(&records.tallies[row], title),
        row_height: TALLY_HEIGHT,
        visible: VisibleRows::From(screen.scroll.first_line(hidden)),
        theme: ui.theme,
    };
    ui.render_clickable(totals, above);
    ui.info.fit = Fit::Hides(hidden);

    let rounds = TextTable {
        first_heading: "Recent rounds",
        headings: rounds,
        count: records.recent.len(),
        texts: &|row, title| round_texts(&records.recent[row], title),
        row_height: 1,
        visible: VisibleRows::Chosen(screen.focus),
        theme: ui.theme,
    };
    ui.render_clickable(rounds, below);
}

fn tally_texts(tally: &Tally, title: PlayerTitle) -> Vec<String> {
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
            title(&tally.players[Seat::First]),
            title(&tally.players[Seat::Second])
        ),
        tally.variant.guide().label.into_owned(),
        for_each(&|seat| tally.score.wins[seat]),
        for_each(&|_| tally.score.draws),
        for_each(&|seat| tally.score.wins[seat.other()]),
        for_each(&streak),
        for_each(&|seat| tally.best_streaks[seat]),
    ]
}

fn round_texts(PastRound { round, age }: &PastRound, title: PlayerTitle) -> Vec<String> {
    let title = |seat| title(&round.players()[seat]);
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
