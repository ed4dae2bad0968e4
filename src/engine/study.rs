//! What the engine answers when it is asked about a position.

use std::cmp::Reverse;

use super::{Chance, RatedMove, Reason, Value, Worth};
use crate::Cell;

/// What [`analyze`](crate::analyze) found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's value for the side to move.
    pub value: Value,
    /// The same value, with how far the win is or what the chances are.
    pub worth: Worth,
    /// A move that keeps that value.
    pub best: Cell,
    /// What the move does.
    pub reason: Reason,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Analysis {
    pub(super) fn new(RatedMove { cell, worth }: RatedMove, reason: Reason, nodes: u64) -> Self {
        Self {
            value: worth.value(),
            worth,
            best: cell,
            reason,
            nodes: nodes.max(1),
        }
    }
}

/// An [`Analysis`] and the moves behind it, from [`Game::study`](crate::Game::study) or
/// [`AnyGame::study`](crate::AnyGame::study).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// The best move and the value.
    pub analysis: Analysis,
    /// The principal variation: the moves that the engine expects of both sides, starting with the best move.
    pub line: Vec<Cell>,
    /// The moves that were asked about, best first. The first is worth what the position is, unless it is a
    /// proved draw while another move may still win: the position is then only known to be no worse than even.
    pub moves: Vec<RatedMove>,
    /// The cells of the lines that the [`Reason`] refers to, if any.
    pub concerns: Vec<Cell>,
}

/// Which moves a [`Study`] rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The best one, which gets the whole budget.
    BestMove,
    /// Every legal one. Half of the budget goes to the best, and half to the rest.
    EveryMove,
}

impl Scope {
    /// The share of the budget that goes to finding the best move.
    pub(super) fn best_move_share(self) -> f64 {
        match self {
            Self::BestMove => 1.0,
            Self::EveryMove => 0.5,
        }
    }
}

impl Study {
    pub(super) fn new(moves: RankedMoves, line: Vec<Cell>, reason: Reason, nodes: u64) -> Self {
        Self {
            analysis: Analysis::new(moves.best(), reason, nodes),
            line,
            moves: moves.moves,
            concerns: match reason {
                Reason::Wins(line) | Reason::Blocks(line) => line.cells().collect(),
                _ => Vec::new(),
            },
        }
    }
}

/// The rated moves of one position, made consistent with each other and sorted.
pub struct RankedMoves {
    /// At least one, best first.
    moves: Vec<RatedMove>,
    /// The worth of the position, which is nearly always that of the first move.
    worth: Worth,
}

impl RankedMoves {
    /// `best` comes from a deeper search than each of the `others` got. So no estimate is ranked above it,
    /// though a proved move may be.
    pub fn new(best: RatedMove, others: Vec<RatedMove>) -> Self {
        let mut moves = vec![best];
        for RatedMove { cell, worth } in others {
            let worth = match (best.worth, worth) {
                // In a lost position every move loses, and at least as soon.
                (Worth::LosesIn(_), _) => worth.min(best.worth),
                (Worth::Draws, Worth::Estimate(chance)) => {
                    Worth::Estimate(chance.min(Chance::EVEN))
                }
                (Worth::Estimate(_), Worth::Estimate(_)) => worth.min(best.worth),
                _ => worth,
            };
            moves.push(RatedMove { cell, worth });
        }
        moves.sort_by_key(|rated| Reverse(rated.worth));
        // A move that draws does not make the position a draw while another may still win.
        let may_still_win = !best.worth.is_proved() && moves[0].worth == Worth::Draws;
        let worth = if may_still_win {
            Worth::Estimate(Chance::EVEN)
        } else {
            moves[0].worth
        };
        Self { moves, worth }
    }

    /// The move to play, with what the position is worth.
    pub fn best(&self) -> RatedMove {
        RatedMove {
            cell: self.moves[0].cell,
            worth: self.worth,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proved_draw_stays_one_while_another_move_is_unproved() {
        let rated = |col, worth| RatedMove {
            cell: Cell::new(0, col),
            worth,
        };
        let guess = rated(0, Worth::Estimate(Chance::from_log_odds(-1.0)));
        let draws = [1, 2].map(|col| rated(col, Worth::Draws));
        let study = Study::new(
            RankedMoves::new(guess, draws.into()),
            Vec::new(),
            Reason::HoldsDraw,
            1,
        );
        assert_eq!(study.moves, [draws[0], draws[1], guess]);
        assert_eq!(
            (study.analysis.best, study.analysis.value),
            (draws[0].cell, Value::Unknown)
        );
    }
}
