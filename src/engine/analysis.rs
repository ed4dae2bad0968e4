//! What the engine answers when it is asked about a position.

use std::cmp::Reverse;

use super::value::{Chance, RatedMove, Value};
use crate::Cell;

/// What [`analyze`](crate::analyze) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's value for the side to move.
    pub value: Value,
    /// A move that keeps that value.
    pub best: Cell,
    /// The principal variation: the moves that the engine expects of both sides, starting with the best move.
    pub line: Vec<Cell>,
    /// The moves that were asked about, best first. The first is worth what the position is, unless it is a
    /// proved draw while another move may still win: the position is then only known to be no worse than even.
    pub moves: Vec<RatedMove>,
    /// How many positions were visited.
    pub nodes: u64,
}

/// Which moves an [`Analysis`] rates.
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

impl Analysis {
    /// `best` and its `line` come from a deeper search than each of the `others` got. So no estimate is ranked
    /// above it, though a proved move may be. The line is then only that move.
    pub(super) fn new(best: RatedMove, line: Vec<Cell>, others: Vec<RatedMove>) -> Self {
        let mut moves = vec![best];
        for RatedMove { cell, value } in others {
            let value = match (best.value, value) {
                // In a lost position every move loses, and at least as soon.
                (Value::LosesIn(_), _) => value.min(best.value),
                (Value::Draws, Value::Estimate(chance)) => {
                    Value::Estimate(chance.min(Chance::EVEN))
                }
                (Value::Estimate(_), Value::Estimate(_)) => value.min(best.value),
                _ => value,
            };
            moves.push(RatedMove { cell, value });
        }
        moves.sort_by_key(|rated| Reverse(rated.value));
        let first = moves[0];
        // A move that draws does not make the position a draw while another may still win.
        let may_still_win = !best.value.is_proved() && first.value == Value::Draws;
        Self {
            value: if may_still_win {
                Value::Estimate(Chance::EVEN)
            } else {
                first.value
            },
            best: first.cell,
            line: if first.cell == best.cell {
                line
            } else {
                vec![first.cell]
            },
            moves,
            nodes: 1,
        }
    }

    /// Adjusts `moves`, which a shallower analysis of the same position has rated, to agree with this one. The
    /// move [`Self::best`] gets [`Self::value`], and no estimate is ranked above it. If that would replace a
    /// proof by an estimate, `moves` are returned as they are.
    pub fn reconcile(&self, moves: &[RatedMove]) -> Vec<RatedMove> {
        let (own, others): (Vec<RatedMove>, _) = moves.iter().partition(|it| it.cell == self.best);
        if !self.value.is_proved() && own.iter().any(|it| it.value.is_proved()) {
            return moves.to_vec();
        }
        let best = RatedMove {
            cell: self.best,
            value: self.value,
        };
        Self::new(best, Vec::new(), others).moves
    }

    /// The position itself counts, even if it needed no search.
    pub(super) fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = nodes.max(1);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(col: usize, value: Value) -> RatedMove {
        RatedMove {
            cell: Cell::new(0, col),
            value,
        }
    }

    #[test]
    fn a_deeper_estimate_heads_the_shallower_ones_but_replaces_no_proof() {
        let [high, middle, low] =
            [2.0, 1.0, 0.0].map(|odds| Value::Estimate(Chance::from_log_odds(odds)));
        let deeper = Analysis::new(rated(1, middle), Vec::new(), Vec::new());
        assert_eq!(
            deeper.reconcile(&[rated(0, high), rated(2, low), rated(1, low)]),
            [rated(1, middle), rated(0, middle), rated(2, low)]
        );
        let refuted = [rated(0, high), rated(1, Value::LosesIn(9))];
        assert_eq!(deeper.reconcile(&refuted), refuted);
    }

    #[test]
    fn a_proved_draw_stays_one_while_another_move_is_unproved() {
        let guess = rated(0, Value::Estimate(Chance::from_log_odds(-1.0)));
        let draws = [1, 2].map(|col| rated(col, Value::Draws));
        let analysis = Analysis::new(guess, Vec::new(), draws.into());
        assert_eq!(analysis.moves, [draws[0], draws[1], guess]);
        assert_eq!(analysis.best, draws[0].cell);
        assert!(!analysis.value.is_proved());
    }
}
