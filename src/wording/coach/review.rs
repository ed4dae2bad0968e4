//! What the review says.

use tictactoe::{Game, Mark, Value};

use crate::{
    coach::{Evaluation, Mistake, MistakeKind, MoveSign, PlayerSummary, RoundAnalysis},
    control::ReviewController,
    matches::Name,
    notation::DigitLayout,
    wording::{
        Status, Tone, coach,
        coach::reasons::{fault_name, fault_phrase},
        counted, join_sentences,
    },
};

/// Said of a mistake that has neither a theme nor a proof.
pub(super) const JUDGEMENT: &str = "That is a judgement";

/// About the position on show.
pub fn status(review: &ReviewController, digits: DigitLayout) -> Status {
    let (analysis, shown) = (review.analysis(), review.shown());
    if !review.shown_line().is_empty() {
        let headline = format!("After move {shown}: {}", outlook(analysis, shown));
        let line = coach::line_of_moves(&analysis.game_at(shown), review.shown_line(), digits);
        return Status::new(Tone::Neutral, headline, vec![line]);
    }
    if let Some(mistake) = analysis.mistake(shown) {
        let (headline, details) = explain(analysis, mistake, digits);
        return Status::new(Tone::Warning, headline, details);
    }
    if shown == 0 {
        return Status::new(Tone::Neutral, "The empty board", finding(analysis));
    }
    let (headline, details) = if analysis.sign(shown) == Some(MoveSign::OnlyMove) {
        explain_only_move(analysis, shown, digits)
    } else if shown == analysis.length() {
        (played(analysis, shown, digits), finding(analysis))
    } else {
        let details = vec![outlook(analysis, shown)];
        (played(analysis, shown, digits), details)
    };
    Status::new(
        Tone::Player(analysis.side_to_move(shown - 1)),
        headline,
        details,
    )
}

/// The whole review as lines of text.
pub fn report(analysis: &RoundAnalysis, digits: DigitLayout) -> Vec<String> {
    let mut lines = vec![join_sentences(&finding(analysis))];
    lines.extend(phases(analysis));
    for number in 1..=analysis.length() {
        if let Some(mistake) = analysis.mistake(number) {
            lines.extend(report_mistake(analysis, mistake, digits));
        } else if analysis.sign(number) == Some(MoveSign::OnlyMove) {
            let (headline, details) = explain_only_move(analysis, number, digits);
            lines.push(format!("{headline}. {}", join_sentences(&details)));
        }
    }
    lines.extend([Mark::X, Mark::O].map(|side| summary(analysis, side).on_one_line()));
    lines
}

fn report_mistake(analysis: &RoundAnalysis, mistake: Mistake, digits: DigitLayout) -> Vec<String> {
    let (headline, details) = explain(analysis, mistake, digits);
    let mut lines = vec![format!("{headline}. {}", join_sentences(&details))];
    let (game, line) = (
        analysis.game_at(mistake.number),
        analysis.line(mistake.number),
    );
    let label = |cell| digits.label(game.variant(), cell);
    let cells: Vec<String> = (mistake.comparison.lit_cells().into_iter().map(label)).collect();
    if !cells.is_empty() {
        lines.push(format!("  Look at: {}", cells.join(", ")));
    }
    if !line.is_empty() {
        let moves = coach::line_of_moves(&game, line, digits);
        lines.push(format!("  The line: {moves}"));
    }
    lines
}

/// How one side played, in parts that a narrow panel can put on lines of their own.
pub struct SummaryText {
    /// As in "Ann:".
    pub player: String,
    /// As in "1 blunder, 2 mistakes".
    pub counts: String,
    pub costliest: Option<String>,
}

impl SummaryText {
    pub fn player_and_counts(&self) -> String {
        format!("{} {}", self.player, self.counts)
    }

    fn on_one_line(self) -> String {
        let sentences = std::iter::once(self.player_and_counts()).chain(self.costliest);
        join_sentences(&Vec::from_iter(sentences))
    }
}

pub fn summary(analysis: &RoundAnalysis, side: Mark) -> SummaryText {
    let PlayerSummary {
        blunders,
        mistakes,
        costliest,
    } = analysis.summary(side);
    let (blunders, mistakes) = (counted(blunders, "blunder"), counted(mistakes, "mistake"));
    SummaryText {
        player: format!("{}:", name(analysis, side)),
        counts: format!("{blunders}, {mistakes}"),
        costliest: costliest.map(|fault| format!("Costliest: {}", fault_name(fault))),
    }
}

/// The sign that follows a move.
pub fn sign(sign: MoveSign) -> &'static str {
    match sign {
        MoveSign::OnlyMove => "!",
        MoveSign::Mistake => "?",
        MoveSign::Blunder => "??",
    }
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
            Evaluation::Win(mark) => {
                format!("{from}: a win for {}, proved", name(analysis, mark))
            }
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

