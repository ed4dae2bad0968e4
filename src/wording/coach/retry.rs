//! The coach's verdict on a move that is retried in practice.

use tictactoe::Value;

use super::review::{JUDGEMENT, already_lost, outlook, thrown_away, what_went_wrong};
use crate::{
    coach::{RetriedMove, RetryResult, Variation, reasons::point_of},
    notation::DigitLayout,
    wording::{Status, Tone, coach},
};

pub fn retried_move(retried: RetriedMove, digits: DigitLayout) -> Status {
    let RetriedMove {
        number,
        played,
        result,
        analysis,
    } = retried;
    let (game, outlook) = (&analysis.game_at(number - 1), outlook(analysis, number));
    let label = |cell| digits.label(game.variant(), cell);
    let line = Variation {
        moves: [vec![played], analysis.line(number)].concat(),
        is_win: analysis.value(number).is_some_and(Value::is_loss),
    };
    let purpose = coach::purpose(game, &line, point_of(game, played, &[]).as_ref(), digits);
    let does = format!(
        "{} {}",
        label(played),
        purpose.as_deref().unwrap_or("gives nothing away")
    );
    let (headline, mut details) = match result {
        RetryResult::Best => (format!("Best: {does}"), Vec::new()),
        RetryResult::GoodEnough => {
            let best =
                analysis
                    .line(number - 1)
                    .first()
                    .map(|&best| match analysis.value(number - 1) {
                        Some(value @ Value::WinsIn(_)) => format!("{} {value}", label(best)),
                        _ => format!("{} looks a little better", label(best)),
                    });
            (format!("Good enough: {does}"), Vec::from_iter(best))
        }
        RetryResult::AlreadyLost(since) => (
            format!("Too late: no move saves it, nor does {}", label(played)),
            vec![already_lost(since)],
        ),
        RetryResult::Wrong(mistake) => {
            let headline = format!(
                "Wrong: {} {}",
                label(played),
                what_went_wrong(game, mistake, digits)
            );
            let cost = match (&mistake.comparison.fault, thrown_away(mistake)) {
                (Some(_), Some(result)) => format!("That throws away the {result}"),
                (None, None) if !analysis.evaluations()[number].is_proved() => JUDGEMENT.to_owned(),
                _ => outlook,
            };
            return Status::new(Tone::Warning, headline, vec![cost]);
        }
    };
    details.extend((!analysis.is_game_over_at(number)).then_some(outlook));
    Status::new(Tone::Player(game.turn()), headline, details)
}
