//! Why one move is worse than another. Each reason is read off the search's two lines: the one that punishes
//! the move, and the one that begins with the better move. So a move that a reason names is the search's own.

use tictactoe::{Cell, Game, MoveTheme, Shape, Tactic};

use super::{
    Plan, Variation, after_line,
    reasons::{find, has, lit_cells, merit, merits, oversight, point_of},
};
use crate::matches::progress::Habit;

/// The merits that are worth a mistake, to the side that has them.
const GAINS: [MoveTheme; 6] = [
    MoveTheme::WinsBoard,
    MoveTheme::Fork,
    MoveTheme::TargetsVanishingMark,
    MoveTheme::Threat,
    MoveTheme::PreparesFork,
    MoveTheme::LeavesNoSafeCell,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// What the move itself does wrong.
    Flaw(Tactic),
    /// The better move is proved to win.
    MissedWin,
    /// What the better move does.
    MissedGain(Tactic),
    /// What the reply does.
    AllowedGain(Tactic),
    /// What the reply's line achieves.
    AllowedPlan(Plan),
    /// The move's own attack, which the reply blocks.
    WastedAttack(Tactic),
    /// The move's own defence, which the better move makes on another cell of the same line.
    WrongBlock(Tactic),
}

/// A move that was played, beside a better one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub played: Cell,
    /// The first move of `better_line`.
    pub better: Cell,
    pub better_line: Variation,
    /// The opponent's line after the move. It is empty if the move ended the game.
    pub refutation: Variation,
    /// With `None`, no theme sets the two lines apart.
    pub fault: Option<Fault>,
    /// What the better move does.
    pub point: Option<Tactic>,
}

impl Comparison {
    /// `None` unless `better_line` begins with another move than `played`.
    pub fn new(
        game: &Game,
        played: Cell,
        better_line: Variation,
        refutation: Variation,
    ) -> Option<Self> {
        let better = *better_line.moves.first().filter(|&&cell| cell != played)?;
        let mut comparison = Self {
            point: point_of(game, better, refutation.trusted_moves()),
            fault: None,
            played,
            better,
            better_line,
            refutation,
        };
        comparison.fault = comparison.find_fault(game);
        Some(comparison)
    }

    pub fn reply(&self) -> Option<Cell> {
        self.refutation.moves.first().copied()
    }

    /// Whether the better move blocks the very threat that was ignored.
    pub fn better_blocks_it(&self) -> bool {
        let (Some(Fault::Flaw(flaw)), Some(point)) = (&self.fault, &self.point) else {
            return false;
        };
        let is_answer = matches!(
            (flaw.theme, point.theme),
            (MoveTheme::IgnoresThreat, MoveTheme::Blocks)
                | (MoveTheme::AllowsFork, MoveTheme::StopsFork)
        );
        // One end of an open four is no block of the whole.
        is_answer && (&point.marks, &point.cells) == (&flaw.marks, &flaw.cells)
    }

