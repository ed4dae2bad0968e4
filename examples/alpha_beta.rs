//! A game-tree search, built up one idea at a time: negamax, alpha-beta pruning, a transposition table, move
//! ordering and iterative deepening. It prints how many positions each idea saves. The real engine has the
//! same parts under the same names, and docs/internals/engine.md goes on from here.
//!
//! Run it with `cargo run --release --example alpha_beta`.

use std::collections::HashMap;

use tictactoe::{Cell, Game, Mark, Outcome, Rules};

/// The score of a win. A loss is `-WIN`, and a draw 0.
const WIN: i32 = 1;

/// Each stage has all the ideas of those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Stage {
    Negamax,
    AlphaBeta,
    Table,
    MoveOrdering,
    IterativeDeepening,
}

/// What the search of one position has found.
#[derive(Clone, Copy)]
struct TableEntry {
    depth: usize,
    score: i32,
    bound: Bound,
    best_move: Option<Cell>,
}

/// How a score relates to the true one. After a cutoff it is only known to be on one side of the window.
#[derive(Clone, Copy)]
enum Bound {
    Exact,
    Lower,
    Upper,
}

/// A position without the order of its moves. The real engine uses a Zobrist hash of this.
type Key = Vec<Option<Mark>>;

struct Searcher {
    stage: Stage,
    /// The transposition table. Different orders of moves reach the same position, which is searched only once.
    table: HashMap<Key, TableEntry>,
    /// How many positions have been visited.
    nodes: u64,
}

impl Searcher {
    /// The score of `game` for the side to move, with the best move.
    fn solve(&mut self, game: &mut Game) -> TableEntry {
        let to_the_end = game.free_cells().count();
        if self.stage >= Stage::IterativeDeepening {
            // Shallow passes are cheap. They find a quick win early, and leave a good move in the table for
            // the next pass to try first. A real engine also stops between them when its time is up.
            for depth in 1..to_the_end {
                let result = self.negamax(game, depth, -WIN, WIN);
                if result.score.abs() == WIN {
                    return result;
                }
            }
        }
        self.negamax(game, to_the_end, -WIN, WIN)
    }

    /// Looks `depth` moves ahead.
    ///
    /// The side to move can already get `alpha` by other moves, and the opponent can already hold it to
    /// `beta`. A score outside that window is only a bound, because neither side would come here.
    fn negamax(&mut self, game: &mut Game, depth: usize, alpha: i32, beta: i32) -> TableEntry {
        self.nodes += 1;
        let mut best = TableEntry {
            depth,
            score: i32::MIN,
            bound: Bound::Exact,
            best_move: None,
        };

        // Step 1. At the end of the game, or at the horizon, evaluate.
        if depth == 0 || game.is_over() {
            return TableEntry {
                score: evaluate(game),
                ..best
            };
        }

        // Step 2. Transposition table cutoff.
        let key: Key = game
            .rules()
            .cells()
            .map(|cell| game.mark_at(cell))
            .collect();
        let known = self.table.get(&key).copied();
        if let Some(entry) = known.filter(|entry| entry.allows_cutoff(depth, alpha, beta)) {
            return entry;
        }

        // Step 3. Move ordering. The sooner the best move is searched, the more can be cut off.
        let mut moves = game.legal_moves();
        if self.stage >= Stage::MoveOrdering {
            let table_move = known.and_then(|entry| entry.best_move);
            moves.sort_by_key(|&cell| {
                (
                    Some(cell) != table_move,
                    distance_from_centre(cell, game.rules()),
                )
            });
        }

        // Step 4. Search the moves.
        for cell in moves {
            game.play(cell).expect("the move is legal");
            // What is good for the opponent is bad for us, so the score and the window are negated.
            let score = -self
                .negamax(game, depth - 1, -beta, -alpha.max(best.score))
                .score;
            game.undo();
            if score > best.score {
                (best.score, best.best_move) = (score, Some(cell));
            }
            // A cutoff: the opponent will avoid this position, so its other moves do not matter.
            if self.stage >= Stage::AlphaBeta && score >= beta {
                break;
            }
        }

        // Step 5. Store the result in the transposition table.
        if best.score <= alpha {
            best.bound = Bound::Upper;
        } else if best.score >= beta {
            best.bound = Bound::Lower;
        }
        if self.stage >= Stage::Table {
            self.table.insert(key, best);
        }
        best
    }
}

impl TableEntry {
    /// Whether it can stand in for a search to `depth` with this window.
    fn allows_cutoff(self, depth: usize, alpha: i32, beta: i32) -> bool {
        let answers_the_window = match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        };
        self.depth >= depth && answers_the_window
    }
}

/// The score for the side to move, without any search. A real engine would estimate an open game.
fn evaluate(game: &Game) -> i32 {
    match game.outcome() {
        Outcome::Win(win) if *win.symbol() == game.turn() => WIN,
        Outcome::Win(_) => -WIN,
        Outcome::Draw | Outcome::Open => 0,
    }
}

/// In half cells. More lines pass through the centre, so a move there is more often the best.
fn distance_from_centre(cell: Cell, rules: Rules) -> usize {
    (2 * cell.row + 1).abs_diff(rules.rows()) + (2 * cell.col + 1).abs_diff(rules.cols())
}

/// The opener's score on the empty board, and the number of nodes that `stage` needs for it.
fn solve(rules: Rules, stage: Stage) -> (i32, u64) {
    let mut searcher = Searcher {
        stage,
        table: HashMap::new(),
        nodes: 0,
    };
    let result = searcher.solve(&mut Game::new(rules, Mark::X));
    (result.score, searcher.nodes)
}

const STAGES: [Stage; 5] = [
    Stage::Negamax,
    Stage::AlphaBeta,
    Stage::Table,
    Stage::MoveOrdering,
    Stage::IterativeDeepening,
];

fn four_by_four() -> Rules {
    Rules::new(4, 4, 3).expect("three in a row fit")
}

fn main() {
    // Plain negamax would not finish on 4x4.
    for (rules, stages) in [
        (Rules::CLASSIC, &STAGES[..]),
        (four_by_four(), &STAGES[1..]),
    ] {
        println!("{}x{}, three in a row", rules.rows(), rules.cols());
        for &stage in stages {
            let (score, nodes) = solve(rules, stage);
            let result = if score == WIN { "X wins" } else { "a draw" };
            println!("  {:<20}{result}, {nodes:>7} nodes", format!("{stage:?}"));
        }
    }
}

#[test]
fn every_stage_finds_the_same_value_and_each_idea_saves_nodes() {
    /// The known size of tic-tac-toe's game tree.
    const WHOLE_TREE: u64 = 549_946;
    let classic = STAGES.map(|stage| solve(Rules::CLASSIC, stage));
    assert_eq!(classic.map(|(score, _)| score), [0; 5]);
    assert_eq!(classic[0].1, WHOLE_TREE);
    assert!(classic[..4].is_sorted_by(|a, b| b.1 < a.1), "{classic:?}");

    // Deepening pays where the game is decided long before the board is full.
    let [in_one_pass, deepening] = [STAGES[3], STAGES[4]].map(|stage| solve(four_by_four(), stage));
    assert_eq!([in_one_pass.0, deepening.0], [WIN; 2]);
    assert!(deepening.1 < in_one_pass.1, "{deepening:?} {in_one_pass:?}");
}
