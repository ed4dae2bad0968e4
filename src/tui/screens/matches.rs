//! The saved matches, as a table: resuming one, or deleting it.

use ratatui::{
    layout::{Constraint::Length, Rect},
    text::Line,
};

use super::{Component, ConfirmScreen, HelpTopic, HomeScreen, PlayScreen, Screen, Transition};
use crate::{
    control::{Context, MatchCommand, MatchController, MatchListController},
    matches::{MatchId, Seat},
    store::{MatchListing, MatchSummary, StoreEvent},
    tui::{
        draw::{DrawContext, DrawResult, body_and_footer},
        event::{ClickTarget, Event, Input, Key, Reply, Step},
        geometry::to_u16,
        keymap::{KeyHint, Keymap, Priority},
        widgets::{Headings, PlayerTitle, TextTable, VisibleRows, panel},
    },
    wording::{Confirmation, last_played, pairing},
};

const WIDTH: u16 = 78;
/// Below this width the table keeps only its first columns.
const WIDE: u16 = 64;
const COLUMNS: Headings = &[("Game", 9), ("Score", 10), ("Moves", 5), ("Played", 12)];
const NARROW_COLUMNS: Headings = &[("Game", 9), ("Score", 5)];

#[derive(Clone, Debug)]
pub struct MatchesScreen {
    list: MatchListController,
    focus: usize,
}

#[derive(Clone, Copy)]
enum MatchesAction {
    Choose(Step),
    Jump(usize),
    Resume,
    Delete,
    Back,
}

impl MatchesScreen {
    pub fn open(in_play: Option<MatchId>, cx: &mut Context) -> Screen {
        let list = MatchListController::new(in_play, cx);
        Screen::Matches(Self { list, focus: 0 })
    }

    fn keymap(&self) -> Keymap<MatchesAction> {
        let has_any = !self.list.matches().is_empty();
        let mut keys = Keymap::new();
        keys.bind_up_down(MatchesAction::Choose)
            .footer_if(has_any, "choose", Priority::Low)
            .help("choose a match");
        keys.bind_each("home", [(Key::Home, MatchesAction::Jump(0))])
            .help("the latest");
        keys.bind_each("end", [(Key::End, MatchesAction::Jump(usize::MAX))])
            .help("the oldest");
        keys.bind_enter(MatchesAction::Resume)
            .footer_if(has_any, "resume", Priority::High)
            .help("resume it");
        keys.bind("d", &[Key::Char('d'), Key::Delete], MatchesAction::Delete)
            .footer_if(has_any, "delete", Priority::High)
            .help("delete it, after a question");
        keys.bind_back(MatchesAction::Back);
        keys
    }

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        if let Input::Click(ClickTarget::Row(row, _)) = *input {
            self.focus = row;
            return self.resume(cx);
        }
        match self.keymap().action_for(input) {
            Some(MatchesAction::Choose(step)) => {
                self.focus = step.within(self.focus, self.last_row())
            }
            Some(MatchesAction::Jump(row)) => self.focus = row.min(self.last_row()),
            Some(MatchesAction::Resume) => return self.resume(cx),
            Some(MatchesAction::Delete) => {
                if let Some(summary) = self.list.matches().get(self.focus) {
                    return Transition::push(ConfirmScreen::open(Confirmation::delete(
                        summary, &self.list,
                    )));
                }
            }
            Some(MatchesAction::Back) => return Transition::Pop(None),
            None => {}
        }
        Transition::Stay
    }

    fn last_row(&self) -> usize {
        self.list.matches().len().saturating_sub(1)
    }

    fn resume(&self, cx: &mut Context) -> Transition {
        let is_in_play = self.list.resume(self.focus, cx);
        if is_in_play {
            Transition::Pop(Some(Reply::Command(MatchCommand::Resume)))
        } else {
            Transition::Stay
        }
    }

    /// If the match in play is deleted, the set-up takes its place beneath this screen.
    fn delete(&mut self, cx: &mut Context) -> Transition {
        let was_in_play = self.list.delete(self.focus, cx);
        self.focus = self.focus.min(self.last_row());
        match was_in_play {
            Some(deleted) => Transition::Replace {
                bottom: Box::new(HomeScreen::without_a_match(&deleted.settings)),
                top: Some(Box::new(Screen::Matches(self.clone()))),
            },
            None => Transition::Stay,
        }
    }

    fn draw_table(&self, ui: &mut DrawContext, body: Rect, listing: &MatchListing) {
        let count = listing.matches.len();
        let area = body.centered(Length(WIDTH), Length(to_u16(count + 3).min(body.height)));
        let mut block = panel(&format!("Matches: {count}"), ui.theme);
        if listing.unreadable > 0 {
            let warning = format!(" Files that cannot be read: {} ", listing.unreadable);
            block = block.title_bottom(Line::styled(warning, ui.theme.accent));
        }
        let is_wide = body.width >= WIDE;
        let table = TextTable {
            first_heading: "Players",
            headings: if is_wide { COLUMNS } else { NARROW_COLUMNS },
            count,
            texts: &|row, title| self.row_texts(&listing.matches[row], title, is_wide),
            row_height: 1,
            visible: VisibleRows::Chosen(self.focus),
            theme: ui.theme,
        };
        let inner = block.inner(area);
        ui.render(block, area);
        ui.render_clickable(table, inner);
    }

    fn row_texts(&self, summary: &MatchSummary, title: PlayerTitle, is_wide: bool) -> Vec<String> {
        let (settings, wins) = (&summary.settings, summary.score.wins);
        let mut score = format!("{}-{}", wins[Seat::First], wins[Seat::Second]);
        if let Some(goal) = settings.first_to.filter(|_| is_wide) {
            score += &format!(", to {goal}");
        }
        vec![
            pairing(&settings.players, title),
            settings.variant.guide().label.into_owned(),
            score,
            summary.moves.to_string(),
            last_played(summary, &self.list),
        ]
    }
}

impl Component for MatchesScreen {
    fn update(&mut self, event: &Event, cx: &mut Context) -> Transition {
        match event {
            Event::Input(input) => self.on_input(input, cx),
            Event::Reply(Reply::Confirmed) => self.delete(cx),
            Event::Store(StoreEvent::Opened(match_)) => {
                PlayScreen::switch_to(MatchController::resume((**match_).clone(), cx), cx)
            }
            Event::Store(event) => {
                self.list.on_store(event);
                Transition::Stay
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        let [body, footer] = body_and_footer(window)?;
        match self.list.listing() {
            Some(listing) if *listing != MatchListing::default() => {
                self.draw_table(ui, body, listing)
            }
            Some(_) => ui.message(body, "Matches", "No match is kept yet"),
            None => ui.message(body, "Matches", "Reading…"),
        }
        Ok(footer)
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Matches",
            "A match is kept from its first move, or from when a friend joins it, until it ends or you delete it. The score counts \
             each player's wins, and \"to 5\" means that five of them end the match. Moves are those of \
             the round that it has come to.",
        )
    }
}
