//! The games that are small enough to solve whole: Vanishing and Misère. Each question solves the
//! game afresh from its position, whatever the budget, so nothing is kept or stored.

mod games;
mod solver;

use fastrand::Rng;
use games::{MisereMarks, VanishingMarks};
use solver::{Fate, Small, Solution};

use super::{
    Level, RatedMove, Reason, Scope, Study, Worth, level::HARD_LAPSES, sorting::best_first,
    study::Ranking,
};
use crate::{
    AnyGame, Cell, Outcome, Playable,
    rules::variants::{bitboard::Place, misere::Misere, vanishing::Vanishing},
};

/// A move, and what it leads to.
#[derive(Clone, Copy)]
struct Choice {
    place: Place,
    fate: Fate,
    /// How many of the replies lose, other than at once. Only a person would play those.
    traps: usize,
}

/// How many moves of both sides each level sees, when it looks.
#[derive(Clone, Copy)]
struct Sights {
    easy: u16,
    medium: u16,
    hard: u16,
}

impl Sights {
    /// A line of one's own is one move away.
    const IN_MISERE: Self = Self {
        easy: 0,
        medium: 1,
        hard: 7,
    };
    /// A line of the opponent's is two moves away.
    const IN_VANISHING: Self = Self {
        easy: 2,
        medium: 2,
        hard: 5,
    };
}

/// Every move of an open game.
pub struct Choices {
    /// Best first.
    choices: Vec<Choice>,
    line: Vec<Cell>,
    nodes: u64,
    sights: Sights,
}

impl Choices {
    pub fn in_misere(game: &Misere) -> Self {
        Self::new(MisereMarks::of(game), |_| false, Sights::IN_MISERE)
    }

    /// A position that has stood twice is a draw if it stands again. One that has stood once does no
    /// harm, since a winner who hurries never comes to any position twice.
    pub fn in_vanishing(game: &Vanishing) -> Self {
        let repeated = game.positions_seen_twice().into_iter();
        let drawn: Vec<VanishingMarks> = repeated
            .map(|(recent, turn)| VanishingMarks {
                recent,
                turn: Some(turn),
            })
            .collect();
        let start = VanishingMarks {
            recent: game.position(),
            turn: (!drawn.is_empty()).then(|| game.turn()),
        };
        Self::new(
            start,
            |position| drawn.contains(&position),
            Sights::IN_VANISHING,
        )
    }

    fn new<P: Small>(start: P, is_drawn: impl Fn(P) -> bool, sights: Sights) -> Self {
        let solution = Solution::after_each_move(start, is_drawn);
        let choice = |place| {
            let after = start.after(place);
            let is_trap = |&reply: &_| matches!(solution.fate(after.after(reply)), Fate::Wins(2..));
            let traps = after
                .free()
                .places()
                .filter(|_| after.end().is_none())
                .filter(is_trap)
                .count();
            Choice {
                place,
                fate: solution.fate(after).before(),
                traps,
            }
        };
        let mut choices: Vec<Choice> = start.free().places().map(choice).collect();
        best_first(&mut choices, |choice| choice.traps as i64);
        best_first(&mut choices, |choice| choice.fate.rank().into());
        Self {
            line: choices
                .first()
                .map_or_else(Vec::new, |best| solution.line(start, best.place)),
            choices,
            nodes: solution.positions.len() as u64,
            sights,
        }
    }

    pub fn study(self, game: &AnyGame, scope: Scope) -> Option<Study> {
        let mut moves = self.choices.iter().map(|choice| RatedMove {
            cell: choice.place.cell(),
            worth: match choice.fate {
                Fate::Wins(plies) => Worth::win_after(plies.into()),
                Fate::Draws => Worth::Draws,
                Fate::Loses(plies) => Worth::loss_after(plies.into()),
            },
        });
        let best = moves.next()?;
        let others = moves.filter(|_| scope == Scope::EveryMove).collect();
        let reason = plain_reason(game, best.cell).unwrap_or(Reason::for_value(best.worth.value()));
        Some(Study::new(
            Ranking::new(best, others),
            self.line,
            reason,
            self.nodes,
        ))
    }

    /// A weaker level takes whatever ends beyond its sight for a draw.
    pub fn choose(mut self, level: Level, rng: &mut Rng) -> Option<Cell> {
        let Sights { easy, medium, hard } = self.sights;
        let sight = match level {
            Level::Easy if rng.bool() => 0,
            Level::Easy => easy,
            Level::Medium => medium,
            Level::Hard if rng.f64() < HARD_LAPSES => medium,
            Level::Hard => hard,
            Level::Expert => u16::MAX,
        };
        let as_seen = |choice: &Choice| match choice.fate {
            // Nobody overlooks a win in one move.
            Fate::Wins(1) => (choice.fate.rank(), 0),
            Fate::Wins(moves) | Fate::Loses(moves) if moves > sight => (0, 0),
            fate => (
                fate.rank(),
                if level == Level::Expert {
                    choice.traps
                } else {
                    0
                },
            ),
        };
        rng.shuffle(&mut self.choices);
        self.choices
            .into_iter()
            .max_by_key(as_seen)
            .map(|choice| choice.place.cell())
    }
}

/// That `best` wins at once, or takes the cell on which the opponent would.
fn plain_reason(game: &AnyGame, best: Cell) -> Option<Reason> {
    let line_won_by = |moves: &[Cell]| {
        let mut after = game.clone();
        moves.iter().try_for_each(|&cell| after.play(cell)).ok()?;
        let Outcome::Win(win) = after.outcome() else {
            return None;
        };
        (*win.symbol() != after.turn()).then(|| win.lines()[0])
    };
    let blocked = || {
        game.legal_moves()
            .into_iter()
            .find_map(|other| line_won_by(&[other, best]))
    };
    line_won_by(&[best])
        .map(Reason::Wins)
        .or_else(|| blocked().map(Reason::Blocks))
}
