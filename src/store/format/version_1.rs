//! Format 1, which is only ever read. These are the fields in which it differs from format 2.

use serde_json::Value;
use tictactoe::Cell;

use super::{
    Document,
    values::{MOVERS, meaning},
};
use crate::matches::{BySeat, Ending, Mover, Round};

/// Only the second seat could be the computer's.
pub fn movers(document: &mut Document) -> BySeat<Mover> {
    let opponent = document.get("opponent", meaning(MOVERS));
    BySeat([Mover::Human, opponent.unwrap_or_default()])
}

pub fn ending(document: &mut Document) -> Option<Ending> {
    document
        .get("called_draw", Value::as_bool)?
        .then_some(Ending::CalledDraw)
}

/// It had no field for this. A stop of redo at the moves on the board of a dead round stood for it.
pub fn undone_ending(round: &Round, undone: &[Cell]) -> Option<Ending> {
    let mut end = round.clone();
    end.rewind(0);
    undone.iter().try_for_each(|&cell| end.place(cell)).ok()?;
    end.is_dead().then_some(Ending::CalledDraw)
}
