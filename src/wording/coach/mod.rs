//! What is said about moves: a hint, and what each move is worth.

pub mod habits;
pub mod reasons;
pub mod retry;
pub mod review;

use std::{cmp::Reverse, mem};

use tictactoe::{Analysis, Cell, Game, MoveTheme, RatedMove, Tactic, Value, Variant};

use crate::{
    coach::{
        Aim, Plan, Variation, after_line,
        reasons::{gains_time, point_of},
        shown_moves,
    },
    matches::{Name, Round},
    notation::board_of,
    notation::{DigitLayout, only_playable_board},
    wording::coach::reasons::{line_of_boards, plan_phrase, tactic_phrase},
};

/// Of more moves than this that are worth the same, only the number is given.
const MAX_CELLS_NAMED: usize = 12;

/// The best move of `analysis` in the position of `round`, why it is best, and what it leads to.
pub fn hint(analysis: &Analysis, round: &Round, digits: DigitLayout) -> Vec<String> {
    let (game, best) = (round.game(), analysis.best);
    let opponent = round.name_of(game.turn().other());
    let cell = label_with_key(game, best, digits);
    let point = point_of(game, best, &[]);
    let Some(mut purpose) = purpose(game, &analysis.into(), point.as_ref(), digits) else {
        let advice = format!("Hint: {cell} {}", outcome_reason(analysis.value, opponent));
        let judgement = analysis.value.chance().map(|chance| {
            let percent = chance.percent();
            format!("That is a judgement, not a proof. Your chance is about {percent}%")
        });
        return [advice].into_iter().chain(judgement).collect();
    };
    if point.is_some_and(|point| point.theme == MoveTheme::Threat) && gains_time(game, analysis) {
        purpose += &format!(", so {} has no time to fork", game.turn().other());
    }
    let outlook = match analysis.value {
        Value::WinsIn(1)
            if game.variant().is_ultimate() && !after_line(game, &[best]).is_over() =>
        {
            Some(format!(
                "{opponent} must then close the last board, and loses"
            ))
        }
        Value::WinsIn(1) => None,
        Value::WinsIn(moves) => Some(format!("It wins in {moves}")),
        Value::Draws => Some("It keeps the draw".to_owned()),
        Value::LosesIn(moves) => Some(format!("But the round is lost: {opponent} wins in {moves}")),
        value => Some(format!("Your chance is {value}")),
    };
    [format!("Hint: {cell} {purpose}")]
        .into_iter()
        .chain(outlook)
        .collect()
}

/// The second step of a hint: the moves of its line.
pub fn hinted_line(analysis: &Analysis, game: &Game, digits: DigitLayout) -> String {
    let line = Variation::from(analysis);
    let kind = match (line.is_win, after_line(game, &line.moves).is_over()) {
        (true, true) => "The win",
        (true, false) => "The win begins",
        (false, _) => "The expected line",
    };
    format!(
        "{kind}: {}",
        line_of_moves(game, line.trusted_moves(), digits)
    )
}

/// What the first move of `line` is for, as a phrase that follows its name: its `point`, and what the line
/// achieves. `None` if there is nothing to say of either.
pub fn purpose(
    game: &Game,
    line: &Variation,
    point: Option<&Tactic>,
    digits: DigitLayout,
) -> Option<String> {
    let &cell = line.moves.first()?;
    // A forced win is no defence, whatever else its first move happens to stop.
    let point = point.filter(|point| !line.is_win || point.theme != MoveTheme::TakesKeyCell);
    let does = point.map(|point| tactic_phrase(game, cell, point, digits));
    let theme = point.map(|point| point.theme);
    let Some(plan) = Plan::of(game, line).filter(|_| theme != Some(MoveTheme::Wins)) else {
        let aim = Aim::of(game, cell).filter(|_| theme != Some(MoveTheme::Wins));
        return aim
            .map(|aim| aim_phrase(game, aim, does.clone(), digits))
            .or(does);
    };
    let achieves = plan_phrase(game, cell, &plan, digits);
    let is_part_of_plan = match &plan {
        Plan::Fork(fork, _) => *fork == cell,
        Plan::WinsBoards(boards, _) => {
            boards.contains(&board_of(cell))
                && matches!(
                    theme,
                    Some(MoveTheme::WinsBoard | MoveTheme::ThreatensBoard)
                )
        }
    };
    Some(match does {
        Some(does) if !is_part_of_plan => format!("{does}, and {achieves}"),
        _ => achieves,
    })
}

