//! The kept matches as a numbered list. It works the same screen as the full-screen game does.

use std::io;

use super::{console::say, words::is_yes};
use crate::app::{
    App, Screen,
    screens::{MatchesScreen, Transition},
};

/// A screen reader would not get through a long list.
const PAGE: usize = 10;
const PROMPT: &str =
    "Type a number to resume that match, delete and a number, or nothing to go back: ";

#[derive(Default)]
pub struct MatchList {
    /// How many have been listed.
    told: usize,
    wants_more: bool,
}

impl MatchList {
    pub fn open(app: &mut App) -> Self {
        app.open_matches();
        Self {
            wants_more: true,
            ..Self::default()
        }
    }

    /// Says what is new, and returns the question to ask. `None` while the store is at work.
    pub fn tell(&mut self, screen: &MatchesScreen) -> io::Result<Option<&'static str>> {
        let Some(listing) = &screen.listing else {
            return Ok(None);
        };
        if self.wants_more {
            for (kept, number) in listing.matches.iter().zip(1..).skip(self.told).take(PAGE) {
                say(&format!("{number}. {}", screen.describe(kept)))?;
            }
            self.told = listing.matches.len().min(self.told + PAGE);
            self.wants_more = false;
            match listing.matches.len() - self.told {
                0 if self.told == 0 => say("No match is kept yet.")?,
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
        Ok(Some(PROMPT))
    }

    pub fn answer(&mut self, line: &str, app: &mut App) -> io::Result<()> {
        if let Screen::Confirm(_) = app.screen() {
            app.follow(if is_yes(line) {
                Transition::Confirm
            } else {
                Transition::Pop
            });
            // The numbers have changed.
            *self = Self {
                told: 0,
                wants_more: true,
            };
            return Ok(());
        }
        let Screen::Matches(MatchesScreen {
            listing: Some(listing),
            ..
        }) = app.screen()
        else {
            return Ok(());
        };
        let count = listing.matches.len();
        let to_delete = line
            .to_lowercase()
            .strip_prefix("delete")
            .map(|number| number.trim().to_owned());
        match to_delete.as_deref().unwrap_or(line).parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) && to_delete.is_some() => {
                app.ask_to_delete_match(number - 1)
            }
            Ok(number) if (1..=count).contains(&number) => app.resume_match(number - 1),
            _ if line.eq_ignore_ascii_case("more") => self.wants_more = true,
            _ if line.is_empty() => app.follow(Transition::Pop),
            _ if matches!(line.to_lowercase().as_str(), "q" | "quit") => {
                app.follow(Transition::Quit)
            }
            _ => say(&format!("Once more: the numbers go up to {count}."))?,
        }
        Ok(())
    }
}
