//! The tab of the kept matches: resuming one, or deleting it.

use ratatui::{layout::Rect, text::Line};

use super::{HistoryAction, draw_message, scores};
use crate::{
    control::{Context, MatchCommand, MatchListController},
    store::{MatchSummary, StoreEvent},
    tui::{
        draw::DrawContext,
        event::{Key, Reply, Step},
        geometry::to_u16,
        keymap::{Keymap, Priority},
        screens::{ConfirmScreen, Transition},
        theme::Theme,
        widgets::{PlayerTitle, TextTable, VisibleRows},
    },
    wording::{Confirmation, last_played},
};

pub const HELP: &str = "A match is kept from its first move, or from when a friend joins it, until \
    it ends or you delete it. Won, Drawn and Lost count its rounds, with a line for each player. \
    Moves are those of the round that it has come to.";

const WIDE_COLUMNS: [(&str, u16); 2] = [("Moves", 6), ("Played", 12)];

#[derive(Clone, Debug)]
pub struct MatchesTab {
    list: MatchListController,
    focus: usize,
}

#[derive(Clone, Copy)]
pub enum MatchesAction {
    Choose(Step),
    Jump(usize),
    Resume(usize),
    Delete,
}

impl MatchesTab {
    pub fn new(cx: &mut Context) -> Self {
        let list = MatchListController::new(cx.match_in_play, cx);
        Self { list, focus: 0 }
    }

    pub fn on_store(&mut self, event: &StoreEvent) {
        self.list.on_store(event);
    }

    pub(super) fn bind_keys(&self, keys: &mut Keymap<HistoryAction>) {
        use HistoryAction::Matches;
        use MatchesAction::*;
        let has_any = !self.list.matches().is_empty();
        keys.bind_up_down(|step| Matches(Choose(step)))
            .footer_if(has_any, "choose", Priority::Low)
            .help("choose a match");
        keys.bind_each("home", [(Key::Home, Matches(Jump(0)))])
            .help("the latest");
        keys.bind_each("end", [(Key::End, Matches(Jump(self.last_row())))])
            .help("the oldest");
        keys.bind_enter(Matches(Resume(self.focus)))
            .footer_if(has_any, "resume", Priority::High)
            .help("resume it");
        keys.bind("d", &[Key::Char('d'), Key::Delete], Matches(Delete))
            .footer_if(has_any, "delete", Priority::Normal)
            .help("delete it, after a question");
    }

    pub fn act(&mut self, action: MatchesAction, cx: &mut Context) -> Transition {
        match action {
            MatchesAction::Choose(step) => self.focus = step.within(self.focus, self.last_row()),
            MatchesAction::Jump(row) => self.focus = row,
            MatchesAction::Resume(row) => {
                self.focus = row.min(self.last_row());
                let is_in_play = self.list.resume(row, cx);
                if is_in_play {
                    return Transition::PopAll(Reply::Command(MatchCommand::Resume));
                }
            }
            MatchesAction::Delete => {
                if let Some(summary) = self.list.matches().get(self.focus) {
                    let question = Confirmation::delete(summary, &self.list);
                    return Transition::push(ConfirmScreen::open(question));
                }
            }
        }
        Transition::Stay
    }

    /// Deletes the chosen match, and returns it if it was the one in play.
    pub fn delete(&mut self, cx: &mut Context) -> Option<MatchSummary> {
        let was_in_play = self.list.delete(self.focus, cx);
        self.focus = self.focus.min(self.last_row());
        was_in_play
    }

    fn last_row(&self) -> usize {
        self.list.matches().len().saturating_sub(1)
    }

    /// The rows that the whole table takes, with its headings.
    pub fn height(&self) -> u16 {
        to_u16(1 + self.list.matches().len() * usize::from(scores::ROW_HEIGHT))
    }

    /// For the bottom border.
    pub fn caption(&self, theme: Theme) -> Line<'static> {
        let unreadable = self.list.listing().map_or(0, |listing| listing.unreadable);
        match self.list.matches().len() {
            _ if unreadable > 0 => Line::styled(
                format!(" Files that cannot be read: {unreadable} "),
                theme.accent,
            ),
            0 => Line::default(),
            1 => Line::from(" 1 match "),
            count => Line::from(format!(" {count} matches ")),
        }
    }

    pub fn draw(&self, ui: &mut DrawContext, area: Rect, is_wide: bool) {
        let matches = match self.list.listing() {
            Some(listing) if !listing.matches.is_empty() => &listing.matches,
            Some(_) => return draw_message(ui, area, "No match is kept yet"),
            None => return draw_message(ui, area, "Reading…"),
        };
        let mut headings = scores::headings(matches.iter().map(|kept| kept.score), is_wide);
        if is_wide {
            headings.extend(WIDE_COLUMNS);
        }
        let table = TextTable {
            first_heading: "Players",
            headings: &headings,
            count: matches.len(),
            texts: &|row, title| self.row_texts(&matches[row], title, is_wide),
            row_height: scores::ROW_HEIGHT,
            visible: VisibleRows::Chosen(self.focus),
            theme: ui.theme,
        };
        ui.render_clickable(table, area);
    }

    fn row_texts(&self, summary: &MatchSummary, title: PlayerTitle, is_wide: bool) -> Vec<String> {
        let settings = &summary.settings;
        let mut game = settings.variant.guide().label.into_owned();
        if let Some(goal) = settings.first_to.filter(|_| is_wide) {
            game += &format!("\nfirst to {goal}");
        }
        let mut texts = scores::texts(&settings.players, title, game, summary.score);
        texts.extend([summary.moves.to_string(), last_played(summary, &self.list)]);
        texts
    }
}
