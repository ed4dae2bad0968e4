//! The top of the search: the best move, or the worth of every move, one depth after another.

use super::{
    Search,
    choice::Choice,
    promise::Threat,
    score::{LIKELY, PROVED, WIN, ending, is_judgement, unproved},
    stakes::{Node, Stakes},
    tuning::{self, FIRST_REACH, MOST_PLIES, MOST_REACH, NARROWED_FROM_DEPTH, PLY, ROOT_MOVES},
};
use crate::{
    Cell,
    engine::{RatedMove, budget::Spent, sorting::best_first},
};

/// The moves at the root, with the best so far in front, and its score.
struct Standings {
    moves: Vec<usize>,
    score: i32,
}

impl Search<'_, '_> {
    /// The best of `candidates`, which are free cells in order of promise, or else a reply that is forced.
    /// It searches one ply deeper each time, until the budget is spent or the result is proved.
    pub fn best_move(&mut self, candidates: &[Cell]) -> Option<RatedMove> {
        let (moves, is_forced) = match Choice::on(&self.board) {
            Choice::Decided { cell, plies } => return Some(self.rated(cell, ending(plies, 0))),
            Choice::Block(cell) => (vec![cell], true),
            Choice::Defend(cells) => (self.in_order(cells, 0), true),
            Choice::Free => {
                let cells = candidates.iter().take(ROOT_MOVES);
                (cells.map(|&cell| self.rules.index(cell)).collect(), false)
            }
        };
        let mut standings = Standings {
            moves,
            score: self.judge(),
        };
        for depth in self.depths() {
            let searched = self.search_near_the_last_score(&mut standings, depth);
            if !is_forced {
                standings.score = unproved(standings.score);
            }
            let is_settled = searched.and_then(|()| self.try_to_prove(&mut standings, depth));
            if is_settled.unwrap_or(true) {
                break;
            }
        }
        Some(self.rated(*standings.moves.first()?, standings.score))
    }

    /// Rates each of `cells` on its own. Those that look poor are searched less deeply.
    pub fn rate(&mut self, cells: &[Cell]) -> Vec<RatedMove> {
        let rules = self.rules;
        let mut moves: Vec<(usize, i32)> = cells
            .iter()
            .map(|&cell| rules.index(cell))
            .map(|cell| (cell, self.at_a_glance(cell)))
            .collect();
        'deepening: for depth in self.depths() {
            best_first(&mut moves, |&(_, score)| score.into());
            let unproved = moves.iter_mut().filter(|(_, score)| score.abs() < PROVED);
            for (rank, (cell, score)) in unproved.enumerate() {
                let depth = depth - tuning::reduction_when_rating(rank);
                if depth > 0 {
                    match self.try_move(
                        *cell,
                        None,
                        Node {
                            depth,
                            ply: 0,
                            stakes: Stakes::ALL,
                        },
                    ) {
                        Ok(deeper) => *score = deeper,
                        Err(Spent) => break 'deepening,
                    }
                }
            }
        }
        best_first(&mut moves, |&(_, score)| score.into());
        moves
            .into_iter()
            .map(|(cell, score)| self.rated(cell, score))
            .collect()
    }

    fn depths(&self) -> impl Iterator<Item = i32> + use<> {
        (1..=self.style.plies.min(MOST_PLIES)).map(|plies| plies * PLY)
    }

    /// The score of `cell` without any search, for when the budget allows none.
    fn at_a_glance(&mut self, cell: usize) -> i32 {
        if self.board.promise(cell, self.board.mover()).threat == Threat::Win {
            return ending(1, 0);
        }
        self.board.play(cell);
        let score = match Choice::on(&self.board) {
            Choice::Decided { plies, .. } => ending(plies, 1),
            _ => self.judge(),
        };
        self.board.undo();
        -score
    }

    /// The score seldom moves far from one depth to the next, and narrow stakes are cheaper. They are
    /// widened when it does.
    fn search_near_the_last_score(
        &mut self,
        standings: &mut Standings,
        depth: i32,
    ) -> Result<(), Spent> {
        let mut reach = if depth >= NARROWED_FROM_DEPTH {
            FIRST_REACH
        } else {
            WIN
        };
        loop {
            let stakes = if is_judgement(standings.score) && reach <= MOST_REACH {
                Stakes {
                    alpha: standings.score - reach,
                    beta: standings.score + reach,
                }
            } else {
                Stakes::ALL
            };
            standings.score = self.search_the_root(
                standings,
                Node {
                    depth,
                    ply: 0,
                    stakes,
                },
            )?;
            if stakes.alpha < standings.score && standings.score < stakes.beta
                || standings.score.abs() >= PROVED
            {
                return Ok(());
            }
            reach *= 2;
        }
    }

    /// Moves the best to the front as soon as it is found, so that an unfinished pass counts too.
    fn search_the_root(&mut self, standings: &mut Standings, mut node: Node) -> Result<i32, Spent> {
        self.path[0].standing = self.judge();
        let mut best = -WIN;
        for tried in 0..standings.moves.len() {
            let reduction = (tried > 0).then(|| tuning::reduction_at_the_root(tried, node.depth));
            let score = self.try_move(standings.moves[tried], reduction, node)?;
            best = best.max(score);
            if score > node.stakes.alpha {
                standings.moves[..=tried].rotate_right(1);
                // A loss is not the position's score until every move has been tried.
                standings.score = unproved(score);
                node.stakes.alpha = score;
            }
            if score >= node.stakes.beta || score >= PROVED {
                break;
            }
        }
        Ok(best)
    }

    /// Returns whether the result is proved, after trying the skipped moves if it is likely.
    fn try_to_prove(&mut self, standings: &mut Standings, depth: i32) -> Result<bool, Spent> {
        let proof = match standings.score {
            score if score.abs() >= PROVED => Some(score),
            _ if !self.style.wants_proofs => None,
            LIKELY.. => self.prove_move(standings.moves[0], depth, 0)?,
            score if score <= -LIKELY => self.prove_loss(depth, 0)?,
            _ => None,
        };
        standings.score = proof.unwrap_or(standings.score);
        Ok(proof.is_some())
    }
}
