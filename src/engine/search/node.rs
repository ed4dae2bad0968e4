//! One position of the search, step by step.

use super::{
    Search,
    cell_set::CellSet,
    choice::Choice,
    order::Listed,
    promise::Threat,
    score::{Bounds, LIKELY, WIN, ending, is_judgement, unproved},
    stakes::{Node, Stakes},
    tuning::{
        self, DEFENCE_EXTENSION, DELAY_REDUCTION, MOST_FOURS, MOST_PLIES, MOVES_FOR_A_LIKELY_LOSS,
        PLY,
    },
};
use crate::engine::budget::Spent;

/// The moves of a position, and what decides how many of them are tried.
#[derive(Clone, Copy)]
struct Options {
    cells: CellSet,
    /// Whether every other move is known to lose.
    is_forced: bool,
    /// Whether the side to move stands better than at its last turn.
    is_improving: bool,
    /// The best move of an earlier search, which is tried first.
    favourite: Option<usize>,
}

/// What the moves that have been tried come to.
#[derive(Clone, Copy)]
struct Tally {
    tried: usize,
    score: i32,
    best: Option<usize>,
}

impl Search<'_, '_> {
    /// The score of the position on the board, for the side to move.
    pub(super) fn score(&mut self, mut node: Node) -> Result<i32, Spent> {
        self.meter.nodes += 1;
        self.meter.spend(self.board.move_cost())?;
        let defences = match Choice::on(&self.board) {
            Choice::Decided { plies, .. } => return Ok(ending(plies, node.ply)),
            Choice::Block(cell) => return self.score_of_a_block(cell, node),
            Choice::Defend(cells) => Some(cells),
            Choice::Free => None,
        };
        let standing = self.judge();
        let is_improving = self.note_standing(standing, node.ply);
        if defences.is_some() {
            node.depth += DEFENCE_EXTENSION;
        }
        if node.depth <= 0 || node.ply >= MOST_PLIES {
            return self.score_at_the_horizon(standing, node);
        }

        let known = self.recall(node.ply);
        if let Some(score) = known.and_then(|known| settled_by(known, node)) {
            return Ok(score);
        }
        match shortcut(standing, defences.is_some(), is_improving, node) {
            Shortcut::Hopeless => return self.score_at_the_horizon(standing, node),
            Shortcut::Safe => return Ok(standing),
            Shortcut::Reduce(reduction) => node.depth -= reduction,
        }

        let cells = defences.unwrap_or_else(|| self.sensible_moves());
        if cells.is_empty() {
            return Ok(standing);
        }
        let favourite = known
            .and_then(|known| known.best)
            .filter(|&cell| cells.contains(cell));
        let options = Options {
            cells,
            is_forced: defences.is_some(),
            is_improving,
            favourite,
        };
        let reduction = favourite.map_or(tuning::reduction_for_a_stranger(node.depth), |_| 0);
        let Tally { score, best, .. } = self.best_of(
            options,
            Node {
                depth: node.depth - reduction,
                ..node
            },
        )?;
        self.remember(bounds(score, best, node), node.ply);
        Ok(score)
    }

    /// A forced move costs no depth.
    fn score_of_a_block(&mut self, cell: usize, node: Node) -> Result<i32, Spent> {
        self.note_standing(self.judge(), node.ply);
        let depth = node.depth + PLY;
        self.try_move(cell, None, Node { depth, ..node })
    }

    fn score_at_the_horizon(&mut self, standing: i32, node: Node) -> Result<i32, Spent> {
        if standing >= node.stakes.beta {
            return Ok(standing);
        }
        let win = self.win_by_fours(node.ply, MOST_FOURS, None)?;
        Ok(win.unwrap_or(standing))
    }

    /// The best of the moves that are worth trying.
    fn best_of(&mut self, mut options: Options, node: Node) -> Result<Tally, Spent> {
        let mut tally = Tally {
            tried: 0,
            score: -WIN,
            best: None,
        };
        // The favourite is often enough, and then the others need not even be listed.
        if let Some(cell) = options.favourite {
            options.cells.toggle(cell);
            tally.add(cell, self.try_move(cell, None, node)?);
        }
        let has_tried_all =
            tally.score < node.stakes.beta && self.try_the_others(options, &mut tally, node)?;
        // Some move that was never tried might save the game. That is what keeps the losses proofs.
        if !(has_tried_all && options.is_forced) {
            tally.score = unproved(tally.score);
        }
        if let Some(cell) = tally.best.filter(|_| tally.score >= node.stakes.beta) {
            self.note_refutation(cell, node.ply);
        }
        Ok(tally)
    }

