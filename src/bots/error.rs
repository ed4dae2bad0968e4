//! What can go wrong with a bot. Whatever is quoted from it is safe to print.

use std::{fmt, process::ExitStatus, time::Duration};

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
    /// Its command came from a saved match, and the player has not yet agreed to run it.
    NotApproved,
    /// The move is no longer wanted.
    Cancelled,
}

/// A phrase that follows the bot's name, except for [`BotError::CannotStart`].
impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forfeit(forfeit) => forfeit.offence.fmt(f),
            Self::CannotStart(why) => f.write_str(why),
            Self::CannotReplay => f.write_str("now plays other moves"),
            Self::NotApproved => f.write_str("is a program that waits for your consent"),
            Self::Cancelled => f.write_str("was stopped"),
        }
    }
}

impl std::error::Error for BotError {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub offence: Offence,
    /// The last lines of its standard error.
    pub stderr: Vec<String>,
    /// Whether its process had printed anything before.
    pub has_answered: bool,
}

impl BotError {
    /// An interpreter starts although its script is missing, and then exits without an answer. That is taken
    /// for a failure to start, and not for a forfeit.
    pub fn excusing_a_failed_start(self) -> Self {
        match self {
            Self::Forfeit(Forfeit {
                offence: offence @ Offence::Crash(_),
                stderr,
                has_answered: false,
            }) => {
                let last_words = stderr.last().map(|line| format!(": {line}"));
                Self::CannotStart(format!("it {offence}{}", last_words.unwrap_or_default()))
            }
            error => error,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offence {
    /// With `None` it closed its output, and went on running.
    Crash(Option<ExitStatus>),
    Timeout(Duration),
    /// Holds its answer, and the rule that this breaks.
    IllegalMove(String, String),
    /// Holds its answer, and what was expected.
    Junk(String, &'static str),
    /// Holds how the line began.
    EndlessLine(String),
    StderrFlood,
    /// Holds its answer, and what it was asked.
    Refusal(String, String),
}

impl Offence {
    /// What usually mends it.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Self::Timeout(_) => Some("Does it flush its output after each answer?"),
            Self::Junk(..) => Some("Debugging messages belong on standard error."),
            _ => None,
        }
    }

    /// Its name in JSON.
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
            Self::IllegalMove(..) => "illegal-move",
            Self::Junk(..) => "junk",
            Self::EndlessLine(_) => "endless-line",
            Self::StderrFlood => "stderr-flood",
            Self::Refusal(..) => "refusal",
        }
    }
}

/// A phrase that follows the bot's name.
impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(Some(status)) if status.success() => f.write_str("quit before it moved"),
            Self::Crash(Some(status)) => write!(f, "crashed ({status})"),
            Self::Crash(None) => f.write_str("closed its output before it moved"),
            Self::Timeout(limit) => {
                write!(
                    f,
                    "ran out of time, with no answer in {} ms",
                    limit.as_millis()
                )
            }
            Self::IllegalMove(answer, why) => {
                write!(f, "made the illegal move \"{}\": {why}", quote(answer))
            }
            Self::Junk(answer, expected) => {
                write!(f, "answered \"{}\" instead of {expected}", quote(answer))
            }
            Self::EndlessLine(start) => write!(f, "printed an endless line: \"{}\"", quote(start)),
            Self::StderrFlood => f.write_str("flooded its standard error"),
            Self::Refusal(answer, request) => write!(f, "refused {request}: \"{}\"", quote(answer)),
        }
    }
}

/// One line of a bot's, short and safe to print.
pub fn quote(line: &str) -> String {
    // Combining marks take no columns, so the characters are limited as well.
    let start: String = line.chars().take(2 * MAX_QUOTE_COLUMNS).collect();
    cut(&escaped(&start), MAX_QUOTE_COLUMNS).replace('…', "...")
}
