//! What is said about moves: a hint, and what each move is worth.

use tictactoe::{AnyGame, Cell, RatedMove, Reason, Rules, Study, Value, Variant, Worth};

use crate::{
    control::shown_moves,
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
    let advice = format!("Hint: {cell} {}", reason(study, game.grid(), opponent));
    let outlook = match (analysis.reason, analysis.worth) {
        // The reason has said it already.
        (Reason::ForcesWin | Reason::HoldsDraw, _) | (_, Worth::WinsIn(1)) => return vec![advice],
        (_, Worth::WinsIn(moves)) => format!("It wins in {moves}"),
        (_, Worth::Draws) => "It keeps the draw".to_owned(),
        (_, Worth::LosesIn(0)) => "Every move makes a line".to_owned(),
        (_, Worth::LosesIn(moves)) => format!("{opponent} can still win in {moves}"),
        (_, worth) => format!("That is a guess, and so is your chance: {worth}"),
    };
    vec![advice, outlook]
}

/// As in "53 (cell 3)" if Ultimate allows only one board. The keys 5 and 3 would then be two moves.
pub(super) fn label_with_key(game: &AnyGame, cell: Cell, digits: DigitLayout) -> String {
    let label = digits.label(game.variant(), cell);
    match only_playable_board(game).and_then(|board| board.within(cell)) {
        Some(within) => format!("{label} (cell {})", digits.key(within)),
        None => label,
    }
}

/// What the best move of `study` does, as a phrase that follows its name.
pub(super) fn reason(study: &Study, grid: Rules, opponent: &Name) -> String {
    match study.analysis.reason {
        Reason::MakesFork => format!("makes two lines at once, and {opponent} can only block one"),
        Reason::StopsFork => format!("stops {opponent} from making two lines at once"),
        Reason::ForcesWin => format!("{}, whatever {opponent} does", study.analysis.worth),
        Reason::HoldsDraw => "keeps the draw".to_owned(),
        Reason::Resists => "holds out longest".to_owned(),
        Reason::LooksStrongest => "looks best".to_owned(),
        Reason::TakesBoard => "wins a small board, and looks best".to_owned(),
        other => other.describe(grid),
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

/// `W2`, `=`, `L3` or `64%`.
pub fn worth_label(worth: Worth) -> String {
    match (worth, worth.chance()) {
        (_, Some(chance)) => format!("{}%", chance.percent()),
        (Worth::WinsIn(moves), _) => format!("W{moves}"),
        (Worth::LosesIn(moves), _) => format!("L{moves}"),
        _ => "=".to_owned(),
    }
}

/// Explains one label of each kind that `moves` have.
pub fn label_legend(moves: &[RatedMove]) -> String {
    let explained = |value: Value| {
        let worth = moves
            .iter()
            .find(|rated| rated.worth.value() == value)?
            .worth;
        Some(match value {
            Value::Unknown => format!("{} is an estimate", worth_label(worth)),
            _ => format!("{} {worth}", worth_label(worth)),
        })
    };
    let values = [Value::Win, Value::Draw, Value::Loss, Value::Unknown];
    let parts: Vec<String> = values.into_iter().filter_map(explained).collect();
    parts.join(", ")
}
