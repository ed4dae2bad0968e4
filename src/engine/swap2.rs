//! How the computer plays Swap2. It proposes positions that it finds even, and takes the better side of others.

use fastrand::Rng;

use super::{budget::TimeManager, k_in_a_row::KInARowEngine, tables::Tables, tactics};
use crate::{Action, Budget, Cell, Game, Level, Swap2, Swap2Choice, Swap2Step};

/// Successive halving: how many last marks each round rates, and the share of the budget that is used by its end.
const ROUNDS: [(usize, f64); 3] = [(48, 0.25), (8, 0.55), (3, 1.0)];
/// The other marks lie at most this far from the centre.
const RADIUS: usize = 4;

impl Swap2 {
    /// All that the computer does until it is the opponent's turn, or the opening is over. It is empty once the
    /// opening is. The easy level places and chooses at random.
    ///
    /// ```
    /// use tictactoe::{Budget, Game, Level, Mark, Rules, Swap2};
    ///
    /// let game = Game::new(Rules::GOMOKU.exact(), Mark::X);
    /// let proposal = Swap2::default().play(&game, Level::Expert, 1, Budget::steps(50_000));
    /// assert_eq!(proposal.len(), 3);
    /// ```
    pub fn play(self, game: &Game, level: Level, seed: u64, budget: Budget<'_>) -> Vec<Action> {
        let mut judge = OpeningJudge {
            rng: Rng::with_seed(seed),
            manager: TimeManager::new(budget),
            tables: Tables::default(),
            effort: match level {
                Level::Easy => None,
                Level::Medium => Some(0.01),
                Level::Hard => Some(0.1),
                Level::Expert => Some(1.0),
            },
        };
        match self.step(game.moves().len()) {
            _ if game.is_over() || !game.variant().is_resizable() => Vec::new(),
            Swap2Step::Propose | Swap2Step::PlaceTwo => {
                let marks = judge.even_marks(game.clone(), self.marks());
                marks.into_iter().map(Action::Place).collect()
            }
            Swap2Step::Choose | Swap2Step::ChooseSide if judge.score(game, 1.0) < 0.5 => {
                vec![Action::Choose(Swap2Choice::Swap)]
            }
            Swap2Step::Choose | Swap2Step::ChooseSide => vec![Action::Choose(Swap2Choice::Stay)],
            Swap2Step::Play => Vec::new(),
        }
    }
}

struct OpeningJudge<'b> {
    rng: Rng,
    manager: TimeManager<'b>,
    tables: Tables,
    /// The share of the budget that the level uses. With `None` it guesses.
    effort: Option<f64>,
}

impl OpeningJudge<'_> {
    /// The marks that bring `game` to `total`. All but the last are random, so that the openings vary. The last
    /// is the one that leaves the sides most nearly even.
    fn even_marks(&mut self, mut game: Game, total: usize) -> Vec<Cell> {
        let start = game.moves().len();
        let centre = Cell::new(game.rules().rows() / 2, game.rules().cols() / 2);
        while game.moves().len() + 1 < total && !game.is_over() {
            let mut cells = game.legal_moves();
            cells.sort_by_key(|cell| cell.chebyshev_distance(centre));
            cells.truncate((2 * RADIUS + 1).pow(2));
            let _ = game.play(tactics::pick(&cells, &mut self.rng));
        }
        let last = self.most_even_move(&game);
        game.moves()[start..].iter().copied().chain(last).collect()
    }

    fn most_even_move(&mut self, game: &Game) -> Option<Cell> {
        let mut cells = game.legal_moves();
        self.rng.shuffle(&mut cells);
        let mut used = 0.0;
        for (count, share) in ROUNDS {
            cells.truncate(count);
            let share_each = (share - used) / cells.len() as f64;
            let mut rate = |cell: Cell| {
                let mut next = game.clone();
                let _ = next.play(cell);
                used += share_each;
                ((self.score(&next, used) - 0.5).abs(), cell)
            };
            let mut rated = Vec::from_iter(cells.into_iter().map(&mut rate));
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            cells = rated.into_iter().map(|(_, cell)| cell).collect();
        }
        cells.first().copied()
    }

    /// For the side to move, by a search that ends once `share` of the level's budget is used.
    fn score(&mut self, game: &Game, share: f64) -> f64 {
        let Some(effort) = self.effort else {
            return self.rng.f64();
        };
        if game.is_over() {
            return 0.0;
        }
        self.manager.limit_to_share(share * effort);
        let mut engine = KInARowEngine::analyzing(game, &mut self.tables, &self.manager);
        (engine.best_move(&mut self.manager)).map_or(0.5, |best| best.value.score())
    }
}
