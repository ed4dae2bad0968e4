//! An engine with a network and parameters of its own, and the games between two of them.

use std::hash::{Hash, Hasher};

use fastrand::Rng;

use super::TunedEngine;
use crate::{
    Budget, Cell, Game, Mark, RatedMove, Variant,
    engine::{budget::TimeManager, network, search_table::SearchTable},
};

/// A game that has lasted this long is nearly always drawn, and would take as long again to finish.
pub const MAX_MOVES: usize = 120;
/// The table has room for the positions of so many moves.
const MOVES_IN_TABLE: u64 = 16;
/// An opening is fair if the side to move expects a score that is this near a half.
const FAIR_MARGIN: f64 = 0.2;

pub struct TunedPlayer<'n, E: TunedEngine> {
    pub network: &'n E::Network,
    pub parameters: E::Parameters,
}

impl<E: TunedEngine> Clone for TunedPlayer<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: TunedEngine> Copy for TunedPlayer<'_, E> {}

impl<E: TunedEngine> Hash for TunedPlayer<'_, E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.files().hash(state);
    }
}

impl<E: TunedEngine> TunedPlayer<'_, E> {
    pub fn shipped() -> Self {
        Self {
            network: E::shipped_network(),
            parameters: E::SHIPPED_PARAMETERS,
        }
    }

    /// The extension and the contents of each of its files. The parameters are a Rust expression, which the
    /// engine includes.
    pub fn files(self) -> [(&'static str, Vec<u8>); 2] {
        [
            ("weights", network::to_file(self.network.clone())),
            (
                "parameters",
                format!("{:#?}\n", self.parameters).into_bytes(),
            ),
        ]
    }

    /// A search of `steps` for each position of one game, which keeps its table between them.
    pub fn searcher(self, steps: u64, mut rng: Rng) -> impl FnMut(&Game) -> Option<RatedMove> {
        let mut table = SearchTable::new(MOVES_IN_TABLE * steps);
        move |game| {
            let manager = &mut TimeManager::new(Budget::steps(steps));
            let goes_on = !game.is_over() && game.moves().len() < MAX_MOVES;
            goes_on.then(|| E::best_move(self, game, &mut table, manager, &mut rng))?
        }
    }

    /// Its score against `opponent` in one fair opening, played from both sides: from 0 to 1.
    pub fn play_pair(self, opponent: Self, steps: u64, rng: &mut Rng) -> f64 {
        let variant = E::match_variant(rng);
        let opening = loop {
            let opening = random_opening(variant, rng);
            let best = opponent.searcher(steps, rng.fork())(&opening);
            if best.is_some_and(|best| (best.value.score() - 0.5).abs() <= FAIR_MARGIN) {
                break opening;
            }
        };
        let as_first = self.play(opponent, opening.clone(), steps, rng);
        let as_second = 1.0 - opponent.play(self, opening, steps, rng);
        as_first.midpoint(as_second)
    }

    /// Its score if it moves first in `game`. A proof ends the game.
    fn play(self, opponent: Self, mut game: Game, steps: u64, rng: &mut Rng) -> f64 {
        let own_mark = game.turn();
        let mut searchers = [self, opponent].map(|player| player.searcher(steps, rng.fork()));
        while let Some(best) = searchers[usize::from(game.turn() != own_mark)](&game) {
            if best.value.is_proved() {
                let score = best.value.score();
                return if game.turn() == own_mark {
                    score
                } else {
                    1.0 - score
                };
            }
            play(&mut game, best.cell);
        }
        0.5
    }
}

/// A few random moves. On a large board they are near one another, though not always in the middle.
pub fn random_opening(variant: Variant, rng: &mut Rng) -> Game {
    let (mut game, grid) = (Game::new(variant, Mark::X), variant.rules());
    let mut near_middle = |side: usize| {
        let margin = (side / 2).min(4);
        rng.usize(margin..side - margin.min(side - margin - 1))
    };
    let focus = Cell::new(near_middle(grid.rows()), near_middle(grid.cols()));
    let (radius, length) = if variant.is_ultimate() {
        (grid.rows(), rng.usize(2..=8))
    } else {
        (rng.usize(2..=5), rng.usize(2..=6))
    };
    let is_near = |cell: &Cell| cell.chebyshev_distance(focus) <= radius;
    for _ in 0..length {
        let cells: Vec<Cell> = game.legal_moves().into_iter().filter(is_near).collect();
        play(&mut game, cells[rng.usize(..cells.len())]);
    }
    game
}

pub fn play(game: &mut Game, cell: Cell) {
    game.play(cell).expect("the engine's moves are legal");
}
