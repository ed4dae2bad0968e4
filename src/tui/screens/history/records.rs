//! The tab of the records: totals for each pairing and game, and the latest rounds.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Line,
};

use super::{HistoryAction, draw_message, scores};
use crate::{
    control::{Context, ReviewController},
    matches::{PastRound, Records, RoundResult, Seat, Strength, Tally},
    store::{StoreEvent, StoreRequest},
    tui::{
        draw::DrawContext,
        event::{Scroll, Step, WindowFit},
        geometry::to_u16,
        keymap::{Keymap, Priority},
        screens::{ReviewScreen, Transition},
        widgets::{PlayerTitle, TextTable, VisibleRows},
    },
    wording::ago,
    wording::counted,
};

pub const HELP: &str = "The records have two lines for each pair of players and each game, one for \
    each player. Streak is the wins in a row up to the latest round, and Best is the longest \
    streak. A draw ends a streak. Each level of the computer is a player of its own, \
    and adaptive is one player at all of its levels. A helped round was played with hints, values or the review.";

const STREAK_COLUMNS: [(&str, u16); 2] = [("Streak", 7), ("Best", 5)];
const ROUND_COLUMNS: &[(&str, u16)] = &[("Game", 9), ("Moves", 6), ("Played", 12)];

#[derive(Clone, Debug, Default)]
pub struct RecordsTab {
    /// `None` until the store has read them.
    records: Option<Records>,
    /// The first of the totals on show.
    scroll: Scroll,
    /// The chosen one of the recent rounds.
    focus: usize,
}

#[derive(Clone, Copy)]
pub enum RecordsAction {
    Choose(Step),
    ScrollTotals(Step),
    Review(usize),
}

impl RecordsTab {
    pub fn new(cx: &mut Context) -> Self {
        cx.ask_store(StoreRequest::ReadRecords);
        Self::default()
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        if let StoreEvent::Records(records) = event {
            self.records.get_or_insert_with(|| records.clone());
        }
    }

    pub fn on_drawn(&mut self, fit: WindowFit) {
        self.scroll.on_drawn(fit);
    }

    pub fn is_scrolled(&self) -> bool {
        self.scroll.first_line(self.tallies().len()) > 0
    }

    pub fn is_scrolled_to_end(&self) -> bool {
        self.scroll.is_at_end()
    }

    fn tallies(&self) -> &[Tally] {
        self.records
            .as_ref()
            .map_or(&[], |records| &records.tallies)
    }

    fn recent(&self) -> &[PastRound] {
        self.records.as_ref().map_or(&[], |records| &records.recent)
    }

    pub(super) fn bind_keys(&self, keys: &mut Keymap<HistoryAction>) {
        use HistoryAction::Records;
        use RecordsAction::*;
        let has_rounds = !self.recent().is_empty();
        keys.bind_up_down(|step| Records(Choose(step)))
            .footer_if(has_rounds, "choose", Priority::Low)
            .help("choose a round");
        keys.bind_left_right(|step| Records(ScrollTotals(step)))
            .footer_if(self.tallies().len() > 1, "totals", Priority::Low)
            .help("scroll the totals");
        keys.bind_enter(Records(Review(self.focus)))
            .footer_if(has_rounds, "review", Priority::High)
            .help("review the chosen round");
    }

    pub fn act(&mut self, action: RecordsAction) -> Transition {
        match action {
            RecordsAction::Choose(step) => {
                self.focus = step.within(self.focus, self.recent().len().saturating_sub(1))
            }
            RecordsAction::ScrollTotals(step) => self.scroll.step(step),
            RecordsAction::Review(row) => {
                if let Some(past) = self.recent().get(row) {
                    let review = ReviewScreen::open(ReviewController::new(
                        past.round.clone(),
                        Some(past.id),
                        false,
                    ));
                    self.focus = row;
                    return Transition::push(review);
                }
            }
        }
        Transition::Stay
    }

    /// The rows that both tables take in whole, with their headings and the blank row between them.
    pub fn height(&self) -> u16 {
        let totals = self.tallies().len() * usize::from(scores::ROW_HEIGHT);
        to_u16(totals + self.recent().len() + 3)
    }

