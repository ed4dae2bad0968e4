//! What moves are worth: in words, and in the few characters that fit on a cell.

use tictactoe::{RatedMove, Rules, Value, Worth};

use super::notable;
use crate::app::Digits;

/// Of more moves than this that are worth the same, only the number is told.
const MOST_NAMED: usize = 12;

/// "5 wins in 2", or "h8 scores about 64%".
pub fn of_move(rated: RatedMove, rules: Rules, digits: Digits) -> String {
    let verb = if rated.worth.chance().is_some() {
        " scores"
    } else {
        ""
    };
    format!("{}{verb} {}", digits.label(rules, rated.cell), rated.worth)
}

/// What the overlay shows of `moves`, with a line for those that are worth the same.
pub fn in_words(moves: &[RatedMove], rules: Rules, digits: Digits) -> Vec<String> {
    let shown: Vec<RatedMove> = notable(moves).map(|(_, rated)| rated).collect();
    let line = |alike: &[RatedMove]| {
        let mut cells: Vec<_> = alike.iter().map(|rated| rated.cell).collect();
        cells.sort_unstable();
        let names: Vec<String> = cells
            .into_iter()
            .map(|cell| digits.label(rules, cell))
            .collect();
        let names = if names.len() > MOST_NAMED {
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
        .chunk_by(|a, b| label(a.worth) == label(b.worth))
        .map(line)
        .collect()
}

/// `W2`, `=`, `L3` or `64%`.
pub fn label(worth: Worth) -> String {
    match (worth, worth.chance()) {
        (_, Some(chance)) => format!("{}%", chance.percent()),
        (Worth::WinsIn(moves), _) => format!("W{moves}"),
        (Worth::LosesIn(moves), _) => format!("L{moves}"),
        _ => "=".to_owned(),
    }
}

/// Explains one label of each kind that `moves` have.
pub fn legend(moves: &[RatedMove]) -> String {
    let explained = |value: Value| {
        let worth = moves
            .iter()
            .find(|rated| rated.worth.value() == value)?
            .worth;
        Some(match value {
            Value::Unknown => format!("{} is an estimate", label(worth)),
            _ => format!("{} {worth}", label(worth)),
        })
    };
    let values = [Value::Win, Value::Draw, Value::Loss, Value::Unknown];
    let parts: Vec<String> = values.into_iter().filter_map(explained).collect();
    parts.join(", ")
}
