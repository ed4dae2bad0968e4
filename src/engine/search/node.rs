//! One position of the search, step by step.

use std::cmp::Reverse;

use super::{
    Search,
    cell_set::CellSet,
    choice::Choice,
    pattern::Threat,
    score::{Bounds, PROVED, SURE, WIN, ending},
    tuning::{
        self, ATTACK_PRIORITY, DEFENCE_EXTENSION, DEFENCE_PRIORITY, KILLER_BONUS, MARGIN_PER_PLY,
        MOST_FOURS, NOISE_BITS, PLY,
    },
};
use crate::engine::budget::Spent;

/// The scores that matter. The side to move has `alpha` elsewhere, and the opponent can hold it to `beta`.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub alpha: i32,
    pub beta: i32,
}

impl Stakes {
    fn for_the_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// Asks only whether a move beats `alpha`, which is much cheaper than asking by how much.
    fn narrowed(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// Where in the search a position is, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Node {
    /// How much further to look.
    pub depth: i32,
    /// The moves since the root.
    pub ply: i32,
    pub stakes: Stakes,
}

impl Search<'_, '_> {
    /// The score of the position on the board, for the side to move.
    fn score(&mut self, mut node: Node) -> Result<i32, Spent> {
        self.meter.nodes += 1;
        self.meter.spend(self.board.move_cost())?;
        let defences = match Choice::on(&self.board) {
            Choice::Decided { plies, .. } => return Ok(ending(plies, node.ply)),
            // A forced move costs no depth.
            Choice::Block(cell) => {
                return self.try_move(
                    cell,
                    0,
                    Node {
                        depth: node.depth + PLY,
                        ..node
                    },
                );
            }
            Choice::Defend(cells) => Some(cells),
            Choice::Free => None,
        };
        if defences.is_some() {
            node.depth += DEFENCE_EXTENSION;
        }
        let standing = self.judge();
        if node.depth <= 0 {
            return self.score_at_the_horizon(standing, node);
        }

        let known = self
            .table
            .get(self.board.hash())
            .map(|word| Bounds::unpack(word, node.ply));
        if let Some(score) = known.and_then(|known| settled_by(known, node)) {
            return Ok(score);
        }
        // Without a threat to meet, some move that is never tried might save the game. So such a
        // position is never called lost, and that is what makes the losses proofs.
        let floor = if defences.is_some() { -WIN } else { -SURE };
        if floor >= node.stakes.beta {
            return Ok(floor);
        }
        if defences.is_none() && is_far_ahead(standing, node) {
            return Ok(standing);
        }

        let first = self.moves.len();
        self.list_moves(defences, known.and_then(|known| known.best), node.ply);
        if self.moves.len() == first {
            return Ok(standing);
        }
        let (score, best) = self.best_of_the_moves(first, floor, node)?;
        self.moves.truncate(first);
        self.remember(score, best, node);
        Ok(score)
    }

    /// The score of `cell`, after `tried` other moves. A late move is first searched less deeply and
    /// with narrow stakes, and in full only if it surprises.
    pub(super) fn try_move(&mut self, cell: usize, tried: usize, node: Node) -> Result<i32, Spent> {
        let Node { depth, ply, stakes } = node;
        let reply = |reduction: i32, stakes: Stakes| Node {
            depth: depth - PLY - reduction,
            ply: ply + 1,
            stakes: stakes.for_the_opponent(),
        };
        let reduction = tuning::reduction(tried, depth);
        self.board.play(cell);
        let mut score = stakes.alpha + 1;
        if reduction > 0 {
            score = -self.score(reply(reduction, stakes.narrowed()))?;
        }
        if score > stakes.alpha && tried > 0 && !stakes.is_narrow() {
            score = -self.score(reply(0, stakes.narrowed()))?;
        }
        if score > stakes.alpha {
            score = -self.score(reply(0, stakes))?;
        }
        self.board.undo();
        Ok(score)
    }