    /// The cells to light on the board.
    pub fn lit_cells(&self) -> Vec<Cell> {
        let (mut cells, reply) = match &self.fault {
            None | Some(Fault::MissedWin) => return Vec::new(),
            Some(Fault::Flaw(it) | Fault::MissedGain(it) | Fault::WrongBlock(it)) => {
                (lit_cells(it), None)
            }
            Some(Fault::AllowedGain(it) | Fault::WastedAttack(it)) => (lit_cells(it), self.reply()),
            Some(Fault::AllowedPlan(Plan::Fork(cell, it))) if Some(*cell) == self.reply() => {
                (lit_cells(it), self.reply())
            }
            Some(Fault::AllowedPlan(Plan::Fork(cell, _))) => (vec![*cell], self.reply()),
            Some(Fault::AllowedPlan(Plan::WinsBoards(..))) => (Vec::new(), self.reply()),
        };
        cells.extend(reply);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// What the player can do differently next time, if the fault is of such a kind.
    pub fn habit(&self) -> Option<Habit> {
        match self.fault.as_ref()? {
            Fault::Flaw(flaw) => habit_of_flaw(flaw),
            Fault::MissedWin => Some(Habit::MissingForcedWin),
            Fault::AllowedPlan(Plan::Fork(_, it))
                if it.theme == MoveTheme::TargetsVanishingMark =>
            {
                Some(Habit::AllowingForcedWin)
            }
            Fault::AllowedPlan(Plan::Fork(..)) => Some(Habit::AllowingFork),
            Fault::AllowedGain(gain) if gain.theme == MoveTheme::WinsBoard => {
                Some(Habit::GivingBoard)
            }
            Fault::WastedAttack(_) => Some(Habit::WastingAttack),
            Fault::WrongBlock(_) => Some(Habit::BlockingWrongCell),
            _ if self.refutation.is_win => Some(Habit::AllowingForcedWin),
            Fault::MissedGain(_) | Fault::AllowedGain(_) | Fault::AllowedPlan(_) => None,
        }
    }

    /// From the plainest reason to the vaguest.
    fn find_fault(&self, game: &Game) -> Option<Fault> {
        if let Some(flaw) = self.fatal_flaw(game) {
            return Some(Fault::Flaw(flaw));
        }
        if self.better_line.is_win {
            return Some(Fault::MissedWin);
        }
        if let Some(defence) = self.misplaced_defence(game) {
            return Some(Fault::WrongBlock(defence));
        }
        let after = after_line(game, &[self.played]);
        let plan = || Plan::of(&after, &self.refutation).map(Fault::AllowedPlan);
        let allowed = || self.allowed_gain(game, &after).map(Fault::AllowedGain);
        if self.refutation.is_win {
            return plan().or_else(allowed);
        }
        let flaw = |theme| self.own_flaw(game, theme).map(Fault::Flaw);
        (self.blocked_attack(game, &after).map(Fault::WastedAttack))
            .or_else(allowed)
            .or_else(|| self.missed_gain(game).map(Fault::MissedGain))
            .or_else(|| flaw(MoveTheme::GivesFreeMove))
            .or_else(|| plan().filter(|_| self.concedes_more_boards(game, &after)))
            .or_else(|| flaw(MoveTheme::Isolated))
    }

    /// A flaw that needs no search to be sure of.
    fn fatal_flaw(&self, game: &Game) -> Option<Tactic> {
        let ends_game = [MoveTheme::MakesLine, MoveTheme::LosesByCount];
        let ignored_three = || {
            let fork = self.own_flaw(game, MoveTheme::AllowsFork);
            fork.filter(|fork| fork.shape == Some(Shape::OpenThree))
        };
        let mut flaw = (ends_game
            .into_iter()
            .find_map(|theme| self.own_flaw(game, theme)))
        .or_else(|| oversight(game, self.played))
        .or_else(ignored_three)?;
        // Of several cells that win at once, the one to name is the search's.
        let searched = [
            Some(self.better).filter(|_| flaw.theme == MoveTheme::MissesWin),
            self.reply(),
        ];
        let named = searched
            .into_iter()
            .flatten()
            .find(|cell| flaw.cells.contains(cell));
        if let Some(cell) =
            named.filter(|_| flaw.shape.is_none() || flaw.theme == MoveTheme::MissesWin)
        {
            flaw.cells = vec![cell];
        }
        Some(flaw)
    }

    /// A theme that the move has, and the better one does not.
    fn own_flaw(&self, game: &Game, theme: MoveTheme) -> Option<Tactic> {
        find(game, self.played, theme).filter(|_| find(game, self.better, theme).is_none())
    }

    /// The open three that both moves block. Which end to take often decides a game of five in a row.
    fn misplaced_defence(&self, game: &Game) -> Option<Tactic> {
        let own = find(game, self.played, MoveTheme::StopsFork)?;
        let is_same_three = own.shape == Some(Shape::OpenThree)
            && find(game, self.better, MoveTheme::StopsFork)
                .is_some_and(|it| it.marks == own.marks);
        is_same_three.then_some(own)
    }

    /// The four or open three that the move makes, if the reply blocks it. Each can be used only once, so it is
    /// a common mistake to play one before it leads anywhere.
    fn blocked_attack(&self, game: &Game, after: &Game) -> Option<Tactic> {
        let attack = merit(game, self.played)?;
        let answer = match (attack.theme, attack.shape?) {
            (MoveTheme::Threat, Shape::Four) => MoveTheme::Blocks,
            (MoveTheme::PreparesFork, Shape::OpenThree) => MoveTheme::StopsFork,
            _ => return None,
        };
        // If the better move attacks too, the fault is the choice of attack.
        let is_saved_by_better = gain_beyond(&[], game, self.better).is_none();
        (is_saved_by_better && has(&after.themes(self.reply()?), answer)).then_some(attack)
    }

    /// What the reply gains, unless the better line lets the opponent gain the same.
    fn allowed_gain(&self, game: &Game, after: &Game) -> Option<Tactic> {
        let after_better = after_line(game, &[self.better]);
        let answer = self.better_line.moves.get(1);
        let conceded = answer.map_or(Vec::new(), |&cell| after_better.themes(cell));
        gain_beyond(&conceded, after, self.reply()?)
    }

    fn missed_gain(&self, game: &Game) -> Option<Tactic> {
        gain_beyond(&game.themes(self.played), game, self.better)
    }

    /// In Ultimate, whether the opponent wins more small boards after the move than after the better one.
    fn concedes_more_boards(&self, game: &Game, after: &Game) -> bool {
        let boards = |game: &Game, moves: &[Cell]| {
            let line = Variation {
                moves: moves.to_vec(),
                is_win: false,
            };
            match Plan::of(game, &line) {
                Some(Plan::WinsBoards(boards, _)) => boards.len(),
                _ => 0,
            }
        };
        boards(after, &self.refutation.moves)
            > boards(
                &after_line(game, &[self.better]),
                &self.better_line.moves[1..],
            )
    }
}

/// The weightiest of the [`GAINS`] of `cell` that is not among `others` too.
fn gain_beyond(others: &[Tactic], game: &Game, cell: Cell) -> Option<Tactic> {
    let is_new = |gain: &Tactic| {
        others
            .iter()
            .all(|it| (it.theme, it.shape) != (gain.theme, gain.shape))
    };
    // With five in a row, a threat that has no name of its own is too slight to be the reason.
    let is_named = |gain: &Tactic| gain.shape.is_some() || game.rules().k() != 5;
    let mut merits = merits(game, cell).into_iter();
    merits.find(|merit| GAINS.contains(&merit.theme) && is_named(merit) && is_new(merit))
}

pub fn habit_of_flaw(flaw: &Tactic) -> Option<Habit> {
    Some(match (flaw.theme, flaw.shape) {
        (MoveTheme::MissesWin, _) => Habit::MissingWinInOne,
        (MoveTheme::IgnoresThreat, _) => Habit::IgnoringThreat,
        (MoveTheme::AllowsFork, Some(Shape::OpenThree)) => Habit::IgnoringOpenThree,
        (MoveTheme::AllowsFork, _) => Habit::AllowingFork,
        (MoveTheme::GivesFreeMove, _) => Habit::GivingFreeMove,
        (MoveTheme::Isolated, _) => Habit::PlayingFarAway,
        (MoveTheme::MakesLine, _) => Habit::MakingLine,
        _ => return None,
    })
}