    /// The most promising first, until one is good enough or enough have been tried. Returns whether
    /// that was all of them.
    fn try_the_others(
        &mut self,
        options: Options,
        tally: &mut Tally,
        node: Node,
    ) -> Result<bool, Spent> {
        let first = self.moves.len();
        self.list_moves(options.cells, node.ply);
        let mut highest = None;
        while let Some(Listed { cell, priority }) = self.take_next_move(first) {
            let shortfall = *highest.get_or_insert(priority) - priority;
            if tally.score >= node.stakes.beta || is_enough(*tally, shortfall, options, node.depth)
            {
                self.moves.truncate(first);
                return Ok(false);
            }
            let is_delay = options.is_forced
                && self.board.promise(cell, self.board.mover()).threat >= Threat::Four;
            let reduction = tuning::reduction(tally.tried, shortfall, node.depth)
                + i32::from(is_delay) * DELAY_REDUCTION;
            let stakes = Stakes {
                alpha: node.stakes.alpha.max(tally.score),
                ..node.stakes
            };
            let score = self.try_move(
                cell,
                (tally.tried > 0).then_some(reduction),
                Node { stakes, ..node },
            )?;
            tally.add(cell, score);
        }
        Ok(true)
    }

    /// The score of `cell`. With a `reduction` it is not expected to be the best: it is then searched that
    /// much less deeply and with narrow stakes, and in full only if it surprises.
    pub(super) fn try_move(
        &mut self,
        cell: usize,
        reduction: Option<i32>,
        node: Node,
    ) -> Result<i32, Spent> {
        self.board.play(cell);
        let score = self.score_of_the_last_move(reduction, node);
        self.board.undo();
        score
    }

    fn score_of_the_last_move(&mut self, reduction: Option<i32>, node: Node) -> Result<i32, Spent> {
        let Node { depth, ply, stakes } = node;
        let mut score_with = |reduction: i32, stakes: Stakes| {
            let reply = Node {
                depth: depth - PLY - reduction,
                ply: ply + 1,
                stakes: stakes.for_the_opponent(),
            };
            self.score(reply).map(|score| -score)
        };
        if let Some(reduction) = reduction {
            let narrow = Stakes::above(stakes.alpha);
            let is_reduced = reduction > 0 && depth > PLY;
            let mut score = score_with(if is_reduced { reduction } else { 0 }, narrow)?;
            if score > stakes.alpha && is_reduced {
                score = score_with(0, narrow)?;
            }
            if score <= stakes.alpha || score >= stakes.beta {
                return Ok(score);
            }
        }
        score_with(0, stakes)
    }

    /// Returns whether the side to move stands better than it did at its last turn.
    fn note_standing(&mut self, standing: i32, ply: i32) -> bool {
        let ply = ply.unsigned_abs() as usize;
        self.path[ply].standing = standing;
        ply < 2 || standing > self.path[ply - 2].standing
    }
}

impl Tally {
    fn add(&mut self, cell: usize, score: i32) {
        self.tried += 1;
        if score > self.score {
            (self.score, self.best) = (score, Some(cell));
        }
    }
}

/// What a position's own judgement says about searching it.
enum Shortcut {
    Hopeless,
    Safe,
    Reduce(i32),
}

/// None is taken where an exact score or a win is asked for, and no lead is trusted in the face of a threat.
fn shortcut(standing: i32, is_threatened: bool, is_improving: bool, node: Node) -> Shortcut {
    let Node { depth, stakes, .. } = node;
    if !stakes.is_narrow() || !is_judgement(stakes.alpha) {
        Shortcut::Reduce(0)
    } else if standing + tuning::hopeless_margin(depth) <= stakes.alpha {
        Shortcut::Hopeless
    } else if is_threatened {
        Shortcut::Reduce(0)
    } else if standing - tuning::safe_margin(depth, is_improving) >= stakes.beta {
        Shortcut::Safe
    } else {
        Shortcut::Reduce(tuning::reduction_for_a_lead(standing - stakes.beta))
    }
}

/// Whether to stop before a move whose priority has this `shortfall`. While every move loses, more are tried.
fn is_enough(tally: Tally, shortfall: i32, options: Options, depth: i32) -> bool {
    if tally.score <= -LIKELY {
        !options.is_forced && tally.tried >= MOVES_FOR_A_LIKELY_LOSS
    } else {
        tally.tried >= tuning::width(depth, options.is_improving)
            || shortfall > tuning::most_shortfall(depth)
    }
}

/// A score outside the stakes is only a bound.
fn bounds(score: i32, best: Option<usize>, Node { depth, stakes, .. }: Node) -> Bounds {
    Bounds {
        low: if score > stakes.alpha { score } else { -WIN },
        high: if score < stakes.beta { score } else { WIN },
        depth,
        best,
    }
}

/// The score, if what is `known` puts it outside the stakes. A win holds at any depth.
fn settled_by(known: Bounds, Node { depth, stakes, .. }: Node) -> Option<i32> {
    let is_deep_enough = known.depth >= depth;
    if let Some(score) = known.proved() {
        Some(score)
    } else if known.low >= stakes.beta && (is_deep_enough || known.low >= LIKELY) {
        Some(known.low)
    } else if known.high <= stakes.alpha && (is_deep_enough || known.high <= -LIKELY) {
        Some(known.high)
    } else {
        None
    }
}
