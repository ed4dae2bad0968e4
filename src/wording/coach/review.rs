//! What the review says.

use tictactoe::{Game, Mark, Value};

use crate::{
    coach::{
        Evaluation, Fault, Mistake, MistakeKind, MoveSign, PlayerSummary, RoundAnalysis,
        after_line, reasons::point_of,
    },
    control::ReviewController,
    matches::Name,
    notation::DigitLayout,
    wording::{
        Status, Tone, coach,
        coach::{habits, reasons::fault_phrase},
        counted, join_sentences,
        play::overline_just_made,
        swap2,
    },
};

/// With no more chance than this in percent, a deeper search is likely to prove the loss.
const NEARLY_LOST: u16 = 8;
/// Without a board, nobody can follow a longer line.
const MAX_PRINTED_MOVES: usize = 11;
/// Said of a mistake that has neither a theme nor a proof.
pub(super) const JUDGEMENT: &str = "That is a judgement";

/// About the position on show.
pub fn status(review: &ReviewController, digits: DigitLayout) -> Status {
    let (analysis, shown) = (review.analysis(), review.shown());
    if review.line_steps() > 0 {
        let (position, line) = review.line();
        let when = if position < shown {
            "Instead of"
        } else {
            "After"
        };
        let headline = format!("{when} move {shown}: {}", outlook(analysis, position));
        let line = coach::line_of_moves(
            &analysis.game_at(position),
            &line[..review.line_steps()],
            digits,
        );
        return Status::new(Tone::Neutral, headline, vec![line]);
    }
    if let Some(mistake) = analysis.mistake(shown) {
        let (headline, details) = explain(analysis, mistake, digits);
        return Status::new(Tone::Warning, headline, details);
    }
    if shown == 0 {
        return Status::new(Tone::Neutral, "The empty board", finding(analysis));
    }
    if shown <= analysis.round().swap2_marks() {
        let details = swap2::reviewed(analysis, shown);
        return Status::new(Tone::Neutral, played(analysis, shown, digits), details);
    }
    let (headline, details) = if analysis.sign(shown) == Some(MoveSign::OnlyMove) {
        explain_only_move(analysis, shown, digits)
    } else if shown == analysis.length() {
        (played(analysis, shown, digits), finding(analysis))
    } else {
        let lost = analysis.lost_since(shown).map(already_lost);
        let overline = overline_just_made(&analysis.game_at(shown));
        let details = [overline, lost, Some(outlook(analysis, shown))];
        (
            played(analysis, shown, digits),
            details.into_iter().flatten().collect(),
        )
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
    let proposal = analysis.round().swap2_marks().min(analysis.length());
    lines.extend((proposal > 0).then(|| join_sentences(&swap2::reviewed(analysis, proposal))));
    for number in (1..=analysis.length()).filter(|&number| analysis.sign(number).is_some()) {
        lines.extend(reason(analysis, number, digits));
        if let Some(mistake) = analysis.mistake(number) {
            lines.extend(evidence(analysis, mistake, digits));
        }
    }
    lines.extend([Mark::X, Mark::O].map(|side| summary(analysis, side).on_one_line()));
    lines
}

/// What the full screen shows on the board for `mistake`.
fn evidence(analysis: &RoundAnalysis, mistake: &Mistake, digits: DigitLayout) -> Vec<String> {
    let (comparison, mut lines) = (&mistake.comparison, Vec::new());
    let label = |cell| digits.label(analysis.round().game().variant(), cell);
    let cells = Vec::from_iter(comparison.lit_cells().into_iter().map(label));
    if !cells.is_empty() {
        lines.push(format!("  Look at: {}", cells.join(", ")));
    }
    let (position, line) = mistake.explaining_line();
    if !line.is_empty() {
        let game = analysis.game_at(position);
        let line = &line[..line.len().min(MAX_PRINTED_MOVES)];
        let title = match (position < mistake.number, after_line(&game, line).is_over()) {
            (true, true) => "The win",
            (true, false) => "The win begins",
            (false, true) => "The line",
            (false, false) => "The line begins",
        };
        let moves = coach::line_of_moves(&game, line, digits);
        lines.push(format!("  {title}: {moves}"));
    }
    lines
}

/// How one side played, in parts that a narrow panel can put on lines of their own.
pub struct SummaryText {
    /// As in "Ann:".
    pub player: String,
    /// As in "1 blunder, 2 mistakes".
    pub counts: String,
    /// As in "Next time: answer an open three at once".
    pub advice: Option<String>,
}

impl SummaryText {
    pub fn player_and_counts(&self) -> String {
        format!("{} {}", self.player, self.counts)
    }

    fn on_one_line(self) -> String {
        let sentences = std::iter::once(self.player_and_counts()).chain(self.advice);
        join_sentences(&Vec::from_iter(sentences))
    }
}

pub fn summary(analysis: &RoundAnalysis, side: Mark) -> SummaryText {
    let PlayerSummary {
        blunders,
        mistakes,
        habit,
    } = analysis.summary(side);
    let (blunders, mistakes) = (counted(blunders, "blunder"), counted(mistakes, "mistake"));
    SummaryText {
        player: format!("{}:", name(analysis, side)),
        counts: format!("{blunders}, {mistakes}"),
        advice: habit.map(|habit| format!("Next time: {}", habits::words(habit).1)),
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
                if start == end {
                    format!("{from}: estimates for {name}, about {start}% at the start and the end")
                } else {
                    format!("{from}: estimates for {name}, from about {start}% to about {end}%")
                }
            }
        });
        position += run.len();
    }
    lines
}

