//! The themes of a move in Vanishing and in Misère.

use super::{MoveTheme, Tactic};
use crate::{
    Cell, Game, Line, Mark, Outcome, Rules,
    rules::bitboard::{Bitboard, Square},
};

/// The move on `cell` has led from `before` to `after`.
pub fn in_vanishing(before: &Game, after: &Game, cell: Cell) -> Vec<Tactic> {
    let mover = before.turn();
    if let Outcome::Win(win) = after.outcome() {
        return vec![on_line(MoveTheme::Wins, win.lines()[0], cell)];
    }
    // Only a side's two newest marks are still there when it has made its next move.
    let lasting_line = |game: &Game, mark| match newest_marks(game, mark)[..] {
        [newest, older, ..] => third_cell(newest, older),
        _ => None,
    };
    let winning = |game: &Game, mark| {
        lasting_line(game, mark).filter(|&(_, third)| game.mark_at(third).is_none())
    };
    let is_open = !after.is_over();
    let with_vanishing_mark = match newest_marks(after, mover)[..] {
        [_, _, oldest] if is_open => third_cell(cell, oldest),
        _ => None,
    };

    let lines = [
        (
            MoveTheme::Blocks,
            winning(before, mover.other()).filter(|&(_, third)| third == cell),
        ),
        (MoveTheme::Threat, winning(after, mover).filter(|_| is_open)),
        (MoveTheme::MissesWin, winning(before, mover)),
        (
            MoveTheme::IgnoresThreat,
            winning(after, mover.other()).filter(|_| is_open),
        ),
        (
            MoveTheme::ReliesOnVanishingMark,
            with_vanishing_mark.filter(|&(_, third)| after.mark_at(third).is_none()),
        ),
        (
            MoveTheme::TargetsVanishingMark,
            lasting_line(after, mover).filter(|&(_, third)| after.vanishing() == Some(third)),
        ),
    ];
    let tactics = lines.into_iter().filter_map(|(theme, found)| {
        let (line, third) = found?;
        Some(on_line(theme, line, third))
    });
    tactics.collect()
}

/// The marks that `mark` has on the board in Vanishing, the newest first.
fn newest_marks(game: &Game, mark: Mark) -> Vec<Cell> {
    let moves = game.moves().iter().enumerate().rev();
    let own = moves.filter(|&(index, _)| game.mover_of(index) == mark);
    own.map(|(_, &cell)| cell).take(3).collect()
}

/// The line through `a` and `b`, if there is one, and its other cell.
fn third_cell(a: Cell, b: Cell) -> Option<(Line, Cell)> {
    let has_both = |line: &Line| [a, b].iter().all(|&it| line.cells().any(|cell| cell == it));
    let line = Rules::CLASSIC.lines().find(has_both)?;
    Some((line, line.cells().find(|&cell| cell != a && cell != b)?))
}

/// About `cell`, and the two marks that share `line` with it.
fn on_line(theme: MoveTheme, line: Line, cell: Cell) -> Tactic {
    let tactic = Tactic::new(theme, [cell], line.cells().filter(|&other| other != cell));
    let line = matches!(theme, MoveTheme::Wins | MoveTheme::Blocks).then_some(line);
    Tactic { line, ..tactic }
}

/// The themes of the move that has led to `after`.
pub fn in_misere(after: &Game) -> Vec<Tactic> {
    let tactic = match after.outcome() {
        Outcome::Draw => return Vec::new(),
        Outcome::Win(win) => Tactic::new(MoveTheme::MakesLine, [], win.lines()[0].cells()),
        Outcome::Open => {
            let is_theirs = |cell: &Cell| after.mark_at(*cell) == Some(after.turn());
            let theirs: Bitboard = after
                .rules()
                .cells()
                .filter(is_theirs)
                .map(Square::of)
                .collect();
            let mut safe = after.legal_moves();
            safe.retain(|&cell| !theirs.completing().contains(Square::of(cell)));
            let theme = if safe.is_empty() {
                MoveTheme::LeavesNoSafeCell
            } else {
                MoveTheme::LeavesSafeCells
            };
            Tactic::new(theme, safe, [])
        }
    };
    vec![tactic]
}
