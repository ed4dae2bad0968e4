//! The saved matches as a numbered list.

use std::io;

use super::{
    command::{is_quit, is_yes},
    console::{self, ask_again, say},
};
use crate::{
    control::{Context, Effect, MatchListController},
    matches::MatchId,
    wording::{Confirmation, saved_match},
};

/// A screen reader would not get through a long list.
const PAGE_LENGTH: usize = 10;
const LIST_PROMPT: &str =
    "Type a number to resume that match, delete and a number, or nothing to go back: ";

pub struct MatchListDialog {
    pub controller: MatchListController,
    /// How many matches have been listed.
    listed: usize,
    wants_page: bool,
    /// The row that the player is being asked about.
    row_to_delete: Option<usize>,
}

pub enum MatchListResult {
    StillOpen,
    /// The list stays open.
    DeletedMatchInPlay,
    ResumedMatchInPlay,
    Closed,
}

impl MatchListDialog {
    pub fn open(in_play: Option<MatchId>, cx: &mut Context) -> Self {
        Self {
            controller: MatchListController::new(in_play, cx),
            listed: 0,
            wants_page: true,
            row_to_delete: None,
        }
    }

    /// Returns the prompt, or `None` while the store is reading the list.
    pub fn say_what_is_new(&mut self) -> io::Result<Option<&'static str>> {
        let Some(listing) = self.controller.listing() else {
            return Ok(None);
        };
        if self.row_to_delete.is_some() {
            return Ok(Some(console::PROMPT));
        }
        if self.wants_page {
            for (summary, number) in listing
                .matches
                .iter()
                .zip(1..)
                .skip(self.listed)
                .take(PAGE_LENGTH)
            {
                say(&format!(
                    "{number}. {}",
                    saved_match(summary, &self.controller)
                ))?;
            }
            self.listed = listing.matches.len().min(self.listed + PAGE_LENGTH);
            self.wants_page = false;
            match listing.matches.len() - self.listed {
                0 if self.listed == 0 => say("No match is kept yet.")?,
                0 => {}
                rest => say(&format!("Type more for the other {rest}."))?,
            }
            if listing.unreadable > 0 {
                say(&format!(
                    "Files that cannot be read: {}.",
                    listing.unreadable
                ))?;
            }
        }
        Ok(Some(LIST_PROMPT))
    }

    pub fn answer(&mut self, line: &str, cx: &mut Context) -> io::Result<MatchListResult> {
        if let Some(row) = self.row_to_delete.take() {
            // The numbers may have changed, so the list starts again.
            (self.listed, self.wants_page) = (0, true);
            let was_in_play = is_yes(line) && self.controller.delete(row, cx).is_some();
            return Ok(if was_in_play {
                MatchListResult::DeletedMatchInPlay
            } else {
                MatchListResult::StillOpen
            });
        }
        let (line, matches) = (line.to_lowercase(), self.controller.matches());
        let row_of = |number: &str| {
            let row = number.trim().parse::<usize>().ok()?.checked_sub(1)?;
            (row < matches.len()).then_some(row)
        };
        if let Some(row) = line.strip_prefix("delete").and_then(row_of) {
            console::ask(&Confirmation::delete(&matches[row], &self.controller))?;
            self.row_to_delete = Some(row);
        } else if let Some(row) = row_of(&line) {
            if self.controller.resume(row, cx) {
                return Ok(MatchListResult::ResumedMatchInPlay);
            }
        } else if line == "more" {
            self.wants_page = true;
        } else if line.is_empty() {
            return Ok(MatchListResult::Closed);
        } else if is_quit(&line) {
            cx.send(Effect::Quit);
        } else {
            ask_again(&format!("the numbers go up to {}", matches.len()))?;
        }
        Ok(MatchListResult::StillOpen)
    }
}
