//! Sentences for the player, made from typed facts and shared by both front ends.
//!
//! A sentence has no final full stop. Several stay a list until they are shown, so that a narrow panel
//! can leave the last ones out without taking any text apart.

pub mod adaptive;
pub mod bot;
pub mod coach;
pub mod network;
pub mod play;
pub mod puzzle;
pub mod store;
pub mod swap2;
pub mod ultimate;

use std::time::Duration;

use tictactoe::{Mark, Variant};

use crate::{
    control::MatchListController,
    matches::{BotCommand, Player, Players, Seat},
    store::MatchSummary,
};

/// What is said below a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    /// Sentences, the most important first.
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Player(Mark),
    Neutral,
    Warning,
}

impl Status {
    fn new(tone: Tone, headline: impl Into<String>, details: Vec<String>) -> Self {
        let headline = headline.into();
        Self {
            tone,
            headline,
            details,
        }
    }
}

/// As in "1 game" and "2 games".
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

pub fn join_sentences(sentences: &[String]) -> String {
    sentences.join(". ")
}

/// A yes-or-no question before something that cannot be undone.
#[derive(Clone, Debug)]
pub struct Confirmation {
    pub question: &'static str,
    /// What a yes would do.
    pub consequence: String,
    pub no: &'static str,
    pub yes: &'static str,
}

impl Confirmation {
    pub fn resign(players: &Players, seat: Seat) -> Self {
        let (loser, winner) = (&players[seat].name, &players[seat.other()].name);
        Self {
            question: "Resign?",
            consequence: format!("{loser} gives up, and {winner} wins the round."),
            no: "No, play on",
            yes: "Yes, resign",
        }
    }

    pub fn review() -> Self {
        Self {
            question: "Review now?",
            consequence: "The round is not over, and a review gives the best moves away."
                .to_owned(),
            no: "No, play on",
            yes: "Yes, review",
        }
    }

    pub fn run_bot(bot: &BotCommand) -> Self {
        Self {
            question: "Run this command?",
            consequence: format!(
                "It runs in {}, with your rights: {}",
                bot::folder(bot),
                bot.line
            ),
            no: "No, leave it",
            yes: "Yes, run it",
        }
    }

    pub fn offer(question: &'static str) -> Self {
        Self {
            question,
            consequence: "You cannot take the offer back.".to_owned(),
            no: "No, play on",
            yes: "Yes, ask them",
        }
    }

    pub fn reset_score() -> Self {
        Self {
            question: "Reset the score?",
            consequence: "The records stay as they are.".to_owned(),
            no: "No, keep it",
            yes: "Yes, back to zero",
        }
    }

    pub fn leave_friend() -> Self {
        Self {
            question: "Leave your friend?",
            consequence:
                "A new match ends the link. This one is kept, and History leads back to it."
                    .to_owned(),
            no: "No, play on",
            yes: "Yes, set one up",
        }
    }

    pub fn delete(summary: &MatchSummary, list: &MatchListController) -> Self {
        let described = saved_match(summary, list);
        Self {
            question: "Delete this match?",
            consequence: format!("{described}. Its finished rounds stay in the records."),
            no: "No, keep it",
            yes: "Yes, delete it",
        }
    }
}

/// What came of saving a round as SGF.
pub fn exported(result: &Result<String, String>) -> String {
    match result {
        Ok(path) => format!("Saved as {path}"),
        Err(why) => format!("It could not be saved in this folder: {why}"),
    }
}

/// A game within a sentence: k in a row by its board, and any other by its full name.
pub fn game_name(variant: Variant) -> String {
    let guide = variant.guide();
    if variant.is_resizable() {
        guide.label.into_owned()
    } else {
        guide.name.into_owned()
    }
}

/// As in "Ann vs Ben, 3x3, 2-1, at move 4, 5 min ago".
pub fn saved_match(summary: &MatchSummary, list: &MatchListController) -> String {
    let (settings, wins) = (&summary.settings, summary.score.wins);
    format!(
        "{}, {}, {}-{}, at move {}, {}",
        pairing(&settings.players, Player::title),
        game_name(settings.variant),
        wins[Seat::First],
        wins[Seat::Second],
        summary.moves,
        last_played(summary, list)
    )
}

pub fn last_played(summary: &MatchSummary, list: &MatchListController) -> String {
    if list.is_in_play(summary) {
        "in play".to_owned()
    } else {
        ago(summary.age)
    }
}

/// As in "Ann vs Computer (hard)".
pub fn pairing(players: &Players, title: fn(&Player) -> String) -> String {
    Seat::BOTH.map(|seat| title(&players[seat])).join(" vs ")
}

pub fn ago(age: Duration) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes if minutes < HOUR => format!("{minutes} min ago"),
        minutes if minutes < 2 * DAY => format!("{} h ago", minutes / HOUR),
        minutes => format!("{} days ago", minutes / DAY),
    }
}
