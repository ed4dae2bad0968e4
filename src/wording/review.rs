//! What the review says.

use tictactoe::Mark;

use super::{Status, Tone, coach, join_sentences};
use crate::{
    control::{Evaluation, Mistake, MistakeKind, ReviewController, RoundAnalysis},
    matches::Name,
    notation::DigitLayout,
};

/// About the position on show.
pub fn status(review: &ReviewController, digits: DigitLayout) -> Status {
    let (analysis, shown) = (review.analysis(), review.shown());
    if !review.shown_line().is_empty() {
        let headline = format!("After move {shown}: {}", outlook(analysis, shown));
        let line = coach::line_of_moves(&analysis.game_at(shown), review.shown_line(), digits);
        return Status::new(Tone::Neutral, headline, vec![line]);
    }
    if let Some(mistake) = analysis.mistake(shown) {
        let what = what_went_wrong(analysis, mistake, digits);
        let headline = if analysis.turning_point() == Some(mistake) {
            format!("The round turned on move {shown}: {what}")
        } else {
            format!("Move {shown}: {what}")
        };
        return Status::new(
            Tone::Warning,
            headline,
            what_was_better(analysis, mistake, digits),
        );
    }
    if shown == 0 {
        return Status::new(Tone::Neutral, "The empty board", summary(analysis));
    }
    let details = if shown == analysis.length() {
        summary(analysis)
    } else {
        vec![outlook(analysis, shown)]
    };
    let headline = format!("Move {shown}: {}", played(analysis, shown, digits));
    Status::new(
        Tone::Player(analysis.side_to_move(shown - 1)),
        headline,
        details,
    )
}

/// The whole review as lines of text.
pub fn report(analysis: &RoundAnalysis, digits: DigitLayout) -> Vec<String> {
    let mut lines = vec![join_sentences(&summary(analysis))];
    lines.extend(phases(analysis));
    for mistake in analysis.mistakes() {
        let (number, what) = (mistake.number, what_went_wrong(analysis, mistake, digits));
        let better = join_sentences(&what_was_better(analysis, mistake, digits));
        lines.push(format!("Move {number}: {what}. {better}"));
        let line = analysis.line(number);
        if !line.is_empty() {
            let moves = coach::line_of_moves(&analysis.game_at(number), line, digits);
            lines.push(format!("  The line: {moves}"));
        }
    }
    lines
}

/// A line for each run of positions that have the same proved value, or are all estimates.
fn phases(analysis: &RoundAnalysis) -> Vec<String> {
    let is_alike = |a: &Evaluation, b: &Evaluation| a == b || !a.is_proved() && !b.is_proved();
    let percent = |evaluation: Evaluation| evaluation.percent_for(Mark::X).unwrap_or(50);
    let (mut lines, mut position) = (Vec::new(), 0);
    for run in analysis.evaluations().chunk_by(is_alike) {
        let from = match position {
            0 => "From the start".to_owned(),
            _ => format!("From move {position}"),
        };
        lines.push(match run[0] {
            Evaluation::Win(mark) => format!("{from}: a win for {}, proved", name(analysis, mark)),
            Evaluation::Draw => format!("{from}: a draw, proved"),
            first => {
                let (name, start, end) = (
                    name(analysis, Mark::X),
                    percent(first),
                    percent(run[run.len() - 1]),
                );
                format!("{from}: estimates for {name}, from about {start}% to about {end}%")
            }
        });
        position += run.len();
    }
    lines
}

fn what_went_wrong(analysis: &RoundAnalysis, mistake: Mistake, digits: DigitLayout) -> String {
    let opponent = analysis.side_to_move(mistake.number);
    let loses = analysis.evaluations()[mistake.number] == Evaluation::Win(opponent);
    let result = match mistake.kind {
        MistakeKind::ThrewAwayTheWin => "threw away the win",
        MistakeKind::ThrewAwayTheDraw => "threw away the draw",
        MistakeKind::LargeDrop if loses => "loses",
        MistakeKind::LargeDrop => "looks like a mistake",
    };
    format!(
        "{}, which {result}",
        played(analysis, mistake.number, digits)
    )
}

/// The better move, and what is to be expected after the mistake.
fn what_was_better(analysis: &RoundAnalysis, mistake: Mistake, digits: DigitLayout) -> Vec<String> {
    let Mistake { number, better, .. } = mistake;
    let variant = analysis.round().game().variant();
    let cell = digits.label(variant, better.analysis.best);
    let opponent = name(analysis, analysis.side_to_move(number));
    let advice = match better.analysis.worth.chance() {
        Some(chance) => format!("{cell} looks better, with about {}%", chance.percent()),
        None => format!(
            "Better was {cell}, which {}",
            coach::reason(better, variant.grid(), opponent)
        ),
    };
    let outlook = match analysis.evaluations()[number] {
        Evaluation::Win(_) => format!("Now {}", outlook(analysis, number)),
        _ => outlook(analysis, number),
    };
    vec![advice, outlook]
}

fn played(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> String {
    let round = analysis.round();
    let cell = digits.label(round.game().variant(), round.moves()[number - 1]);
    format!(
        "{} played {cell}",
        name(analysis, analysis.side_to_move(number - 1))
    )
}

/// What is to be expected from `position`. An estimate is given for the side that has just moved.
fn outlook(analysis: &RoundAnalysis, position: usize) -> String {
    let distance = analysis
        .study(position)
        .and_then(|study| study.analysis.worth.distance());
    match (analysis.evaluations()[position], distance) {
        (Evaluation::Win(mark), Some(moves @ 1..)) => {
            format!("{} wins in {moves}", name(analysis, mark))
        }
        (Evaluation::Win(mark), _) => format!("{} wins from here", name(analysis, mark)),
        (Evaluation::Draw, _) => "It is a draw with best play".to_owned(),
        (estimate, _) => {
            let mark = analysis.side_to_move(position).other();
            match estimate.percent_for(mark) {
                Some(percent) => format!(
                    "The estimate for {} is about {percent}%",
                    name(analysis, mark)
                ),
                None => "Analysing…".to_owned(),
            }
        }
    }
}

fn summary(analysis: &RoundAnalysis) -> Vec<String> {
    if !analysis.is_first_pass_done() {
        return vec!["Analysing…".to_owned()];
    }
    let is_all_proved = analysis
        .evaluations()
        .iter()
        .all(|evaluation| evaluation.is_proved());
    let finding = match analysis.turning_point() {
        Some(mistake) => format!("The round turned on move {}", mistake.number),
        None if is_all_proved => "No move threw anything away".to_owned(),
        None => "No mistake was found".to_owned(),
    };
    let resignation = analysis
        .round()
        .resigner()
        .map(|name| format!("{name} resigned"));
    resignation.into_iter().chain([finding]).collect()
}

fn name(analysis: &RoundAnalysis, mark: Mark) -> &Name {
    analysis.round().settings().name_of(mark)
}
