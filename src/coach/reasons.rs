//! The coach's choice among the themes of a move: what is good about it, and what is wrong with it.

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

/// A reply that does no more than this has punished nothing.
const DEFENCES: [MoveTheme; 5] = [
    MoveTheme::Blocks,
    MoveTheme::StopsFork,
    MoveTheme::BlocksBoard,
    MoveTheme::TakesKeyCell,
    MoveTheme::SendsSafely,
];

/// What can be said against a move, the gravest first.
const FLAWS: [MoveTheme; 8] = [
    MoveTheme::MakesLine,
    MoveTheme::LosesByCount,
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
    OwnFlaw,
    /// That of the better move, which is this one.
    MissedMerit(Cell),
    /// That of this reply.
    AllowedReply(Cell),
    /// The mistake's own attack, which this reply blocks.
    WastedAttack(Cell),
    /// The mistake's own defence, which the better move makes on another cell of the same line.
    WrongBlock,
}

impl FaultKind {
    fn with(self, tactic: Tactic) -> Fault {
        Fault { kind: self, tactic }
    }
}

impl Fault {
    /// Whether the two are the same kind of fault, wherever on the board they were made.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
            && (self.tactic.theme, self.tactic.shape) == (other.tactic.theme, other.tactic.shape)
    }

    /// The cells to light on the board.
    pub fn lit_cells(&self) -> Vec<Cell> {
        let mut cells = lit_cells(&self.tactic);
        if let FaultKind::AllowedReply(reply) | FaultKind::WastedAttack(reply) = self.kind
            && !cells.contains(&reply)
        {
            cells.push(reply);
            cells.sort_unstable();
        }
        cells
    }
}

/// A move that was played, beside one that the coach prefers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub played: Cell,
    pub better: Cell,
    /// With `None`, no theme sets the two apart.
    pub fault: Option<Fault>,
    /// The move overlooks what is in plain sight, which is a mistake however the round stands.
    pub is_oversight: bool,
}

impl Comparison {
    /// `best` is the engine's move, and `reply` its answer to `played`. `None` if no move is preferred.
    pub fn new(game: &Game, played: Cell, best: Cell, reply: Option<Cell>) -> Option<Self> {
        let overlooked = oversight(game, played);
        let better = if overlooked.is_some() && oversight(game, best).is_some() {
            // Where every move loses at once the engine takes any, but a block gives the opponent a chance to err.
            let mut moves = game.legal_moves().into_iter();
            moves.find(|&cell| oversight(game, cell).is_none() && !loses_by_count(game, cell))?
        } else {
            best
        };
        if better == played {
            return None;
        }
        let fault = fault(game, played, better, reply);
        let ignores_open_three = fault.as_ref().is_some_and(|Fault { tactic, .. }| {
            (tactic.theme, tactic.shape) == (MoveTheme::AllowsFork, Some(Shape::OpenThree))
                && has(&game.themes(better), MoveTheme::StopsFork)
        });
        Some(Self {
            played,
            better,
            fault,
            is_oversight: overlooked.is_some() || ignores_open_three,
        })
    }

    /// Whether the better move in `game` blocks the very threat that was ignored.
    pub fn better_blocks_it(&self, game: &Game) -> bool {
        let (Some(fault), Some(merit)) = (&self.fault, merit(game, self.better)) else {
            return false;
        };
        let is_answer = matches!(
            (fault.tactic.theme, merit.theme),
            (MoveTheme::IgnoresThreat, MoveTheme::Blocks)
                | (MoveTheme::AllowsFork, MoveTheme::StopsFork)
        );
        // One end of an open four is no block of the whole.
        is_answer && (&merit.marks, &merit.cells) == (&fault.tactic.marks, &fault.tactic.cells)
    }

    /// The cells to light on the board.
    pub fn lit_cells(&self) -> Vec<Cell> {
        self.fault
            .as_ref()
            .map(Fault::lit_cells)
            .unwrap_or_default()
    }
}

