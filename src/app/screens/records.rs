//! The records: totals for each pairing and game, and the latest rounds.

use super::{Behaviour, ReviewScreen, Screen, Topic, Transition};
use crate::{
    app::{Input, Key, Keymap, Legend, Rank, Report, Request, Scroll, Shared, Step, Target},
    matches::Records,
};

#[derive(Clone, Debug, Default)]
pub struct RecordsScreen {
    /// `None` until the store has read them.
    pub records: Option<Records>,
    /// The first of the totals on show.
    pub scroll: Scroll,
    /// The chosen one of the recent rounds.
    pub focus: usize,
}

#[derive(Clone, Copy)]
enum Action {
    Choose(Step),
    ScrollTotals(Step),
    Review(usize),
    Back,
}

impl RecordsScreen {
    pub fn new(shared: &mut Shared) -> Self {
        shared.requests.push(Request::ReadRecords);
        Self::default()
    }

    fn recent_rounds(&self) -> usize {
        self.records
            .as_ref()
            .map_or(0, |records| records.recent.len())
    }

    fn keymap(&self) -> Keymap<Action> {
        let has_rounds = self.recent_rounds() > 0;
        let has_totals = self
            .records
            .as_ref()
            .is_some_and(|records| records.tallies.len() > 1);
        let mut keys = Keymap::new();
        keys.bind_up_down(Action::Choose)
            .footer_if(has_rounds, "choose", Rank::Useful)
            .help("choose a round");
        keys.bind_left_right(Action::ScrollTotals)
            .footer_if(has_totals, "scroll totals", Rank::Spare)
            .help("scroll the totals");
        keys.bind(
            "enter",
            &[Key::Enter, Key::Char(' ')],
            Action::Review(self.focus),
        )
        .footer_if(has_rounds, "review", Rank::Vital)
        .help("review the chosen round");
        keys.bind_back(Action::Back);
        keys
    }

    fn review(&mut self, row: usize) -> Option<Screen> {
        let past = self.records.as_ref()?.recent.get(row)?;
        self.focus = row;
        Some(ReviewScreen::of(past.round.clone(), false))
    }
}

impl Behaviour for RecordsScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let action = match *input {
            Input::Click(Target::Row(row, _)) => Some(Action::Review(row)),
            _ => self.keymap().read(input),
        };
        match action {
            Some(Action::Choose(step)) => {
                self.focus = step.within(self.focus, self.recent_rounds().saturating_sub(1))
            }
            Some(Action::ScrollTotals(step)) => self.scroll.step(step),
            Some(Action::Review(row)) => {
                if let Some(review) = self.review(row) {
                    return Transition::push(review);
                }
            }
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Records",
            "Each pair of players has two rows for each game, one for each of them. Wins in a row \
             are counted twice: up to the latest round, and at their best. A draw ends such a run. \
             Each level of the computer is a player of its own.",
        )
    }

    fn hear(&mut self, report: &Report) {
        if let Report::Records(records) = report {
            self.records = Some(records.clone());
        }
    }

    fn fitted(&mut self, hidden_lines: usize) {
        self.scroll.fit(hidden_lines);
    }
}
