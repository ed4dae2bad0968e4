//! What is said about moves: a hint, and what each move is worth.

use std::mem;

use tictactoe::{AnyGame, Cell, MoveTheme, RatedMove, Reason, Study, Variant, Worth};

use super::reasons::tactic_phrase;
use crate::{
    control::{reasons::merit, shown_moves},
    matches::{Name, Round},
    notation::{DigitLayout, only_playable_board},
};

/// Of more moves than this that are worth the same, only the number is given.
const MAX_CELLS_NAMED: usize = 12;

/// The best move of `study` in the position of `round`, why it is best, and what it leads to.
pub fn hint(study: &Study, round: &Round, digits: DigitLayout) -> Vec<String> {
    let (game, analysis) = (round.game(), study.analysis);
    let opponent = round.settings().name_of(game.turn().other());
    let cell = label_with_key(game, analysis.best, digits);
    let Some(tactic) = tactical_reason(game, analysis.best, study, digits) else {
        let advice = format!("Hint: {cell} {}", outcome_reason(analysis.worth, opponent));
        let judgement = analysis.worth.chance().map(|chance| {
            let percent = chance.percent();
            format!("That is a judgement, and so is your chance of about {percent}%")
        });
        return [advice].into_iter().chain(judgement).collect();
    };
    let outlook = match analysis.worth {
        Worth::WinsIn(1)
            if analysis.reason == Reason::ForcesWin && game.variant().is_ultimate() =>
        {
            Some(format!(
                "{opponent} must then close the last board, and loses"
            ))
        }
        Worth::WinsIn(1) => None,
        Worth::WinsIn(moves) => Some(format!("It wins in {moves}")),
        Worth::Draws => Some("It keeps the draw".to_owned()),
        Worth::LosesIn(moves) => Some(format!("{opponent} can still win in {moves}")),
        worth => Some(format!("Your chance is {worth}")),
    };
    let advice = format!("Hint: {cell} {tactic}");
    [advice].into_iter().chain(outlook).collect()
}

/// As in "53 (cell 3)" if Ultimate allows only one board. The keys 5 and 3 would then be two moves.
pub(super) fn label_with_key(game: &AnyGame, cell: Cell, digits: DigitLayout) -> String {
    let label = digits.label(game.variant(), cell);
    match only_playable_board(game).and_then(|board| board.within(cell)) {
        Some(within) => format!("{label} (cell {})", digits.key(within)),
        None => label,
    }
}

/// What playing `cell` does on the board, as a phrase that follows its name. `study` is of `game`.
pub fn tactical_reason(
    game: &AnyGame,
    cell: Cell,
    study: &Study,
    digits: DigitLayout,
) -> Option<String> {
    let tactic = merit(game, cell)?;
    let phrase = tactic_phrase(game, cell, &tactic, digits);
    // Only the search can tell that the forced reply leaves no fork.
    let gains_time = (study.analysis.best, study.analysis.reason) == (cell, Reason::StopsFork)
        && tactic.theme == MoveTheme::Threat;
    Some(if gains_time {
        format!("{phrase}, so {} has no time to fork", game.turn().other())
    } else {
        phrase
    })
}

/// What is left to say of a best move that has no tactical point.
pub(super) fn outcome_reason(worth: Worth, opponent: &Name) -> String {
    match worth {
        Worth::WinsIn(_) => format!("{worth}, whatever {opponent} does"),
        Worth::Draws => "keeps the draw".to_owned(),
        Worth::LosesIn(0) => "loses at once, as every move does".to_owned(),
        Worth::LosesIn(moves) => format!("holds out longest, but {opponent} can win in {moves}"),
        _ => "looks best".to_owned(),
    }
}

/// As in "X 5, O 9", for `line` played from `game`.
pub(super) fn line_of_moves(game: &AnyGame, line: &[Cell], digits: DigitLayout) -> String {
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
pub fn move_worth(rated: RatedMove, variant: Variant, digits: DigitLayout) -> String {
    let verb = if rated.worth.chance().is_some() {
        " scores"
    } else {
        ""
    };
    format!(
        "{}{verb} {}",
        digits.label(variant, rated.cell),
        rated.worth
    )
}

/// What the overlay shows of `moves`, with a line for those that are worth the same.
pub fn values_by_worth(moves: &[RatedMove], variant: Variant, digits: DigitLayout) -> Vec<String> {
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
        let caveat = if alike[0].worth.chance().is_some() {
            ", an estimate"
        } else {
            ""
        };
        format!("{names}: {}{caveat}", alike[0].worth)
    };
    shown
        .chunk_by(|a, b| worth_label(a.worth) == worth_label(b.worth))
        .map(line)
        .collect()
}

/// `W2`, `=`, `L3` or `64%`. An unrated move keeps the dot of a free cell.
pub fn worth_label(worth: Worth) -> String {
    match (worth, worth.chance()) {
        (_, Some(chance)) => format!("{}%", chance.percent()),
        (Worth::WinsIn(moves), _) => format!("W{moves}"),
        (Worth::LosesIn(moves), _) => format!("L{moves}"),
        (Worth::Draws, _) => "=".to_owned(),
        _ => ".".to_owned(),
    }
}

/// Explains one label of each kind that `moves` have.
pub fn label_legend(moves: &[RatedMove]) -> String {
    let mut worths: Vec<Worth> = moves.iter().map(|rated| rated.worth).collect();
    worths.sort_by_key(|worth| (*worth == Worth::Unrated, worth.value() as u8));
    worths.dedup_by_key(|worth| mem::discriminant(&*worth));
    let explained = |worth| match worth {
        Worth::Estimate(_) => format!("{} is an estimate", worth_label(worth)),
        Worth::Unrated => "a dot was not searched".to_owned(),
        _ => format!("{} {worth}", worth_label(worth)),
    };
    let parts: Vec<String> = worths.into_iter().map(explained).collect();
    parts.join(", ")
}
