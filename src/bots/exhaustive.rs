//! Playing every line of 3x3 against one player, from both sides.
//!
//! Each line is a whole game with a new process, so a bot sees nothing that a real game would not show it.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::atomic::Ordering,
};

use fastrand::Rng;
use tictactoe::{Action, Cell, Game, Mark, Rules};

use super::{
    Answer, BotError, Forfeit, ListOrder,
    referee::{Conditions, Contestant, PlayerInstance, RefereedGame, Request},
};
use crate::{
    matches::{Protocol, RoundResult, Seat},
    parallel::map_in_parallel,
};

/// The player under test. We have the other seat.
const PLAYER: Seat = Seat::First;
/// The most lines against a deterministic player: when it opens, and after one opening of ours. Any
/// other player has far more, and gets only this many games.
const MOST_LINES_AS_X: usize = 8 * 6 * 4 * 2;
const MOST_LINES_AS_O: usize = 7 * 5 * 3;

/// In how many shuffled orders a loss is looked for, once a bot is known to depend on the order.
const SHUFFLES: usize = 4;

/// Every line, with the legal moves listed in one order.
pub struct ExhaustiveResult {
    pub order: ListOrder,
    pub games: Vec<RefereedGame>,
    /// Where the player gave different answers to the very same input, if it ever did.
    pub nondeterminism: Option<Inconsistency>,
    /// Where it gave another answer once its list was in another order, if it did.
    pub order_dependence: Option<Inconsistency>,
    /// What the player has answered at each of its turns.
    answers: Answers,
}

type Answers = HashMap<Vec<Cell>, BTreeSet<Cell>>;

#[derive(Clone, Debug)]
pub struct Inconsistency {
    pub after: Vec<Cell>,
    pub answers: Vec<Cell>,
}

impl Inconsistency {
    /// The earliest, if there are several.
    fn among(answers: &Answers) -> Option<Self> {
        let varied = answers.iter().filter(|(_, answers)| answers.len() > 1);
        let (after, answers) = varied.min_by_key(|&(after, _)| (after.len(), after))?;
        Some(Self {
            after: after.clone(),
            answers: answers.iter().copied().collect(),
        })
    }
}

impl ExhaustiveResult {
    /// The player's first forfeit, if it has not made one move in any game.
    fn failure_to_move(&self) -> Option<&Forfeit> {
        let forfeit = self.games.first()?.forfeit.as_ref();
        forfeit.filter(|_| self.answers.is_empty())
    }

    /// The player's loss that is best to learn from.
    pub fn shortest_loss(&self) -> Option<&RefereedGame> {
        let is_loss = |game: &&RefereedGame| game.result() == RoundResult::Won(PLAYER.other());
        (self.games.iter().filter(is_loss)).min_by_key(|loss| loss.rank_as_loss())
    }
}

pub struct ExhaustiveTest<'a> {
    pub player: &'a Contestant,
    pub jobs: usize,
    pub seed: u64,
    pub conditions: Conditions<'a>,
    /// Sees each game as it ends.
    pub on_game: &'a (dyn Fn(&RefereedGame) + Sync),
}

impl ExhaustiveTest<'_> {
    /// The lines of the first order in which the player loses, or else those of the reading order. If the run
    /// is cancelled, the result has the games so far. For a bot that never moves, the error is its forfeit.
    ///
    /// A bot that takes the first or the last of equal moves answers differently when its list is reversed.
    pub fn run(&self) -> Result<ExhaustiveResult, BotError> {
        let mut result = self.play_every_line(ListOrder::Reading)?;
        if let Some(forfeit) = result.failure_to_move() {
            return Err(forfeit.clone().into());
        }
        let is_proof = result.shortest_loss().is_none() && result.nondeterminism.is_none();
        if !is_proof || !self.player.speaks(Protocol::CodinGame) {
            return Ok(result);
        }
        let mut rng = Rng::with_seed(self.seed);
        let shuffles = [(); SHUFFLES].map(|()| ListOrder::Shuffled(rng.u64(..)));
        for order in [ListOrder::Reversed].into_iter().chain(shuffles) {
            let mut other = self.play_every_line(order)?;
            for (after, answers) in other.answers.drain() {
                result.answers.entry(after).or_default().extend(answers);
            }
            result.nondeterminism.clone_from(&other.nondeterminism);
            if result.nondeterminism.is_none() {
                result.order_dependence = Inconsistency::among(&result.answers);
            }
            if other.shortest_loss().is_some() {
                other.order_dependence = result.order_dependence;
                return Ok(other);
            }
            if result.order_dependence.is_none() || result.nondeterminism.is_some() {
                break;
            }
        }
        Ok(result)
    }

    fn play_every_line(&self, order: ListOrder) -> Result<ExhaustiveResult, BotError> {
        // The player opens in the first tree, and each of our openings has one of its own.
        let openings = [None].into_iter().chain(Rules::CLASSIC.cells().map(Some));
        let openings = Vec::from_iter((0..).zip(openings));
        let trees = map_in_parallel(&openings, self.jobs, |&(number, opening)| {
            self.play_tree(GameTree::new(opening), order, self.seed ^ number)
        });
        let (mut games, mut answers) = (Vec::new(), Answers::new());
        for tree in trees {
            let tree = tree?;
            games.extend(tree.games);
            answers.extend(tree.answers);
        }
        Ok(ExhaustiveResult {
            order,
            games,
            nondeterminism: Inconsistency::among(&answers),
            order_dependence: None,
            answers,
        })
    }

    fn play_tree(
        &self,
        mut tree: GameTree,
        order: ListOrder,
        seed: u64,
    ) -> Result<GameTree, BotError> {
        let (mut rng, conditions) = (Rng::with_seed(seed), self.conditions);
        while !tree.is_done() && !conditions.cancelled.load(Ordering::Relaxed) {
            let player = PlayerInstance::new(self.player, rng.u64(..), order, conditions.time);
            match tree.play_new_line(player, conditions) {
                Ok(game) => (self.on_game)(game),
                Err(BotError::Cancelled) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(tree)
    }
}

/// The games from one start. A node is the list of moves that leads to it.
struct GameTree {
    root: Game,
    games: Vec<RefereedGame>,
    answers: Answers,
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
        mut player: PlayerInstance,
        conditions: Conditions,
    ) -> Result<&RefereedGame, BotError> {
        let finished = RefereedGame::play(
            &self.root.clone(),
            self.opener(),
            false,
            |seat, game, request| {
                if seat != PLAYER {
                    return Ok(vec![Answer::new(
                        Action::Place(self.next_move(game, request)),
                        None,
                    )]);
                }
                let answers = player.answer(game, request, conditions)?;
                if let Action::Place(cell) = answers[0].action {
                    self.answers
                        .entry(game.moves().to_vec())
                        .or_default()
                        .insert(cell);
                }
                Ok(answers)
            },
        );
        let finished = finished.map_err(|(_, error)| error)?;
        self.mark_exhausted(finished.game.clone());
        self.games.push(finished);
        Ok(&self.games[self.games.len() - 1])
    }

    /// Ours. A player that varies can lead back to where every line has been played, and then any will do.
    fn next_move(&self, game: &Game, request: Request) -> Cell {
        if let Request::Follow(cell) = request {
            return cell;
        }
        let moves = game.legal_moves();
        let untried = moves.iter().find(|&&cell| !self.is_exhausted(game, cell));
        *untried.unwrap_or(&moves[0])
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
}
