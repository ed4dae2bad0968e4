//! Answers one question exactly, in any game: after this move, can that side force a win in so many?

use fastrand::Rng;

use super::and_or::{Turn, attacker_wins};
use crate::{
    Budget, Cell, Game, Mark,
    engine::{
        budget::{OutOfBudget, TimeManager},
        gomoku::{GomokuConfig, GomokuSearch},
        prover::Prover,
        search_table::SearchTable,
        side::Side,
        tactics::{self, PlayingStyle},
    },
    rules::GameKind,
};

/// The size of the prover's table is fixed, so that it answers in the same way whatever the caller's budget.
const TABLE_STEPS: u64 = 1 << 17;

/// The result of work that stops when the budget runs out.
pub type Budgeted<T> = Result<T, OutOfBudget>;

/// For the moves of one open position.
pub struct MoveProver<'a> {
    game: &'a Game,
    /// Only for k in a row with few enough free cells.
    prover: Option<Prover>,
    /// For the proof search of a larger board.
    table: Option<SearchTable>,
    /// The legal moves. In k in a row the most natural come first.
    moves: Vec<Cell>,
}

impl<'a> MoveProver<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (prover, moves) = if game.variant().is_resizable() {
            let cells =
                tactics::ranked_cells(game, PlayingStyle::DETERMINISTIC, &mut Rng::with_seed(0));
            let sizing = TimeManager::new(Budget::steps(TABLE_STEPS));
            (Prover::new(game, &cells, &sizing), cells)
        } else {
            (None, game.legal_moves())
        };
        Self {
            game,
            prover,
            table: None,
            moves,
        }
    }

    pub fn moves(&self) -> Vec<Cell> {
        self.moves.clone()
    }

    /// Whether `attacker` wins within `moves` more of its own, once `cell` has been played.
    pub fn wins_after(
        &mut self,
        cell: Cell,
        attacker: Mark,
        moves: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<bool> {
        let mut next = self.game.clone();
        if next.play(cell).is_err() {
            return Ok(false);
        }
        let turn = Turn::in_game(&next, attacker);
        match (next.kind(), &mut self.prover) {
            _ if next.is_over() => attacker_wins(&next, turn, moves, manager),
            (GameKind::KInARow(_), _) if moves == 0 => Ok(false),
            (GameKind::KInARow(_), Some(prover)) => {
                let side = match turn {
                    Turn::Attacker => Side::Them,
                    Turn::Defender => Side::Us,
                };
                prover.wins_after(cell, side, moves, manager)
            }
            (GameKind::KInARow(_), None) => {
                let table = self
                    .table
                    .get_or_insert_with(|| SearchTable::new(TABLE_STEPS));
                let moves = moves.min(next.rules().area() as u32);
                let plies = 2 * moves.cast_signed() - i32::from(turn == Turn::Attacker);
                GomokuSearch::new(self.game, GomokuConfig::full_strength(0), table, manager)
                    .is_won_after(cell, plies)
            }
            (GameKind::Ultimate(position), _) => attacker_wins(&position, turn, moves, manager),
            _ => attacker_wins(&next, turn, moves, manager),
        }
    }

    /// Whether the side to move wins within `moves` by starting with `cell`.
    pub fn wins_by(&mut self, cell: Cell, moves: u32, manager: &mut TimeManager) -> Budgeted<bool> {
        Ok(moves > 0 && self.wins_after(cell, self.game.turn(), moves - 1, manager)?)
    }

    /// Whether `cell` lets the opponent win within `moves`.
    pub fn loses_by(
        &mut self,
        cell: Cell,
        moves: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<bool> {
        self.wins_after(cell, self.game.turn().other(), moves, manager)
    }

    /// The first move and the length of the quickest win for the side to move, if it takes at most `max_moves`.
    pub fn quickest_win(
        &mut self,
        max_moves: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<Option<(Cell, u32)>> {
        for moves in 1..=max_moves {
            for cell in self.moves() {
                if self.wins_by(cell, moves, manager)? {
                    return Ok(Some((cell, moves)));
                }
            }
        }
        Ok(None)
    }

    /// How many moves the opponent needs after `cell`, if that is at most `max_moves`.
    pub fn loss_after(
        &mut self,
        cell: Cell,
        max_moves: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<Option<u32>> {
        for moves in 0..=max_moves {
            if self.loses_by(cell, moves, manager)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The move that holds out longest, and its [`Self::loss_after`].
    pub fn best_defence(
        &mut self,
        max_moves: u32,
        manager: &mut TimeManager,
    ) -> Budgeted<(Cell, Option<u32>)> {
        let mut best = (self.moves[0], Some(0));
        for cell in self.moves() {
            match self.loss_after(cell, max_moves, manager)? {
                None => return Ok((cell, None)),
                loss if loss > best.1 => best = (cell, loss),
                Some(_) => {}
            }
        }
        Ok(best)
    }
}

/// The moves to the end of `game`, which `winner` wins within `moves`: the quickest win against the longest
/// defence.
pub fn winning_line(
    game: &Game,
    winner: Mark,
    moves: u32,
    manager: &mut TimeManager,
) -> Budgeted<Vec<Cell>> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    while !game.is_over() {
        let mut prover = MoveProver::new(&game);
        let next = if game.turn() == winner {
            prover.quickest_win(moves, manager)?.map(|(cell, _)| cell)
        } else {
            Some(prover.best_defence(moves, manager)?.0)
        };
        match next {
            Some(cell) if game.play(cell).is_ok() => line.push(cell),
            _ => break,
        }
    }
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_search_for_large_boards_agrees_with_the_prover_on_small_ones() {
        let (manager, mut wins) = (&mut TimeManager::new(Budget::steps(u64::MAX)), [0; 5]);
        for (seed, (side, k)) in (0..24).zip([(6, 4), (7, 5), (8, 5)].into_iter().cycle()) {
            let rng = &mut Rng::with_seed(seed);
            let rules = Rules::new(side, side, k).unwrap();
            let mut game = Game::new([rules, rules.exact()][seed as usize % 2], Mark::X);
            while game.moves().len() < 2 * k + seed as usize / 3 && !game.is_over() {
                game.play(tactics::casual_move(&game, rng)).unwrap();
            }
            if game.is_over() {
                continue;
            }
            let (mut small, mut large) = (MoveProver::new(&game), MoveProver::new(&game));
            assert!(large.prover.take().is_some());
            for cell in small.moves().into_iter().take(12) {
                for (attacker, moves) in
                    (1..=4).flat_map(|moves| [(Mark::X, moves), (Mark::O, moves)])
                {
                    let [expected, found] = [&mut small, &mut large]
                        .map(|prover| prover.wins_after(cell, attacker, moves, manager).ok());
                    assert_eq!(
                        found, expected,
                        "seed {seed}: {cell}, {attacker} in {moves}"
                    );
                    wins[moves as usize] += usize::from(found == Some(true));
                }
            }
        }
        assert!(wins.windows(2).all(|pair| pair[0] < pair[1]), "{wins:?}");
    }
}