/// The headline for `mistake`, and then the better move and what the mistake cost.
fn explain(
    analysis: &RoundAnalysis,
    mistake: Mistake,
    digits: DigitLayout,
) -> (String, Vec<String>) {
    let number = mistake.number;
    let game = analysis.game_at(number - 1);
    let what = what_went_wrong(&game, mistake, digits);
    let headline = format!("{} {what}", with_sign(analysis, number, digits));

    let (player, opponent) = (
        name(analysis, game.turn()),
        name(analysis, game.turn().other()),
    );
    let has_fault = mistake.comparison.fault.is_some();
    let outlook = match analysis.evaluations()[number] {
        Evaluation::Win(_) => format!("Now {}", outlook(analysis, number)),
        _ => outlook(analysis, number),
    };
    let details = [
        Some(what_was_better(&game, mistake, opponent, digits)),
        (!has_fault && thrown_away(mistake).is_none()).then(|| JUDGEMENT.to_owned()),
        (analysis.turning_point() == Some(mistake)).then(|| "The round turned here".to_owned()),
        (thrown_away(mistake).filter(|_| has_fault))
            .map(|result| format!("{player} threw away the {result}")),
        (!analysis.is_game_over_at(number)).then_some(outlook),
    ];
    (headline, details.into_iter().flatten().collect())
}

fn explain_only_move(
    analysis: &RoundAnalysis,
    number: usize,
    digits: DigitLayout,
) -> (String, Vec<String>) {
    let (game, cell) = (
        analysis.game_at(number - 1),
        analysis.round().moves()[number - 1],
    );
    let aim = match analysis.evaluations()[number] {
        Evaluation::Win(_) => "wins",
        _ => "does not lose",
    };
    let headline = format!(
        "{} is the only move that {aim}",
        with_sign(analysis, number, digits)
    );
    let before = analysis.at(number - 1);
    let tactic = before.and_then(|before| coach::tactical_reason(&game, cell, before, digits));
    let details = [
        tactic.map(|it| format!("It {it}")),
        Some(outlook(analysis, number)),
    ];
    (headline, details.into_iter().flatten().collect())
}

/// A phrase that follows the name of the move, which was made in `game`.
pub(super) fn what_went_wrong(game: &Game, mistake: Mistake, digits: DigitLayout) -> String {
    match (&mistake.comparison.fault, thrown_away(mistake)) {
        (Some(fault), _) => fault_phrase(game, mistake.comparison.played, fault, digits),
        (None, Some(result)) => format!("throws away the {result}"),
        (None, None) => "looks like a mistake".to_owned(),
    }
}

/// The result that `mistake` is proved to have cost.
pub(super) fn thrown_away(mistake: Mistake) -> Option<&'static str> {
    match mistake.kind {
        MistakeKind::ThrewAwayTheWin => Some("win"),
        MistakeKind::ThrewAwayTheDraw => Some("draw"),
        MistakeKind::LargeDrop | MistakeKind::Oversight => None,
    }
}

/// The better move in `game`, with its own reason.
fn what_was_better(game: &Game, mistake: Mistake, opponent: &Name, digits: DigitLayout) -> String {
    let (better, value) = (mistake.comparison.better, mistake.analysis.value);
    let cell = digits.label(game.variant(), better);
    if mistake.comparison.better_blocks_it(game) {
        return format!("{cell} blocks it");
    }
    match coach::tactical_reason(game, better, mistake.analysis, digits) {
        Some(tactic) => format!("Better is {cell}: it {tactic}"),
        None if value.chance().is_some() => format!("{cell} looks better, with {value}"),
        None => format!(
            "Better is {cell}: it {}",
            coach::outcome_reason(value, opponent)
        ),
    }
}

/// As in "Move 9: Ann played g7".
fn played(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> String {
    let (player, cell) = player_and_cell(analysis, number, digits);
    format!("Move {number}: {player} played {cell}")
}

/// As in "Move 9: Ann's g7??".
fn with_sign(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> String {
    let (player, cell) = player_and_cell(analysis, number, digits);
    let sign = analysis.sign(number).map(sign).unwrap_or_default();
    format!("Move {number}: {player}'s {cell}{sign}")
}

fn player_and_cell(
    analysis: &RoundAnalysis,
    number: usize,
    digits: DigitLayout,
) -> (&Name, String) {
    let round = analysis.round();
    let cell = digits.label(round.game().variant(), round.moves()[number - 1]);
    (name(analysis, analysis.side_to_move(number - 1)), cell)
}

/// What is to be expected from `position`. An estimate is given for the side that has just moved.
fn outlook(analysis: &RoundAnalysis, position: usize) -> String {
    let distance = analysis.value(position).and_then(Value::distance);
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

/// What decided the round.
fn finding(analysis: &RoundAnalysis) -> Vec<String> {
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
        None if analysis.mistakes().next().is_some() => "No mistake cost much".to_owned(),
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
