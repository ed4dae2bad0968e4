//! What a move is worth, in the few characters that fit on a cell.

use tictactoe::{RatedMove, Value, Worth};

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
