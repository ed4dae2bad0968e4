//! The coach's verdict on a move that is retried in practice.

use tictactoe::Value;

use crate::{
    coach::{RetriedMove, RetryResult},
    matches::Round,
    notation::DigitLayout,
    wording::{
        Status, Tone, coach,
        coach::review::{JUDGEMENT, thrown_away, what_went_wrong},
    },
};

/// About a move that was retried in `round`.
pub fn retried_move(retried_move: RetriedMove, round: &Round, digits: DigitLayout) -> Status {
    let before = round.as_practice(retried_move.number - 1);
    let (game, analysis) = (before.game(), retried_move.analysis);
    let opponent = round.settings().name_of(game.turn().other());
    let label = |cell| digits.label(game.variant(), cell);
    let (cell, best) = (label(retried_move.played), label(analysis.best));
    let tactic = coach::tactical_reason(game, retried_move.played, analysis, digits);
    let estimate = retried_move.estimate;
    let estimate = estimate.map(|percent| format!("Your chance is about {percent}%"));
    let (headline, detail) = match retried_move.result {
        RetryResult::Best => {
            let outcome = || coach::outcome_reason(analysis.value, opponent);
            let reason = tactic.unwrap_or_else(outcome);
            (format!("Best: {cell} {reason}"), estimate)
        }
        RetryResult::GoodEnough => {
            let reason = tactic.unwrap_or_else(|| "gives little away".to_owned());
            let better = match analysis.value {
                value @ Value::WinsIn(_) => format!("{best} {value}"),
                Value::Estimate(_) => format!("{best} looks a little better"),
                _ => format!("{best} is a little better"),
            };
            (format!("Good enough: {cell} {reason}"), Some(better))
        }
        RetryResult::Wrong(mistake) => {
            let headline = format!("Wrong: {cell} {}", what_went_wrong(game, mistake, digits));
            let cost = match (&mistake.comparison.fault, thrown_away(mistake)) {
                (Some(_), Some(result)) => Some(format!("That throws away the {result}")),
                (None, None) => Some(JUDGEMENT.to_owned()),
                _ => estimate,
            };
            return Status::new(Tone::Warning, headline, Vec::from_iter(cost));
        }
    };
    Status::new(Tone::Player(game.turn()), headline, Vec::from_iter(detail))
}
