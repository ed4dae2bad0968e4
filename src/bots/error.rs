//! What can go wrong with a bot. Whatever is quoted from it is safe to print.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::notation::text::{cut, escaped};

const MAX_QUOTE_COLUMNS: usize = 120;

/// Why a bot gave no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotError {
    /// It loses the game.
    Forfeit(Forfeit),
    /// Holds the whole sentence.
    CannotStart(String),
    /// It cannot be brought to the position, because it answers differently than it did before.
    CannotReplay,
    /// It was offered only the move of an opening, and played another.
    LeftOpening,
    /// Its command came from a saved match, and the player has not yet agreed to run it.
    NotApproved,
    /// The move is no longer wanted.
    Cancelled,
}

/// A phrase that follows the bot's name, except for [`BotError::CannotStart`].
impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Forfeit(forfeit) => &forfeit.cause,
            Self::CannotStart(why) => why,
            Self::CannotReplay => "now plays other moves",
            Self::LeftOpening => "played a move that was not in its list",
            Self::NotApproved => "is a program that waits for your consent",
            Self::Cancelled => "was stopped",
        })
    }
}

impl std::error::Error for BotError {}

impl From<Forfeit> for BotError {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

impl BotError {
    /// An interpreter starts although its script is missing, and then exits without an answer. That is taken
    /// for a failure to start, and not for a forfeit.
    pub fn excusing_a_failed_start(self) -> Self {
        match self {
            Self::Forfeit(Forfeit {
                offence: Offence::Crash,
                has_answered: false,
                cause,
                stderr,
                ..
            }) => {
                let last_words = stderr.last().map(|line| format!(": {line}"));
                Self::CannotStart(format!("it {cause}{}", last_words.unwrap_or_default()))
            }
            error => error,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forfeit {
    pub offence: Offence,
    /// A phrase that follows the bot's name.
    pub cause: String,
    /// Sentences that say what mends it in the arena.
    pub remedy: Option<String>,
    /// The last lines of its standard error.
    pub stderr: Vec<String>,
    /// Whether its process had printed anything before.
    pub has_answered: bool,
}

impl Forfeit {
    pub fn with_remedy(self, remedy: &str) -> Self {
        let remedy = Some(remedy.to_owned());
        Self { remedy, ..self }
    }

    /// The cause and the bot's last words, on one line.
    pub fn with_last_words(&self) -> String {
        match &self.stderr[..] {
            [] => self.cause.clone(),
            lines => format!(
                "{}. Its standard error ended with: {}",
                self.cause,
                lines.join(" | ")
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offence {
    Crash,
    Timeout,
    IllegalMove,
    Junk,
    EndlessLine,
    StderrFlood,
    Refusal,
}

/// One line of a bot's, short and safe to print.
pub fn quote(line: &str) -> String {
    // Combining marks take no columns, so the characters are limited as well.
    let start: String = line.chars().take(2 * MAX_QUOTE_COLUMNS).collect();
    cut(&escaped(&start), MAX_QUOTE_COLUMNS).replace('…', "...")
}
