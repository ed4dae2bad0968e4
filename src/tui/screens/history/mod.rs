//! History: a box with a tab each for the kept matches, the records and the players' progress.

mod matches;
mod progress;
mod records;
mod scores;

use matches::{MatchesAction, MatchesTab};
use progress::ProgressTab;
use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Margin, Rect,
    },
    style::Style,
    text::Line,
};
use records::{RecordsAction, RecordsTab};

use super::{Component, HelpTopic, HomeScreen, PlayScreen, Screen, Transition};
use crate::{
    control::{Context, MatchController},
    store::{MatchListing, StoreEvent, StoreRequest},
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{ClickTarget, Event, Input, Key, Reply, Step},
        geometry::to_u16,
        keymap::{KeyHint, Keymap, Priority},
        theme::Theme,
        widgets::panel,
    },
};

const WIDTH: u16 = 78;
/// In a narrower window the tables keep only their first columns.
const WIDE: u16 = 76;
/// The least room for a tab, so that a short list does not make a sliver of the box.
const LEAST_ROWS: u16 = 5;
/// With this many rows for the box, it can spare a blank one inside each end.
const TALL: u16 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HistoryTab {
    Matches,
    Records,
    Progress,
}

#[derive(Clone, Debug)]
pub struct HistoryScreen {
    /// `None` until the player chooses one, or it is known whether any match is kept.
    chosen: Option<HistoryTab>,
    matches: MatchesTab,
    records: RecordsTab,
    progress: ProgressTab,
}

#[derive(Clone, Copy)]
enum HistoryAction {
    Show(HistoryTab),
    Matches(MatchesAction),
    Records(RecordsAction),
    TurnPage(Step),
    Back,
}

impl HistoryScreen {
    /// Opens on the kept matches if there are any, and otherwise on the records.
    pub fn open(cx: &mut Context) -> Screen {
        Screen::History(Self {
            chosen: None,
            matches: MatchesTab::new(cx),
            records: RecordsTab::new(cx),
            progress: ProgressTab::default(),
        })
    }

    fn tab(&self) -> HistoryTab {
        self.chosen.unwrap_or(HistoryTab::Matches)
    }

    fn keymap(&self) -> Keymap<HistoryAction> {
        use HistoryAction::Show;
        let mut keys = Keymap::new();
        match self.tab() {
            HistoryTab::Matches => {
                self.matches.bind_keys(&mut keys);
                let to_records = [Key::Char('r'), Key::Right];
                keys.bind("r", &to_records, Show(HistoryTab::Records))
                    .footer("records", Priority::Normal)
                    .help("the records (or →)");
            }
            HistoryTab::Records => {
                self.records.bind_keys(&mut keys);
                keys.bind_char("m", Show(HistoryTab::Matches))
                    .footer("matches", Priority::Normal)
                    .help("the matches (or ←)");
            }
            HistoryTab::Progress => {
                self.progress.bind_keys(&mut keys);
                keys.bind("r", &[Key::Char('r'), Key::Left], Show(HistoryTab::Records))
                    .footer("records", Priority::Normal)
                    .help("the records (or ←)");
                keys.bind_char("m", Show(HistoryTab::Matches))
                    .help("the matches");
            }
        }
        keys.bind_char("p", Show(HistoryTab::Progress))
            .footer_if(
                self.tab() != HistoryTab::Progress,
                "progress",
                Priority::Low,
            )
            .help("each player's progress");
        keys.bind_back(HistoryAction::Back);
        keys
    }

    fn on_store(&mut self, event: &StoreEvent) {
        if let StoreEvent::Matches(listing) = event {
            self.chosen
                .get_or_insert(if *listing == MatchListing::default() {
                    HistoryTab::Records
                } else {
                    HistoryTab::Matches
                });
        }
        self.matches.on_store(event);
        self.records.on_store(event);
        self.progress.on_store(event);
    }

    /// The mistakes are read each time, since a review may just have added some.
    fn show_progress(&mut self, cx: &mut Context) {
        self.chosen = Some(HistoryTab::Progress);
        cx.ask_store(StoreRequest::ReadProgress);
    }

    /// If the match in play is deleted, the home screen takes its place beneath this one.
    fn delete(&mut self, cx: &mut Context) -> Transition {
        match self.matches.delete(cx) {
            Some(was_in_play) => Transition::Replace {
                bottom: Box::new(HomeScreen::without_a_match(&was_in_play.settings)),
                top: Some(Box::new(Screen::History(self.clone()))),
            },
            None => Transition::Stay,
        }
    }

