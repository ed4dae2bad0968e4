//! A match between two programs. They play each opening twice, once from each side, so that no opening
//! favours either.

use std::ops::RangeInclusive;

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Mark, Variant, analyze};

use super::{
    BotError,
    referee::{Conditions, Contestant, FinishedGame, Mover, in_parallel},
};
use crate::matches::{BySeat, Protocol, Seat};

/// An opening is fair if the engine expects the side to move to score this much.
const FAIR_SCORES: RangeInclusive<f64> = 0.3..=0.7;
const OPENING_STEPS: u64 = 4_000;
/// A game that one side always wins has no fair opening, and is then played from the empty board.
const OPENING_TRIES: usize = 40;
/// On a large board, the most rows or columns between a mark of an opening and the centre.
const OPENING_RADIUS: usize = 4;

pub struct Arena<'a> {
    pub players: BySeat<Contestant>,
    pub variant: Variant,
    pub games: usize,
    pub jobs: usize,
    pub seed: u64,
    /// Whether CodinGame bots get openings too, by being offered only the opening's moves.
    pub dictates_openings: bool,
    pub conditions: Conditions<'a>,
}

impl Arena<'_> {
    /// Returns the games in their order, and shows each to `on_game` as it ends.
    pub fn run(
        &self,
        on_game: impl Fn(&FinishedGame) + Sync,
    ) -> Result<Vec<FinishedGame>, BotError> {
        in_parallel(self.games, self.jobs, self.conditions.cancelled, |number| {
            self.play(number).inspect(&on_game)
        })
    }

    fn play(&self, number: usize) -> Result<FinishedGame, BotError> {
        let (pair, opener) = (number / 2, Seat::BOTH[number % 2]);
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ pair as u64);
        let opening = self.opening(&mut rng.fork());
        // The seeds go with the symbols, as the opening does.
        let seeds = [rng.u64(..), rng.u64(..)];
        let mover = |seat| {
            let seed = seeds[usize::from(seat != opener)];
            let mut mover = Mover::new(&self.players[seat], seed, self.conditions.time)?;
            if let Mover::Bot(bot) = &mut mover {
                bot.obeys_move_list = self.dictates_openings;
            }
            Ok::<_, BotError>(mover)
        };
        let mut movers = BySeat([mover(Seat::First)?, mover(Seat::Second)?]);
        FinishedGame::play(opening, opener, |seat, game| {
            movers[seat].choose_move(game, self.conditions)
        })
    }

    fn opening(&self, rng: &mut Rng) -> Game {
        let empty = Game::new(self.variant, Mark::X);
        // That protocol cannot set up a position.
        let mut bots = self.players.0.iter().filter_map(Contestant::bot);
        if !self.dictates_openings && bots.any(|bot| bot.protocol == Protocol::CodinGame) {
            return empty;
        }
        let is_fair = |game: &Game| {
            let analysis = analyze(game, Budget::steps(OPENING_STEPS));
            analysis.is_some_and(|analysis| FAIR_SCORES.contains(&analysis.value.score()))
        };
        let mut candidates = (0..OPENING_TRIES).map(|_| random_opening(empty.clone(), rng));
        candidates.find(is_fair).unwrap_or_else(|| empty.clone())
    }
}

fn random_opening(mut game: Game, rng: &mut Rng) -> Game {
    let grid = game.rules();
    let length = match grid.rows() * grid.cols() {
        _ if game.variant().is_ultimate() => 4,
        ..=25 => 2,
        _ => 3,
    };
    let is_central = |cell: &Cell| {
        let distance = (cell.row.abs_diff(grid.rows() / 2)).max(cell.col.abs_diff(grid.cols() / 2));
        distance <= OPENING_RADIUS
    };
    for _ in 0..length {
        let moves: Vec<Cell> = game.legal_moves().into_iter().filter(is_central).collect();
        let _ = rng.choice(moves).map(|cell| game.play(cell));
    }
    game
}