    /// Where there is nothing to judge, noise would be all there is, so the order of the moves decides.
    fn judge(&self) -> i32 {
        let score = self.board.score();
        let noise =
            (self.board.hash().wrapping_mul(self.seed | 1) >> (u64::BITS - NOISE_BITS)) as i32;
        (score + if score == 0 { 0 } else { noise }).clamp(1 - SURE, SURE - 1)
    }

    fn score_at_the_horizon(&mut self, standing: i32, node: Node) -> Result<i32, Spent> {
        if standing >= node.stakes.beta {
            return Ok(standing);
        }
        Ok(self
            .win_by_fours(node.ply, MOST_FOURS, None)?
            .unwrap_or(standing))
    }

    /// Appends the `defences`, or else every cell that builds something for either side.
    fn list_moves(&mut self, defences: Option<CellSet>, best_before: Option<usize>, ply: i32) {
        let (board, mover) = (&self.board, self.board.mover());
        let building = |side| board.cells(side, Threat::Active) | board.cells(side, Threat::Four);
        let cells = defences.unwrap_or_else(|| building(mover) | building(mover.other()));
        let killer = self.killers[ply.unsigned_abs() as usize];
        let priority = |cell| {
            let order = |side| i32::from(board.worth(cell, side).order);
            let bonus = if killer == Some(cell) {
                KILLER_BONUS
            } else {
                0
            };
            ATTACK_PRIORITY * order(mover) + DEFENCE_PRIORITY * order(mover.other()) + bonus
        };
        self.moves.extend(cells.iter().map(|cell| {
            (
                if best_before == Some(cell) {
                    i32::MAX
                } else {
                    priority(cell)
                },
                cell,
            )
        }));
    }

    /// Tries the moves from `first` on, and returns the best score above `floor` with its move.
    fn best_of_the_moves(
        &mut self,
        first: usize,
        floor: i32,
        mut node: Node,
    ) -> Result<(i32, Option<usize>), Spent> {
        let (mut best_score, mut best) = (floor, None);
        for tried in 0..self.moves.len() - first {
            // While every move loses, all must be tried, or the loss would be no proof.
            if tried >= tuning::width(node.depth) && best_score > -SURE {
                break;
            }
            let cell = self.bring_next_move_to(first + tried);
            let score = self.try_move(cell, tried, node)?;
            if score > best_score {
                (best_score, best) = (score, Some(cell));
                node.stakes.alpha = node.stakes.alpha.max(score);
            }
            if best_score >= node.stakes.beta {
                self.killers[node.ply.unsigned_abs() as usize] = Some(cell);
                break;
            }
        }
        Ok((best_score, best))
    }

    /// Most lists are left after a move or two, so they are sorted only as far as they are used.
    fn bring_next_move_to(&mut self, index: usize) -> usize {
        let rest = &mut self.moves[index..];
        let next = (0..rest.len()).min_by_key(|&other| Reverse(rest[other].0));
        rest.swap(0, next.unwrap_or(0));
        rest[0].1
    }

    /// A score outside the stakes is only a bound.
    fn remember(&mut self, score: i32, best: Option<usize>, Node { depth, ply, stakes }: Node) {
        let low = if score > stakes.alpha { score } else { -WIN };
        let high = if score < stakes.beta { score } else { WIN };
        self.table.put(
            self.board.hash(),
            Bounds {
                low,
                high,
                depth,
                best,
            }
            .pack(ply),
        );
    }
}

/// The score, if what is `known` puts it outside the stakes. A proof holds at any depth.
fn settled_by(known: Bounds, Node { depth, stakes, .. }: Node) -> Option<i32> {
    let is_deep_enough = known.depth >= depth;
    if known.low >= stakes.beta && (is_deep_enough || known.low >= PROVED) {
        Some(known.low)
    } else if known.high <= stakes.alpha && (is_deep_enough || known.high <= -PROVED) {
        Some(known.high)
    } else {
        None
    }
}

fn is_far_ahead(standing: i32, Node { depth, stakes, .. }: Node) -> bool {
    stakes.is_narrow() && standing - MARGIN_PER_PLY * depth / PLY >= stakes.beta
}
