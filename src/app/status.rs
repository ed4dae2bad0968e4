//! What the game says to the players, in one place for every way of playing.

use tictactoe::{Analysis, Cell, Mark, Reason, Rules, Value};

use super::{Digits, Hint, Match, Play, RoundResult, Seat, notation::coordinate};

/// How a move was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Number,
    Pointed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Taken(Cell, Mark),
    /// Holds what was typed, safe to print.
    NoSuchCell(String),
    RoundOver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Invalid(Entry, Refusal),
    DigitsDoNotApply,
    NotYourTurn,
    StillWinnable,
    NotOverYet,
    Practising,
    NothingToUndo,
    NothingToRedo,
    Restarted,
    Resumed,
    Swapped,
    ScoreReset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Player(Mark),
    Neutral,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    pub detail: Option<String>,
}

impl Status {
    pub fn of(play: &Play, digits: Digits) -> Self {
        let (tone, standing) = standing(&play.contest);
        let detail = play
            .notice
            .as_ref()
            .map(|notice| notice.words(&play.contest, digits));
        match play.notice.as_ref().and_then(Notice::complaint) {
            Some(complaint) => {
                let detail = detail.map(|cause| format!("{cause}. {standing}"));
                Self {
                    tone: Tone::Warning,
                    headline: complaint.to_owned(),
                    detail,
                }
            }
            None => Self {
                tone,
                headline: standing,
                detail: detail.or_else(|| remark(play, digits)),
            },
        }
    }
}

/// What is worth saying when no action needs an answer.
fn remark(play: &Play, digits: Digits) -> Option<String> {
    let (contest, game) = (&play.contest, play.contest.game());
    Some(match play.hint {
        Some(Hint::Wanted) => "Looking for the best move…".to_owned(),
        Some(Hint::Given(analysis)) => hint_words(&analysis, game.rules(), digits),
        None if contest.is_dead() => format!("{DEAD}. Press d to call it a draw"),
        None if contest.computer_to_move().is_some() => "Thinking…".to_owned(),
        None => return computers_move(contest, digits),
    })
}

pub const DEAD: &str = "No line can be completed by anyone";

/// Names the last move, if it was the computer's.
pub fn computers_move(contest: &Match, digits: Digits) -> Option<String> {
    let (game, settings) = (contest.game(), contest.settings());
    settings
        .players
        .computer_at(settings.seat_of(game.turn().other()))?;
    Some(format!(
        "Computer played {}",
        digits.label(game.rules(), *game.moves().last()?)
    ))
}

pub fn hint_words(analysis: &Analysis, rules: Rules, digits: Digits) -> String {
    let outlook = match (analysis.reason, analysis.value) {
        (Reason::Blocks(_), Value::Win) => " and forces a win",
        (Reason::Blocks(_) | Reason::StopsFork, Value::Draw) => " and holds the draw",
        (Reason::Blocks(_), Value::Loss) => ", but best play still beats you",
        (Reason::LooksStrongest, _) => ", though nothing is proved",
        _ => "",
    };
    format!(
        "Hint: {} {}{outlook}",
        digits.label(rules, analysis.best),
        analysis.reason.describe(rules)
    )
}

/// Whose turn it is, or how the round ended.
pub fn standing(contest: &Match) -> (Tone, String) {
    let settings = contest.settings();
    match contest.result() {
        None => {
            let mark = contest.game().turn();
            (
                Tone::Player(mark),
                format!("{}'s turn ({mark})", settings.name_of(mark)),
            )
        }
        Some(RoundResult::Won(seat)) if settings.players.computer_at(seat).is_some() => (
            Tone::Player(settings.mark_of(seat)),
            "Computer wins".to_owned(),
        ),
        Some(RoundResult::Won(seat)) => {
            let name = settings.players.name(seat);
            (
                Tone::Player(settings.mark_of(seat)),
                format!("Congratulations {name}, you have won!"),
            )
        }
        Some(RoundResult::Drawn) => (Tone::Neutral, "This is a draw game".to_owned()),
    }
}

impl Notice {
    /// The sentence that goes before the cause of an invalid move.
    pub fn complaint(&self) -> Option<&'static str> {
        match self {
            Self::Invalid(Entry::Number, _) => {
                Some("This is an invalid move, enter another number")
            }
            Self::Invalid(Entry::Pointed, _) => Some("This is an invalid move, pick another cell"),
            _ => None,
        }
    }

    pub fn words(&self, contest: &Match, digits: Digits) -> String {
        let settings = contest.settings();
        match self {
            Self::Invalid(_, Refusal::Taken(cell, mark)) => {
                format!(
                    "{} is taken by {}",
                    digits.label(settings.rules, *cell),
                    settings.name_of(*mark)
                )
            }
            Self::Invalid(entry, Refusal::NoSuchCell(typed)) => {
                let typed = if typed.is_empty() {
                    "an empty line"
                } else {
                    typed
                };
                let last = coordinate(Cell::new(
                    settings.rules.rows() - 1,
                    settings.rules.cols() - 1,
                ));
                match entry {
                    Entry::Number => format!("{typed} is not a cell"),
                    Entry::Pointed => format!("{typed} is not a cell from a1 to {last}"),
                }
            }
            Self::Invalid(_, Refusal::RoundOver) => "the round is over".to_owned(),
            Self::NotOverYet => "The review opens once the round is over".to_owned(),
            Self::Practising => "Practice: the score does not change".to_owned(),
            Self::DigitsDoNotApply => {
                "Digits are for 3x3. Move with the arrows, place with Enter".to_owned()
            }
            Self::NotYourTurn => "One moment: the computer is thinking".to_owned(),
            Self::StillWinnable => "A line can still be completed, so play on".to_owned(),
            Self::NothingToUndo => "Nothing to undo".to_owned(),
            Self::NothingToRedo => "Nothing to redo".to_owned(),
            Self::Restarted => "Board cleared. Redo brings the moves back".to_owned(),
            Self::Resumed => "Resumed your match".to_owned(),
            Self::Swapped => {
                let plays = |seat| {
                    format!(
                        "{} is {}",
                        settings.players.name(seat),
                        settings.mark_of(seat)
                    )
                };
                format!("Swapped: {}", Seat::BOTH.map(plays).join(", "))
            }
            Self::ScoreReset => "The score is back to zero".to_owned(),
        }
    }
}
