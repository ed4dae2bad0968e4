//! Textbook negamax with alpha-beta pruning, for any game that is [`Playable`]. It solves tic-tac-toe and
//! Misère, and shows how many positions the pruning saves. docs/engine.md starts from here.
//!
//! Run it with `cargo run --release --example alpha_beta`.

use tictactoe::{Cell, Mark, Outcome, Playable, Rules, Variant};

/// The score of a win. A loss is `-WIN`, and a draw 0.
const WIN: i32 = 1;

struct Searcher {
    /// Without pruning, this is plain negamax.
    prunes: bool,
    /// How many positions have been visited.
    nodes: u64,
}

impl Searcher {
    /// The score of `game` for the side to move, looking `depth` moves ahead, and the best move.
    ///
    /// The side to move can already get `alpha` by other moves, and the opponent can already hold it to
    /// `beta`. A score outside that window is only a bound, because neither side would come here.
    fn negamax(
        &mut self,
        game: &mut impl Playable,
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Option<Cell>) {
        self.nodes += 1;
        if depth == 0 || game.outcome() != Outcome::Open {
            return (evaluate(game), None);
        }
        let (mut best_score, mut best_move) = (i32::MIN, None);
        for cell in game.legal_moves() {
            game.play(cell).expect("the move is legal");
            // What is good for the opponent is bad for us, so the score and the window are negated.
            let (opponents_score, _) = self.negamax(game, depth - 1, -beta, -alpha);
            let score = -opponents_score;
            game.undo();

            if score > best_score {
                (best_score, best_move) = (score, Some(cell));
            }
            alpha = alpha.max(score);
            // A cutoff: the opponent will avoid this position, so its other moves do not matter.
            if self.prunes && alpha >= beta {
                break;
            }
        }
        (best_score, best_move)
    }
}

/// The score for the side to move, without any search. A real engine would estimate an open game.
fn evaluate(game: &impl Playable) -> i32 {
    match game.outcome() {
        Outcome::Win(win) if *win.symbol() == game.turn() => WIN,
        Outcome::Win(_) => -WIN,
        Outcome::Draw | Outcome::Open => 0,
    }
}

/// Searches a 3x3 game to its end. Returns its score, the best move and the number of nodes.
fn solve(variant: Variant, prunes: bool) -> (i32, Cell, u64) {
    let mut searcher = Searcher { prunes, nodes: 0 };
    let (score, best) = searcher.negamax(&mut variant.start(Mark::X), 9, -WIN, WIN);
    (score, best.expect("the game is open"), searcher.nodes)
}

fn main() {
    for variant in [Variant::Standard(Rules::CLASSIC), Variant::Misere] {
        println!("{}", variant.guide().name);
        for (method, prunes) in [("negamax", false), ("alpha-beta", true)] {
            let (score, best, nodes) = solve(variant, prunes);
            let result = match score {
                WIN => "wins",
                0 => "draws",
                _ => "loses",
            };
            println!("  {method:<10}  {best} {result}, {nodes:>6} nodes");
        }
    }
}

#[test]
fn pruning_finds_the_same_draw_in_far_fewer_nodes() {
    /// The known size of tic-tac-toe's game tree. Misère has the same tree.
    const WHOLE_TREE: u64 = 549_946;
    // Every opening draws tic-tac-toe, but only the centre draws Misère.
    for (variant, best) in [
        (Variant::Standard(Rules::CLASSIC), Cell::new(0, 0)),
        (Variant::Misere, Cell::new(1, 1)),
    ] {
        assert_eq!(solve(variant, false), (0, best, WHOLE_TREE));
        let (score, cell, nodes) = solve(variant, true);
        assert_eq!((score, cell), (0, best));
        assert!(nodes < WHOLE_TREE / 10, "{nodes}");
    }
}
