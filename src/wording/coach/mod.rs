//! What is said about moves: a hint, and what each move is worth.

pub mod reasons;
pub mod retry;
pub mod review;

use std::{cmp::Reverse, mem};

use tictactoe::{Analysis, Cell, Game, MoveTheme, RatedMove, Value, Variant};

use crate::{
    coach::{
        after_line,
        reasons::{gains_time, merit},
        shown_moves,
    },
    matches::{Name, Round},
    notation::{DigitLayout, only_playable_board},
    wording::coach::reasons::tactic_phrase,
};

/// Of more moves than this that are worth the same, only the number is given.
const MAX_CELLS_NAMED: usize = 12;

/// The best move of `analysis` in the position of `round`, why it is best, and what it leads to.
pub fn hint(analysis: &Analysis, round: &Round, digits: DigitLayout) -> Vec<String> {
    let game = round.game();
    let opponent = round.settings().name_of(game.turn().other());
    let cell = label_with_key(game, analysis.best, digits);
    let Some(tactic) = tactical_reason(game, analysis.best, analysis, digits) else {
        let advice = format!("Hint: {cell} {}", outcome_reason(analysis.value, opponent));
        let judgement = analysis.value.chance().map(|chance| {
            let percent = chance.percent();
            format!("That is a judgement, and so is your chance of about {percent}%")
        });
        return [advice].into_iter().chain(judgement).collect();
    };
    let outlook = match analysis.value {
        Value::WinsIn(1)
            if game.variant().is_ultimate() && !after_line(game, &[analysis.best]).is_over() =>
        {
            Some(format!(
                "{opponent} must then close the last board, and loses"
            ))
        }
        Value::WinsIn(1) => None,
        Value::WinsIn(moves) => Some(format!("It wins in {moves}")),
        Value::Draws => Some("It keeps the draw".to_owned()),
        Value::LosesIn(moves) => Some(format!("{opponent} can still win in {moves}")),
        value => Some(format!("Your chance is {value}")),
    };
    let advice = format!("Hint: {cell} {tactic}");
    [advice].into_iter().chain(outlook).collect()
}

/// As in "53 (cell 3)" if Ultimate allows only one board. The keys 5 and 3 would then be two moves.
pub(super) fn label_with_key(game: &Game, cell: Cell, digits: DigitLayout) -> String {
    let label = digits.label(game.variant(), cell);
    match only_playable_board(game).and_then(|board| board.within(cell)) {
        Some(within) => format!("{label} (cell {})", digits.key(within)),
        None => label,
    }
}

/// What playing `cell` does on the board, as a phrase that follows its name. `analysis` is of `game`.
pub fn tactical_reason(
    game: &Game,
    cell: Cell,
    analysis: &Analysis,
    digits: DigitLayout,
) -> Option<String> {
    let tactic = merit(game, cell)?;
    let phrase = tactic_phrase(game, cell, &tactic, digits);
    let is_best_threat = cell == analysis.best && tactic.theme == MoveTheme::Threat;
    Some(if is_best_threat && gains_time(game, analysis) {
        format!("{phrase}, so {} has no time to fork", game.turn().other())
    } else {
        phrase
    })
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
