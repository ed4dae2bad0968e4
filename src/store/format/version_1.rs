//! Format 1, which is only ever read. These are the fields in which it differs from format 2.

use serde_json::Value;
use tictactoe::Cell;

use super::{
    JsonDocument,
    values::{PLAYER_KINDS, keyword},
};
use crate::matches::{BySeat, EarlyEnding, PlayerKind, Round};

/// Only the second player could be the computer.
pub fn kinds(document: &mut JsonDocument) -> BySeat<PlayerKind> {
    let opponent = document.get("opponent", keyword(PLAYER_KINDS));
    BySeat([PlayerKind::Human, opponent.unwrap_or_default()])
}

pub fn ending(document: &mut JsonDocument) -> Option<EarlyEnding> {
    document
        .get("called_draw", Value::as_bool)?
        .then_some(EarlyEnding::CalledDraw)
}

/// Format 1 has no `undone_ending`. If the undone moves lead to a position that nobody can win, redo
/// calls the draw again.
pub fn undone_ending(round: &Round, undone: &[Cell]) -> Option<EarlyEnding> {
    let mut end = round.clone();
    end.rewind(0);
    undone.iter().try_for_each(|&cell| end.place(cell)).ok()?;
    end.is_dead().then_some(EarlyEnding::CalledDraw)
}
