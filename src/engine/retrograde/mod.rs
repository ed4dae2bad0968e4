//! The engine for Vanishing and Misère, which are small enough to solve completely. A call solves the
//! game from its position, whatever the budget, unless it is given a tablebase that has the answer.

mod games;
mod tablebase;

use std::cmp::Reverse;

use fastrand::Rng;
use games::{MisereState, VanishingState};
use tablebase::{SmallGame, Tablebase, TablebaseEntry};

use super::{Analysis, Level, RatedMove, Scope, Value, level::HARD_LAPSE_RATE};
use crate::{
    Cell, Game, Variant,
    rules::{
        bitboard::Square,
        vanishing::{self, VanishingPosition},
    },
};

/// The games that have been solved so far.
#[derive(Default)]
pub struct Tablebases {
    misere: Option<Tablebase<MisereState>>,
    vanishing: Option<Tablebase<VanishingState>>,
}

const UNLIMITED_HORIZON: u16 = u16::MAX;

/// A move, and what it leads to.
#[derive(Clone, Copy)]
struct SolvedMove {
    place: Square,
    value: TablebaseEntry,
    /// How many of the replies lose, but not at once. A person may overlook those.
    traps: usize,
}

/// How many plies ahead each level sees the end of the game.
#[derive(Clone, Copy)]
struct Horizons {
    easy: u16,
    medium: u16,
    hard: u16,
}

impl Horizons {
    /// Medium sees only that its own move would make a line.
    const IN_MISERE: Self = Self {
        easy: 0,
        medium: 1,
        hard: 7,
    };
    /// Medium sees only that the opponent's reply would make a line.
    const IN_VANISHING: Self = Self {
        easy: 2,
        medium: 2,
        hard: 5,
    };
}

/// Every move of an open game, with its exact value.
pub struct SolvedMoves {
    /// Best first.
    moves: Vec<SolvedMove>,
    principal_variation: Vec<Cell>,
    nodes: u64,
    horizons: Horizons,
}

impl SolvedMoves {
    /// `game` must be Vanishing or Misère.
    pub fn of(game: &Game, kept: &mut Tablebases) -> Self {
        match game.variant() {
            Variant::Misere => Self::in_misere(game, &mut kept.misere),
            _ => Self::in_vanishing(game, &mut kept.vanishing),
        }
    }

    fn in_misere(game: &Game, kept: &mut Option<Tablebase<MisereState>>) -> Self {
        let start = MisereState::of(game);
        let tablebase = Tablebase::reuse_or_build(kept, start, Vec::new());
        Self::new(start, tablebase, Horizons::IN_MISERE)
    }

    /// A position that has occurred twice is a draw if it occurs again. One that has occurred once can be
    /// ignored, because the quickest win never visits a position twice.
    fn in_vanishing(game: &Game, kept: &mut Option<Tablebase<VanishingState>>) -> Self {
        let drawn: Vec<VanishingState> = (0..=game.moves().len())
            .map(|length| &game.moves()[..length])
            .filter(|moves| vanishing::is_one_repetition_from_a_draw(moves))
            .map(|moves| VanishingState {
                marks: VanishingPosition::after_moves(moves),
                turn: Some(game.mover_of(moves.len())),
            })
            .collect();
        let start = VanishingState {
            marks: VanishingPosition::after_moves(game.moves()),
            turn: (!drawn.is_empty()).then(|| game.turn()),
        };
        let tablebase = Tablebase::reuse_or_build(kept, start, drawn);
        Self::new(start, tablebase, Horizons::IN_VANISHING)
    }

    fn new<P: SmallGame>(start: P, tablebase: &Tablebase<P>, horizons: Horizons) -> Self {
        let solved = |place| {
            let after = start.after(place);
            let is_trap = |&reply: &_| {
                matches!(
                    tablebase.value(after.after(reply)),
                    TablebaseEntry::Wins(2..)
                )
            };
            let traps = after
                .free()
                .places()
                .filter(|_| after.final_value().is_none())
                .filter(is_trap)
                .count();
            SolvedMove {
                place,
                value: tablebase.value(after).for_previous_mover(),
                traps,
            }
        };
        let mut moves: Vec<SolvedMove> = start.free().places().map(solved).collect();
        moves.sort_by_key(|solved| Reverse((solved.value.sort_key(), solved.traps)));
        Self {
            principal_variation: moves.first().map_or_else(Vec::new, |best| {
                tablebase.principal_variation(start, best.place)
            }),
            moves,
            nodes: tablebase.positions.len() as u64,
            horizons,
        }
    }

    pub fn analyze(self, scope: Scope) -> Option<Analysis> {
        let mut moves = self.moves.iter().map(|solved| RatedMove {
            cell: solved.place.cell(),
            value: match solved.value {
                TablebaseEntry::Wins(plies) => Value::win_after(plies.into()),
                TablebaseEntry::Draws => Value::Draws,
                TablebaseEntry::Loses(plies) => Value::loss_after(plies.into()),
            },
        });
        let best = moves.next()?;
        let others = moves.filter(|_| scope == Scope::EveryMove).collect();
        Some(Analysis::new(best, self.principal_variation, others).with_nodes(self.nodes))
    }

    /// A weaker level sees less far ahead, and only the expert sets traps.
    pub fn choose(self, level: Level, rng: &mut Rng) -> Option<Cell> {
        let Horizons { easy, medium, hard } = self.horizons;
        let horizon = match level {
            Level::Easy if rng.bool() => 0,
            Level::Easy => easy,
            Level::Medium => medium,
            Level::Hard if rng.f64() < HARD_LAPSE_RATE => medium,
            Level::Hard => hard,
            Level::Expert => UNLIMITED_HORIZON,
        };
        self.choose_within(horizon, rng)
    }

    /// Treats any win or loss that is more than `horizon` plies away as a draw.
    pub fn choose_within(mut self, horizon: u16, rng: &mut Rng) -> Option<Cell> {
        let as_seen = |solved: &SolvedMove| match solved.value {
            // Nobody overlooks a win in one move.
            TablebaseEntry::Wins(1) => (solved.value.sort_key(), 0),
            TablebaseEntry::Wins(plies) | TablebaseEntry::Loses(plies) if plies > horizon => (0, 0),
            value if horizon == UNLIMITED_HORIZON => (value.sort_key(), solved.traps),
            value => (value.sort_key(), 0),
        };
        rng.shuffle(&mut self.moves);
        self.moves
            .into_iter()
            .max_by_key(as_seen)
            .map(|solved| solved.place.cell())
    }
}
