//! Playing every line of 3x3 against one player, from both sides.
//!
//! Each line is a whole game with a new process, so a bot sees nothing that a real game would not show it.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::Duration,
};

use tictactoe::{Cell, Game, Mark, Rules};

use super::{
    BotError,
    referee::{Conditions, Contestant, FinishedGame, Mover, in_parallel},
};
use crate::matches::Seat;

/// The player under test. We have the other seat.
const PLAYER: Seat = Seat::First;
/// The most lines against a deterministic player: when it opens, and after one opening of ours. Any
/// other player has far more, and gets only this many games.
const MOST_LINES_AS_X: usize = 8 * 6 * 4 * 2;
const MOST_LINES_AS_O: usize = 7 * 5 * 3;

pub struct ExhaustiveResult {
    pub games: Vec<FinishedGame>,
    /// The moves after which the player gave different answers in different games, if it ever did.
    pub inconsistency: Option<Inconsistency>,
}

#[derive(Clone, Debug)]
pub struct Inconsistency {
    pub after: Vec<Cell>,
    pub answers: Vec<Cell>,
}

/// `on_game` sees each game as it ends. If the run is cancelled, the result has the games so far.
pub fn play_every_line(
    player: &Contestant,
    jobs: usize,
    seed: u64,
    conditions: Conditions,
    on_game: impl Fn(&FinishedGame) + Sync,
) -> Result<ExhaustiveResult, BotError> {
    // The player opens in the first tree, and each of our openings has one of its own.
    let openings: Vec<Option<Cell>> = [None]
        .into_iter()
        .chain(Rules::CLASSIC.cells().map(Some))
        .collect();
    let trees = in_parallel(openings.len(), jobs, conditions.cancelled, |number| {
        let mut tree = GameTree::new(openings[number]);
        let mut rng = fastrand::Rng::with_seed(seed ^ number as u64);
        while !tree.is_done() {
            match tree.play_new_line(
                Mover::new(player, rng.u64(..), conditions.time)?,
                conditions,
            ) {
                Ok(game) => on_game(game),
                Err(BotError::Cancelled) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(tree)
    })?;
    let inconsistencies = trees.iter().filter_map(GameTree::inconsistency);
    Ok(ExhaustiveResult {
        inconsistency: inconsistencies.min_by_key(|inconsistency| inconsistency.after.len()),
        games: trees.into_iter().flat_map(|tree| tree.games).collect(),
    })
}

/// The games from one start. A node is the list of moves that leads to it.
struct GameTree {
    root: Game,
    games: Vec<FinishedGame>,
    /// What the player has answered at each of its turns.
    answers: HashMap<Vec<Cell>, BTreeSet<Cell>>,
    /// The nodes below which every line has been played.
    exhausted: HashSet<Vec<Cell>>,
}

impl GameTree {
    /// With no `opening` of ours, the player opens.
    fn new(opening: Option<Cell>) -> Self {
        let mut root = Game::new(Rules::CLASSIC, Mark::X);
        let _ = opening.map(|cell| root.play(cell));
        Self {
            root,
            games: Vec::new(),
            answers: HashMap::new(),
            exhausted: HashSet::new(),
        }
    }

    fn opener(&self) -> Seat {
        if self.root.moves().is_empty() {
            PLAYER
        } else {
            PLAYER.other()
        }
    }

    fn is_done(&self) -> bool {
        let most = if self.opener() == PLAYER {
            MOST_LINES_AS_X
        } else {
            MOST_LINES_AS_O
        };
        self.exhausted.contains(self.root.moves()) || self.games.len() == most
    }

    fn play_new_line(
        &mut self,
        mut player: Mover,
        conditions: Conditions,
    ) -> Result<&FinishedGame, BotError> {
        let finished = FinishedGame::play(self.root.clone(), self.opener(), |seat, game| {
            if seat != PLAYER {
                // A player that varies can lead back to where every line has been played.
                let moves = game.legal_moves();
                let untried = moves.iter().find(|&&cell| !self.is_exhausted(game, cell));
                return Ok((*untried.unwrap_or(&moves[0]), Duration::ZERO));
            }
            let (cell, time) = player.choose_move(game, conditions)?;
            self.answers
                .entry(game.moves().to_vec())
                .or_default()
                .insert(cell);
            Ok((cell, time))
        })?;
        self.mark_exhausted(finished.game.clone());
        self.games.push(finished);
        Ok(&self.games[self.games.len() - 1])
    }

    fn is_exhausted(&self, game: &Game, next: Cell) -> bool {
        self.exhausted.contains(&[game.moves(), &[next]].concat())
    }

    /// Marks the end of a game, and then each node above it that has no line left.
    fn mark_exhausted(&mut self, mut game: Game) {
        loop {
            self.exhausted.insert(game.moves().to_vec());
            if game.moves() == self.root.moves() {
                return;
            }
            game.undo();
            let branches = match self.answers.get(game.moves()) {
                Some(answers) => answers.iter().copied().collect(),
                None => game.legal_moves(),
            };
            if !branches
                .into_iter()
                .all(|cell| self.is_exhausted(&game, cell))
            {
                return;
            }
        }
    }

    /// The earliest, if there are several.
    fn inconsistency(&self) -> Option<Inconsistency> {
        let varied = self.answers.iter().filter(|(_, answers)| answers.len() > 1);
        let (after, answers) = varied.min_by_key(|&(after, _)| (after.len(), after))?;
        Some(Inconsistency {
            after: after.clone(),
            answers: answers.iter().copied().collect(),
        })
    }
}