/// The cells to light on the board for the best move of `analysis`.
pub fn hint_lit_cells(game: &Game, analysis: &Analysis) -> Vec<Cell> {
    let tactic = merit(game, analysis.best);
    tactic.as_ref().map(lit_cells).unwrap_or_default()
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
fn lit_cells(tactic: &Tactic) -> Vec<Cell> {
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
fn merits(game: &Game, cell: Cell) -> Vec<Tactic> {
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

fn has(tactics: &[Tactic], theme: MoveTheme) -> bool {
    tactics.iter().any(|tactic| tactic.theme == theme)
}

/// The tactic of a move on `cell` that has `theme`.
fn find(game: &Game, cell: Cell, theme: MoveTheme) -> Option<Tactic> {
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

/// What sets `played` apart from the `better` move. `reply` is the best answer to `played`, if that is
/// known. Returns `None` if the difference is only a matter of the search's judgement.
fn fault(game: &Game, played: Cell, better: Cell, reply: Option<Cell>) -> Option<Fault> {
    let (of_played, of_better) = (game.themes(played), game.themes(better));

    let flaws = in_order_of(&FLAWS, of_played.clone());
    let flaw = flaws.into_iter().find(|flaw| !has(&of_better, flaw.theme));
    if let Some(tactic) = oversight(game, played).or(flaw) {
        return Some(FaultKind::OwnFlaw.with(tactic));
    }

    let missed = merits_not_in(&of_played, game, better).next();
    let missed = missed.map(|tactic| FaultKind::MissedMerit(better).with(tactic));
    let blocked_by_both = misplaced_defence(game, played, better);
    // Whichever end of an open three is blocked, a four can be made at the other.
    let is_left_by_any_block = |gain: &Tactic| {
        let extends = |three: &Tactic| three.marks.iter().all(|mark| gain.marks.contains(mark));
        gain.theme == MoveTheme::Threat && blocked_by_both.as_ref().is_some_and(extends)
    };
    let allowed = reply.and_then(|reply| {
        let after_better = after_line(game, &[better]).themes(reply);
        let mut gains = merits_not_in(&after_better, &after_line(game, &[played]), reply);
        let tactic =
            gains.find(|gain| !DEFENCES.contains(&gain.theme) && !is_left_by_any_block(gain))?;
        Some(FaultKind::AllowedReply(reply).with(tactic))
    });
    let wasted = reply.and_then(|reply| {
        let tactic = blocked_attack(game, played, reply)?;
        Some(FaultKind::WastedAttack(reply).with(tactic))
    });
    let weight = |fault: &Fault| MERITS.iter().position(|&theme| theme == fault.tactic.theme);
    [allowed, missed, wasted]
        .into_iter()
        .flatten()
        .min_by_key(weight)
        .or(blocked_by_both.map(|tactic| FaultKind::WrongBlock.with(tactic)))
        .or_else(|| allowed_board_block(game, played, better, reply?))
        .or_else(|| isolation(game, played, better))
}

/// In Ultimate, `played` sends the opponent to where `reply` blocks a line, and `better` allows no such reply.
fn allowed_board_block(game: &Game, played: Cell, better: Cell, reply: Cell) -> Option<Fault> {
    let block = find(&after_line(game, &[played]), reply, MoveTheme::BlocksBoard)?;
    let after_better = after_line(game, &[better]);
    let blocks = |cell| find(&after_better, cell, MoveTheme::BlocksBoard).is_some();
    let is_allowed_by_both = after_better.legal_moves().into_iter().any(blocks);
    (!is_allowed_by_both).then(|| FaultKind::AllowedReply(reply).with(block))
}

/// `played` is isolated, and `better` is not.
fn isolation(game: &Game, played: Cell, better: Cell) -> Option<Fault> {
    let isolated = |cell| find(game, cell, MoveTheme::Isolated);
    let tactic = isolated(played).filter(|_| isolated(better).is_none())?;
    Some(FaultKind::OwnFlaw.with(tactic))
}

/// The open three or two that both moves block. Which end to take often decides a game of five in a row.
fn misplaced_defence(game: &Game, played: Cell, better: Cell) -> Option<Tactic> {
    let (own, theirs) = (merit(game, played)?, merit(game, better)?);
    let is_same_defence = DEFENCES.contains(&own.theme)
        && own.shape == Some(Shape::OpenThree)
        && (own.theme, own.shape, &own.marks) == (theirs.theme, theirs.shape, &theirs.marks);
    is_same_defence.then_some(own)
}

/// The four or open three that `played` makes, if `reply` blocks it. Each can be used only once, so it is
/// a common mistake to play one before it leads anywhere.
fn blocked_attack(game: &Game, played: Cell, reply: Cell) -> Option<Tactic> {
    let attack = merit(game, played)?;
    let answer = match (attack.theme, attack.shape?) {
        (MoveTheme::Threat, Shape::Four) => MoveTheme::Blocks,
        (MoveTheme::PreparesFork, Shape::OpenThree) => MoveTheme::StopsFork,
        _ => return None,
    };
    has(&after_line(game, &[played]).themes(reply), answer).then_some(attack)
}

/// The merits of `cell` that `others` do not have too, the weightiest first.
fn merits_not_in<'a>(
    others: &'a [Tactic],
    game: &Game,
    cell: Cell,
) -> impl Iterator<Item = Tactic> + use<'a> {
    let is_matched = |merit: &Tactic| {
        others.iter().any(|other| match merit.theme {
            MoveTheme::LeavesSafeCells => other.cells.len() <= merit.cells.len(),
            // To defend against other marks is to leave these alone.
            theme if DEFENCES.contains(&theme) && other.marks != merit.marks => false,
            theme => (other.theme, other.shape) == (theme, merit.shape),
        })
    };
    merits(game, cell)
        .into_iter()
        .filter(move |merit| !is_matched(merit))
}

#[cfg(test)]
mod tests {
    use tictactoe::{Mark, Rules, Variant};

    use super::*;

    fn cell(name: &str) -> Cell {
        name.parse().unwrap()
    }

    #[test]
    fn a_first_reply_far_from_the_only_mark_is_a_fault_unless_the_better_move_is_as_far() {
        let gomoku = Variant::Standard(Rules::new(15, 15, 5).unwrap());
        let game = after_line(&Game::new(gomoku, Mark::X), &[cell("h6")]);
        let theme = |better| {
            let found = fault(&game, cell("i10"), cell(better), Some(cell("g6")));
            found.map(|fault| fault.tactic.theme)
        };
        assert_eq!(theme("i5"), Some(MoveTheme::Isolated));
        assert_eq!(theme("h8"), None);
    }

    #[test]
    fn sending_the_opponent_to_block_a_line_is_a_fault_unless_the_better_move_does_it_too() {
        // X has a1 and b1 in the first board, and is to move in the board below it.
        let moves = ["b1", "d1", "a1", "a2"].map(cell);
        let game = after_line(&Game::new(Variant::Ultimate, Mark::X), &moves);
        let (to_first_board, to_last_board, block) = (cell("a4"), cell("c6"), cell("c1"));

        let found = fault(&game, to_first_board, to_last_board, Some(block)).unwrap();
        assert_eq!(
            (found.kind, found.tactic.theme),
            (FaultKind::AllowedReply(block), MoveTheme::BlocksBoard)
        );
        // Only one cell of a board sends to the first, so the same move stands in for the better one.
        assert_eq!(
            allowed_board_block(&game, to_first_board, to_first_board, block),
            None
        );
    }
}