    /// The tabs stand on the top border, where they take no row from the tables.
    fn draw_tabs(&self, ui: &mut DrawContext, border: Rect) {
        let tabs = [
            (HistoryTab::Matches, " Matches ", 'm'),
            (HistoryTab::Records, " Records ", 'r'),
            (HistoryTab::Progress, " Progress ", 'p'),
        ];
        let widths = tabs.map(|(_, label, _)| Length(to_u16(label.len())));
        let areas = border.layout::<3>(&Layout::horizontal(widths).flex(Flex::End));
        for ((tab, label, key), area) in tabs.into_iter().zip(areas) {
            let style = if tab == self.tab() {
                Style::reset().patch(Theme::SELECTED)
            } else {
                Style::reset()
            };
            ui.render(Line::styled(label, style), area);
            ui.info.clickable(area, ClickTarget::Key(Key::Char(key)));
        }
    }
}

impl Component for HistoryScreen {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let action = match (input, self.tab()) {
            (&Input::Click(ClickTarget::Row(row, _)), HistoryTab::Matches) => {
                Some(HistoryAction::Matches(MatchesAction::Resume(row)))
            }
            (&Input::Click(ClickTarget::Row(row, _)), HistoryTab::Records) => {
                Some(HistoryAction::Records(RecordsAction::Review(row)))
            }
            _ => self.keymap().action_for(input),
        };
        match action {
            Some(HistoryAction::Show(HistoryTab::Progress)) => self.show_progress(cx),
            Some(HistoryAction::Records(RecordsAction::ScrollTotals(Step::Next)))
                if self.records.is_scrolled_to_end() =>
            {
                self.show_progress(cx)
            }
            Some(HistoryAction::Show(tab)) => self.chosen = Some(tab),
            Some(HistoryAction::TurnPage(step)) => self.progress.turn_page(step),
            // Left scrolls the totals back to their start, and then goes on to the tab at the left.
            Some(HistoryAction::Records(RecordsAction::ScrollTotals(Step::Previous)))
                if !self.records.is_scrolled() =>
            {
                self.chosen = Some(HistoryTab::Matches)
            }
            Some(HistoryAction::Matches(action)) => return self.matches.act(action, cx),
            Some(HistoryAction::Records(action)) => return self.records.act(action),
            Some(HistoryAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn on_event(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Reply(Reply::Confirmed) => return self.delete(cx),
            Event::Store(StoreEvent::Opened(match_)) => {
                return PlayScreen::switch_to(MatchController::resume((**match_).clone(), cx), cx);
            }
            Event::Store(event) => self.on_store(event),
            Event::Drawn(fit) => self.records.on_drawn(*fit),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        let is_wide = body.width >= WIDE;
        // The box suits the longer table, so that it stands still between those two tabs.
        let rows = match self.tab() {
            HistoryTab::Progress => progress::HEIGHT,
            _ => self.matches.height().max(self.records.height()),
        };
        let padding = u16::from(body.height >= TALL);
        let height = rows.clamp(LEAST_ROWS, body.height) + 2 * (1 + padding);
        let area = body.centered(Length(WIDTH), Length(height));
        let caption = match self.tab() {
            HistoryTab::Matches => self.matches.caption(ui.theme),
            HistoryTab::Records => self.records.caption(),
            HistoryTab::Progress => self.progress.caption(),
        };
        let block = panel("History", ui.theme).title_bottom(caption.right_aligned());
        let inner = block.inner(area).inner(Margin::new(0, padding));
        ui.render(block, area);

        let [top_border, _] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        self.draw_tabs(ui, top_border.inner(Margin::new(2, 0)));
        match self.tab() {
            HistoryTab::Matches => self.matches.draw(ui, inner, is_wide),
            HistoryTab::Records => self.records.draw(ui, inner, is_wide),
            HistoryTab::Progress => self.progress.draw(ui, inner),
        }
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        let text = match self.tab() {
            HistoryTab::Matches => matches::HELP,
            HistoryTab::Records => records::HELP,
            HistoryTab::Progress => progress::HELP,
        };
        HelpTopic::new("History", text)
    }
}

/// In the place of a table that is empty or still being read.
fn draw_message(ui: &mut DrawContext, area: Rect, words: &str) {
    let row = area.centered_vertically(Length(1));
    ui.render(Line::from(words).centered(), row);
}
