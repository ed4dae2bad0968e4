//! The coach's choice among the themes of a move: what is good about it, and what is wrong with it.

use tictactoe::{AnyGame, Cell, MoveTheme, Shape, Tactic, Variant};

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

/// What can be said against a move, the gravest first.
const FLAWS: [MoveTheme; 7] = [
    MoveTheme::MakesLine,
    MoveTheme::MissesWin,
    MoveTheme::IgnoresThreat,
    MoveTheme::AllowsFork,
    MoveTheme::GivesBoard,
    MoveTheme::GivesFreeMove,
    MoveTheme::ReliesOnVanishingMark,
];

/// Why a move was a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub tactic: Tactic,
}

/// Whose tactic a [`Fault`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The mistake's own.
    Does,
    /// That of the better move, which is this one.
    Misses(Cell),
    /// That of this reply.
    Allows(Cell),
}

impl Fault {
    /// Whether the two are the same slip, wherever on the board they were made.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
            && self.tactic.theme == other.tactic.theme
    }

    /// The cells to light on the board.
    pub fn concerns(&self) -> Vec<Cell> {
        let mut cells = concerns(&self.tactic);
        if let FaultKind::Allows(reply) = self.kind {
            cells.push(reply);
        }
        cells
    }
}

/// The cells to light on the board for `tactic`.
pub fn concerns(tactic: &Tactic) -> Vec<Cell> {
    match tactic.shape {
        // An open three is named by its marks, and a cell at only one of its ends would mislead.
        Some(Shape::OpenThree | Shape::DoubleThree | Shape::FourThree) => tactic.marks.clone(),
        _ => [&tactic.marks[..], &tactic.cells].concat(),
    }
}

/// The best that can be said for playing `cell`, if it has a tactical point.
pub fn merit(game: &AnyGame, cell: Cell) -> Option<Tactic> {
    merits(game, cell).into_iter().next()
}

/// The weightiest first.
fn merits(game: &AnyGame, cell: Cell) -> Vec<Tactic> {
    let mut tactics = in_order_of(&MERITS, game.themes(cell));
    // With three in a row nearly every move prepares some fork, so that is no reason.
    if game.grid().k() == 3 {
        let quiet = [MoveTheme::PreparesFork, MoveTheme::TakesKeyCell];
        tactics.retain(|tactic| !quiet.contains(&tactic.theme));
    }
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

fn has(tactics: &[Tactic], theme: MoveTheme) -> bool {
    tactics.iter().any(|tactic| tactic.theme == theme)
}

/// A win in one that `played` misses, or a threat that it ignores although some move would answer it.
/// These are named however the round stands.
pub fn oversight(game: &AnyGame, played: Cell) -> Option<Tactic> {
    let tactics = game.themes(played);
    let could_be_answered = |threat: &Tactic| {
        let mut moves = game.legal_moves().into_iter();
        if game.variant() == Variant::Ultimate {
            // It is also an answer to send the opponent elsewhere.
            return moves.any(|other| !has(&game.themes(other), MoveTheme::IgnoresThreat));
        }
        // Whoever blocks one of two threats has overlooked nothing.
        !has(&tactics, MoveTheme::Blocks) && moves.any(|other| threat.cells.contains(&other))
    };
    let find = |theme| tactics.iter().find(|tactic| tactic.theme == theme);
    let ignored = || find(MoveTheme::IgnoresThreat).filter(|threat| could_be_answered(threat));
    find(MoveTheme::MissesWin).or_else(ignored).cloned()
}

/// What sets `played` apart from the `better` move. `reply` is the best answer to `played`, if that is
/// known. With `None`, the difference is a matter of the search's judgement.
pub fn fault(game: &AnyGame, played: Cell, better: Cell, reply: Option<Cell>) -> Option<Fault> {
    let fault = |kind| move |tactic| Fault { kind, tactic };
    let (of_played, of_better) = (game.themes(played), game.themes(better));

    let flaws = in_order_of(&FLAWS, of_played.clone());
    let flaw = flaws.into_iter().find(|flaw| !has(&of_better, flaw.theme));
    if let Some(tactic) = oversight(game, played).or(flaw) {
        return Some(fault(FaultKind::Does)(tactic));
    }

    let missed = merit_not_in(&of_played, game, better).map(fault(FaultKind::Misses(better)));
    let allowed = reply.and_then(|reply| {
        let after_better = after_line(game, &[better]).themes(reply);
        let tactic = merit_not_in(&after_better, &after_line(game, &[played]), reply)?;
        Some(fault(FaultKind::Allows(reply))(tactic))
    });
    let weight = |fault: &Fault| MERITS.iter().position(|&theme| theme == fault.tactic.theme);
    [allowed, missed].into_iter().flatten().min_by_key(weight)
}

/// The weightiest merit of `cell` that `others` do not have too.
fn merit_not_in(others: &[Tactic], game: &AnyGame, cell: Cell) -> Option<Tactic> {
    let is_matched = |merit: &Tactic| {
        others.iter().any(|other| match merit.theme {
            MoveTheme::LeavesSafeCells => other.cells.len() <= merit.cells.len(),
            theme => (other.theme, other.shape) == (theme, merit.shape),
        })
    };
    merits(game, cell)
        .into_iter()
        .find(|merit| !is_matched(merit))
}
