//! The coach's choice among the themes of one move: the best that can be said for it, and what it overlooks.

use std::collections::BTreeSet;

use tictactoe::{Analysis, Cell, Game, MoveTheme, Shape, Tactic, Value};

use super::after_line;

/// What can be said for a move, the weightiest first.
const MERITS: [MoveTheme; 15] = [
    MoveTheme::Wins,
    MoveTheme::Blocks,
    MoveTheme::WinsBoard,
    MoveTheme::Fork,
    MoveTheme::TargetsVanishingMark,
    MoveTheme::StopsFork,
    MoveTheme::Threat,
    MoveTheme::PreparesFork,
    MoveTheme::BlocksBoard,
    MoveTheme::TakesKeyCell,
    MoveTheme::ThreatensBoard,
    MoveTheme::OpenTwo,
    MoveTheme::SendsSafely,
    MoveTheme::LeavesNoSafeCell,
    MoveTheme::LeavesSafeCells,
];

/// The merit that the coach gives as the point of the first move of a line. `refutation` is the opponent's line
/// after another move, if one was played.
///
/// A defence is the point only if there is something to defend against. Most cells that the opponent could
/// use are cells that the search would not play.
pub fn point_of(game: &Game, cell: Cell, refutation: &[Cell]) -> Option<Tactic> {
    let is_wanted_by_opponent = refutation.iter().step_by(2).any(|&other| other == cell);
    let is_the_point = |merit: &Tactic| match merit.theme {
        MoveTheme::TakesKeyCell => is_wanted_by_opponent || is_double_threat(merit),
        MoveTheme::SendsSafely => false,
        _ => true,
    };
    merits(game, cell).into_iter().find(is_the_point)
}

/// Whether `tactic` has two of gomoku's threats in one move, although they are not both fours.
pub(super) fn is_double_threat(tactic: &Tactic) -> bool {
    matches!(tactic.shape, Some(Shape::FourThree | Shape::DoubleThree))
}

/// Whether the best move answers a fork with a threat. Only a proof can tell that the fork is then gone.
pub fn gains_time(game: &Game, analysis: &Analysis) -> bool {
    let after = after_line(game, &[analysis.best]);
    let is_fork = |cell| has(&after.themes(cell), MoveTheme::Fork);
    analysis.value == Value::Draws
        && has(&game.themes(analysis.best), MoveTheme::Threat)
        && after.legal_moves().into_iter().any(is_fork)
}

/// The cells to light on the board for `tactic`.
pub fn lit_cells(tactic: &Tactic) -> Vec<Cell> {
    match tactic.shape {
        // An open three is named by its marks, and a cell at only one of its ends would mislead.
        Some(Shape::OpenThree | Shape::DoubleThree | Shape::FourThree) => tactic.marks.clone(),
        _ => {
            let cells = BTreeSet::from_iter(tactic.marks.iter().chain(&tactic.cells));
            cells.into_iter().copied().collect()
        }
    }
}

/// The best that can be said for playing `cell`, if it has a tactical point.
pub fn merit(game: &Game, cell: Cell) -> Option<Tactic> {
    merits(game, cell).into_iter().next()
}

/// The weightiest first.
pub(super) fn merits(game: &Game, cell: Cell) -> Vec<Tactic> {
    let mut tactics = in_order_of(&MERITS, game.themes(cell));
    // With three in a row nearly every move prepares some fork, so that is no reason.
    if game.rules().k() == 3 {
        let quiet = [MoveTheme::PreparesFork, MoveTheme::TakesKeyCell];
        tactics.retain(|tactic| !quiet.contains(&tactic.theme));
    }
    // In Misère the count of safe cells says nothing while every cell is safe.
    let replies = game.legal_moves().len().saturating_sub(1);
    tactics.retain(|it| it.theme != MoveTheme::LeavesSafeCells || it.cells.len() < replies);
    // A four-three is more than its four.
    if tactics
        .iter()
        .any(|it| it.shape == Some(Shape::FourThree) && it.theme == MoveTheme::PreparesFork)
    {
        tactics.retain(|tactic| tactic.theme != MoveTheme::Threat);
    }
    tactics
}

/// Those of `tactics` that have one of `themes`.
fn in_order_of(themes: &[MoveTheme], mut tactics: Vec<Tactic>) -> Vec<Tactic> {
    let rank = |tactic: &Tactic| themes.iter().position(|&theme| theme == tactic.theme);
    tactics.retain(|tactic| rank(tactic).is_some());
    tactics.sort_by_key(rank);
    tactics
}

pub(super) fn has(tactics: &[Tactic], theme: MoveTheme) -> bool {
    tactics.iter().any(|tactic| tactic.theme == theme)
}

/// The tactic of a move on `cell` that has `theme`.
pub(super) fn find(game: &Game, cell: Cell, theme: MoveTheme) -> Option<Tactic> {
    let mut tactics = game.themes(cell).into_iter();
    tactics.find(|tactic| tactic.theme == theme)
}

fn loses_by_count(game: &Game, cell: Cell) -> bool {
    has(&game.themes(cell), MoveTheme::LosesByCount)
}

/// A win in one that `played` misses, or a threat that it ignores although some move would answer it.
/// These are named however the round stands.
pub fn oversight(game: &Game, played: Cell) -> Option<Tactic> {
    let tactics = game.themes(played);
    let could_be_answered = |threat: &Tactic| {
        let mut moves = game.legal_moves().into_iter();
        if game.variant().is_ultimate() {
            // It is also an answer to send the opponent elsewhere.
            return moves.any(|other| {
                !has(&game.themes(other), MoveTheme::IgnoresThreat) && !loses_by_count(game, other)
            });
        }
        // Whoever blocks one of two threats has overlooked nothing.
        !has(&tactics, MoveTheme::Blocks) && moves.any(|other| threat.cells.contains(&other))
    };
    let own = |theme| tactics.iter().find(|tactic| tactic.theme == theme);
    let ignored = || own(MoveTheme::IgnoresThreat).filter(|threat| could_be_answered(threat));
    own(MoveTheme::MissesWin).or_else(ignored).cloned()
}