    /// For the bottom border.
    pub fn caption(&self) -> Line<'static> {
        match self.records.as_ref().map_or(0, |records| records.rounds) {
            0 => Line::default(),
            count => Line::from(format!(" {} ", counted(count, "round"))),
        }
    }

    pub fn draw(&self, ui: &mut DrawContext, area: Rect, is_wide: bool) {
        match &self.records {
            Some(records) if records.rounds > 0 => {}
            Some(_) => return draw_message(ui, area, "No finished rounds are saved yet"),
            None => return draw_message(ui, area, "Reading…"),
        }
        // Where not everything fits, the totals get half of the room, and any that the rounds leave.
        let below_headings = area.height.saturating_sub(3);
        let spare = below_headings.saturating_sub(to_u16(self.recent().len()));
        let room = spare.max(below_headings / 2) / scores::ROW_HEIGHT;
        let shown = to_u16(self.tallies().len()).min(room);
        let parts = Layout::vertical([Length(1 + shown * scores::ROW_HEIGHT), Fill(1)]).spacing(1);
        let [above, below] = area.layout(&parts);
        self.draw_totals(ui, above, shown.into(), is_wide);
        self.draw_rounds(ui, below, is_wide);
    }

    fn draw_totals(&self, ui: &mut DrawContext, area: Rect, shown: usize, is_wide: bool) {
        let tallies = self.tallies();
        let hidden = tallies.len() - shown;
        let mut headings = scores::headings(tallies.iter().map(|tally| tally.score), is_wide);
        if is_wide {
            headings.extend(STREAK_COLUMNS);
        }
        let table = TextTable {
            first_heading: "Players",
            headings: &headings,
            count: tallies.len(),
            texts: &|row, title| tally_texts(&tallies[row], title),
            row_height: scores::ROW_HEIGHT,
            visible: VisibleRows::From(self.scroll.first_line(hidden)),
            theme: ui.theme,
        };
        ui.render_clickable(table, area);
        ui.info.fit = WindowFit::Hides(hidden);
    }

    fn draw_rounds(&self, ui: &mut DrawContext, area: Rect, is_wide: bool) {
        let recent = self.recent();
        let table = TextTable {
            first_heading: "Recent rounds",
            headings: if is_wide {
                ROUND_COLUMNS
            } else {
                &ROUND_COLUMNS[..1]
            },
            count: recent.len(),
            texts: &|row, title| round_texts(&recent[row], title),
            row_height: 1,
            visible: VisibleRows::Chosen(self.focus),
            theme: ui.theme,
        };
        ui.render_clickable(table, area);
    }
}

fn tally_texts(tally: &Tally, title: PlayerTitle) -> Vec<String> {
    let streak = |seat| {
        tally
            .streak
            .filter(|&(holder, _)| holder == seat)
            .map_or(0, |(_, wins)| wins)
    };
    let game = tally.variant.guide().label.into_owned();
    let mut texts = scores::texts(&tally.players, title, game, tally.score);
    texts.push(scores::for_each_player(streak));
    texts.push(scores::for_each_player(|seat| tally.best_streaks[seat]));
    texts
}

fn round_texts(
    PastRound {
        round,
        is_helped,
        age,
        ..
    }: &PastRound,
    title: PlayerTitle,
) -> Vec<String> {
    let title = |seat| {
        let player = &round.players()[seat];
        match round.strength_of(seat) {
            Some(Strength::Adaptive(skill)) => format!("adaptive level {}", skill.level()),
            _ => title(player),
        }
    };
    let result = match round.result() {
        Some(RoundResult::Won(seat)) => format!("{} beat {}", title(seat), title(seat.other())),
        _ => format!("{} drew with {}", title(Seat::First), title(Seat::Second)),
    };
    // It comes first, since a narrow column cuts off the end.
    let help = if *is_helped { "helped: " } else { "" };
    vec![
        format!("{help}{result}"),
        round.game().variant().guide().label.into_owned(),
        round.moves().len().to_string(),
        ago(*age),
    ]
}