/// `does` is what the move does within its board, if anything.
fn aim_phrase(game: &Game, aim: Aim, does: Option<String>, digits: DigitLayout) -> String {
    let (board, line) = (digits.key(aim.board), line_of_boards(aim.line, digits));
    let verb = if aim.owner == game.turn() {
        "plays for"
    } else {
        "contests"
    };
    let does = does.unwrap_or(format!("{verb} board {board}"));
    format!("{does}, part of {}'s line {line}", aim.owner)
}

/// As in "cell 3" if Ultimate allows only one board. The keys 5 and 3 would then be two moves.
pub(super) fn label_with_key(game: &Game, cell: Cell, digits: DigitLayout) -> String {
    match only_playable_board(game).and_then(|board| board.within(cell)) {
        Some(within) => format!("cell {}", digits.key(within)),
        None => digits.label(game.variant(), cell),
    }
}

/// What is left to say of a best move that has no tactical point.
pub(super) fn outcome_reason(value: Value, opponent: &Name) -> String {
    match value {
        Value::WinsIn(_) => format!("{value}, whatever {opponent} does"),
        Value::Draws => "keeps the draw".to_owned(),
        Value::LosesIn(0) => "loses at once, as every move does".to_owned(),
        Value::LosesIn(moves) => format!("holds out longest, but {opponent} can win in {moves}"),
        _ => "looks best".to_owned(),
    }
}

/// As in "X 5, O 9", for `line` played from `game`.
pub(super) fn line_of_moves(game: &Game, line: &[Cell], digits: DigitLayout) -> String {
    let entry = |(&cell, moves_before)| {
        format!(
            "{} {}",
            game.mover_of(moves_before),
            digits.label(game.variant(), cell)
        )
    };
    let entries: Vec<String> = line.iter().zip(game.moves().len()..).map(entry).collect();
    entries.join(", ")
}

/// "5 wins in 2", or "h8 scores about 64%".
pub fn move_value(rated: RatedMove, variant: Variant, digits: DigitLayout) -> String {
    let verb = if rated.value.chance().is_some() {
        " scores"
    } else {
        ""
    };
    format!(
        "{}{verb} {}",
        digits.label(variant, rated.cell),
        rated.value
    )
}

/// What the overlay shows of `moves`, with a line for those that are worth the same.
pub fn values_by_value(moves: &[RatedMove], variant: Variant, digits: DigitLayout) -> Vec<String> {
    let shown: Vec<RatedMove> = shown_moves(moves).map(|(_, rated)| rated).collect();
    let line = |alike: &[RatedMove]| {
        let mut cells: Vec<_> = alike.iter().map(|rated| rated.cell).collect();
        cells.sort_unstable();
        let names: Vec<String> = cells
            .into_iter()
            .map(|cell| digits.label(variant, cell))
            .collect();
        let names = if names.len() > MAX_CELLS_NAMED {
            format!("{} cells", names.len())
        } else {
            names.join(", ")
        };
        let caveat = if alike[0].value.chance().is_some() {
            ", an estimate"
        } else {
            ""
        };
        format!("{names}: {}{caveat}", alike[0].value)
    };
    shown
        .chunk_by(|a, b| value_label(a.value) == value_label(b.value))
        .map(line)
        .collect()
}

/// `W2`, `=`, `L3` or `64%`. An unrated move keeps the dot of a free cell.
pub fn value_label(value: Value) -> String {
    match (value, value.chance()) {
        (_, Some(chance)) => format!("{}%", chance.percent()),
        (Value::WinsIn(moves), _) => format!("W{moves}"),
        (Value::LosesIn(moves), _) => format!("L{moves}"),
        (Value::Draws, _) => "=".to_owned(),
        _ => ".".to_owned(),
    }
}

/// Explains one label of each kind that `moves` have.
pub fn label_legend(moves: &[RatedMove]) -> String {
    let mut values: Vec<Value> = moves.iter().map(|rated| rated.value).collect();
    values.sort_by_key(|value| (!value.is_proved(), Reverse(*value)));
    values.dedup_by_key(|value| mem::discriminant(&*value));
    let explained = |value| match value {
        Value::Estimate(_) => format!("{} is an estimate", value_label(value)),
        Value::Unrated => "a dot was not searched".to_owned(),
        _ => format!("{} {value}", value_label(value)),
    };
    let parts: Vec<String> = values.into_iter().map(explained).collect();
    parts.join(", ")
}