/// All that is said of move `number`, if that is more than who played it.
pub fn reason(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> Option<String> {
    let (headline, details) = match analysis.mistake(number) {
        Some(mistake) => explain(analysis, mistake, digits),
        None if analysis.sign(number).is_some() => explain_only_move(analysis, number, digits),
        None if number <= analysis.round().swap2_marks() => return None,
        None => return analysis.lost_since(number).map(already_lost),
    };
    Some(format!("{headline}. {}", join_sentences(&details)))
}

/// `since` is the number of the move that lost.
pub(super) fn already_lost(since: usize) -> String {
    match since {
        0 => "The round was already lost, from the start".to_owned(),
        _ => format!("The round was already lost, at move {since}"),
    }
}

/// The headline for `mistake`, and then the better move and what the mistake cost.
fn explain(
    analysis: &RoundAnalysis,
    mistake: &Mistake,
    digits: DigitLayout,
) -> (String, Vec<String>) {
    let number = mistake.number;
    let game = analysis.game_at(number - 1);
    let what = what_went_wrong(&game, mistake, digits);
    let headline = format!("{} {what}", with_sign(analysis, number, digits));

    let before = analysis.evaluations()[number - 1];
    let was_nearly_lost =
        !before.is_proved() && before.percent_for(game.turn()) <= Some(NEARLY_LOST);
    let has_fault = mistake.comparison.fault.is_some();
    let outlook = match (mistake.kind, analysis.evaluations()[number]) {
        (MistakeKind::SlowerWin, _) => format!("{} still wins", name(analysis, game.turn())),
        (_, Evaluation::Win(_)) => format!("Now {}", outlook(analysis, number)),
        _ => outlook(analysis, number),
    };
    let details = [
        overline_just_made(&analysis.game_at(number)),
        analysis.lost_since(number).map(already_lost),
        Some(what_was_better(analysis, mistake, digits)),
        was_nearly_lost.then(|| "But the round looked lost already".to_owned()),
        (mistake.kind == MistakeKind::LargeDrop).then(|| JUDGEMENT.to_owned()),
        (thrown_away(mistake).filter(|_| has_fault))
            .map(|result| format!("{} threw away the {result}", name(analysis, game.turn()))),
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
    let praise = match analysis.evaluations()[number] {
        Evaluation::Win(_) => "is the only move that wins",
        Evaluation::Draw => "is the only move that does not lose",
        _ => "is the only chance, as every other move loses",
    };
    let point = point_of(&game, cell, &[]);
    let purpose = coach::purpose(
        &game,
        &analysis.variation(number - 1),
        point.as_ref(),
        digits,
    );
    let details = [
        purpose.map(|it| format!("It {it}")),
        Some(outlook(analysis, number)),
    ];
    let headline = format!("{} {praise}", with_sign(analysis, number, digits));
    (headline, details.into_iter().flatten().collect())
}

/// A phrase that follows the name of the move, which was made in `game`.
pub(super) fn what_went_wrong(game: &Game, mistake: &Mistake, digits: DigitLayout) -> String {
    let in_general = || match (thrown_away(mistake), mistake.kind) {
        (Some(result), _) => format!("throws away the {result}"),
        (None, MistakeKind::AllowedAWin) => "allows a forced win".to_owned(),
        (None, _) => "looks like a mistake".to_owned(),
    };
    fault_phrase(game, &mistake.comparison, digits).unwrap_or_else(in_general)
}

/// The result that `mistake` is proved to have cost.
pub(super) fn thrown_away(mistake: &Mistake) -> Option<&'static str> {
    match mistake.kind {
        MistakeKind::ThrewAwayTheWin => Some("win"),
        MistakeKind::ThrewAwayTheDraw => Some("draw"),
        _ => None,
    }
}

/// The better move, with its own reason.
fn what_was_better(analysis: &RoundAnalysis, mistake: &Mistake, digits: DigitLayout) -> String {
    let (comparison, game) = (&mistake.comparison, analysis.game_at(mistake.number - 1));
    let cell = digits.label(game.variant(), comparison.better);
    if mistake.kind == MistakeKind::QuickerLoss {
        return format!("{cell} would have held out longer");
    }
    if comparison.better_blocks_it() && !comparison.better_line.is_win {
        return format!("{cell} blocks it");
    }
    if let Some(Fault::WrongBlock(_)) = comparison.fault {
        return format!("{cell} is the better block");
    }
    let purpose = coach::purpose(
        &game,
        &comparison.better_line,
        comparison.point.as_ref(),
        digits,
    );
    let before = analysis.evaluations()[mistake.number - 1];
    match (
        purpose,
        analysis
            .value(mistake.number - 1)
            .filter(|_| before.is_proved()),
    ) {
        (Some(purpose), Some(Value::WinsIn(moves @ 2..))) => {
            format!("{cell} wins in {moves}: it {purpose}")
        }
        (Some(purpose), _) => format!("Better is {cell}: it {purpose}"),
        (None, Some(value)) => {
            let opponent = name(analysis, game.turn().other());
            format!(
                "Better is {cell}: it {}",
                coach::outcome_reason(value, opponent)
            )
        }
        (None, None) => {
            let percent = before.percent_for(game.turn()).unwrap_or_default();
            format!("{cell} looks better, with about {percent}%")
        }
    }
}

/// As in "Move 9: Ann played g7".
fn played(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> String {
    let (player, cell) = player_and_cell(analysis, number, digits);
    format!("Move {number}: {player} played {cell}")
}

/// As in "Move 9, a blunder by Ann: g7".
fn with_sign(analysis: &RoundAnalysis, number: usize, digits: DigitLayout) -> String {
    let (player, cell) = player_and_cell(analysis, number, digits);
    let verdict = match analysis.sign(number) {
        Some(MoveSign::Blunder) => "a blunder",
        Some(MoveSign::Mistake) => "a mistake",
        Some(MoveSign::OnlyMove) | None => "well played",
    };
    format!("Move {number}, {verdict} by {player}: {cell}")
}

fn player_and_cell(
    analysis: &RoundAnalysis,
    number: usize,
    digits: DigitLayout,
) -> (&Name, String) {
    let round = analysis.round();
    let cell = digits.label(round.game().variant(), round.moves()[number - 1]);
    // Beside the numbers of a move and of a player, a bare digit would be a riddle.
    let cell = if DigitLayout::usable_in(round.game()) {
        format!("cell {cell}")
    } else {
        cell
    };
    (
        &round.players()[round.seat_to_move_at(number - 1)].name,
        cell,
    )
}

/// What is to be expected from `position`. An estimate is given for the side that has just moved.
pub(super) fn outlook(analysis: &RoundAnalysis, position: usize) -> String {
    let distance = analysis.distance(position);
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
    let finding = match (analysis.turning_point(), swap2::losing_choice(analysis)) {
        (Some(mistake), _) => format!("The lesson is move {}", mistake.number),
        (None, Some(choice)) => choice,
        (None, None) if is_all_proved => "No move threw anything away".to_owned(),
        (None, None) => slow_loss(analysis).unwrap_or_else(|| "No mistake was found".to_owned()),
    };
    let resignation = analysis
        .round()
        .resigner()
        .map(|name| format!("{name} resigned"));
    resignation.into_iter().chain([finding]).collect()
}

/// For a round that was lost although no one move cost much.
fn slow_loss(analysis: &RoundAnalysis) -> Option<String> {
    let mut last_moves = (1..=analysis.length()).rev().take(2);
    let since = last_moves.find_map(|number| analysis.lost_since(number));
    let since = since.filter(|&since| since > analysis.round().swap2_marks())?;
    let loser = name(analysis, analysis.side_to_move(since - 1));
    Some(format!(
        "No big mistake: {loser} fell behind step by step, and had lost by move {since}"
    ))
}

fn name(analysis: &RoundAnalysis, mark: Mark) -> &Name {
    analysis.round().name_of(mark)
}
