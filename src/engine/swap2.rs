//! How the computer plays Swap2. It proposes positions that it finds even, and takes the better side of others.

use fastrand::Rng;

use super::{budget::TimeManager, k_in_a_row::KInARowEngine, tables::Tables, tactics};
use crate::{Action, Budget, Cell, Game, Level, Swap2, Swap2Choice, Swap2Step};

/// The searches that a proposal must pass, each as its share of the budget. Most fail the first, which is cheap.
const SEARCH_SHARES: [f64; 4] = [0.002, 0.01, 0.05, 0.22];
/// How far from 50% each may rate it. A still deeper search will differ a little again.
const TOLERANCE: f64 = 0.05;
/// The marks lie at most this far from the centre.
const RADIUS: usize = 3;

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
                let marks = judge.even_marks(game, self.marks());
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
    /// The marks that bring `game` to `total`, by rejection sampling: random marks are tried until some pass every
    /// search. If the budget runs out first, they are those that came nearest.
    fn even_marks(&mut self, game: &Game, total: usize) -> Vec<Cell> {
        let (mut tried, mut used) = (Vec::new(), 0.0);
        while used < 1.0 {
            let proposal = self.with_random_marks(game.clone(), total);
            let (mut passed, mut error) = (0, 0.0);
            for share in SEARCH_SHARES {
                used += share;
                if used > 1.0 {
                    break;
                }
                error = (self.score(&proposal, used) - 0.5).abs();
                if error > TOLERANCE {
                    break;
                }
                passed += 1;
            }
            // Each search that it has not passed might find it further from even.
            let doubt = TOLERANCE * (SEARCH_SHARES.len() - passed) as f64;
            tried.push((error + doubt, proposal));
            if passed == SEARCH_SHARES.len() {
                break;
            }
        }
        let best = tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or_else(Vec::new, |(_, proposal)| {
            proposal.moves()[game.moves().len()..].to_vec()
        })
    }

    fn with_random_marks(&mut self, mut game: Game, total: usize) -> Game {
        let centre = game.rules().centre();
        while game.moves().len() < total && !game.is_over() {
            let mut cells = game.legal_moves();
            cells.sort_by_key(|cell| cell.chebyshev_distance(centre));
            cells.truncate((2 * RADIUS + 1).pow(2));
            let _ = game.play(tactics::pick(&cells, &mut self.rng));
        }
        game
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
