//! The coach: what there is to say about a move or a round. It gives facts, which `wording::coach` puts into words.
//!
//! | Question | Answered by |
//! |---|---|
//! | What does this move do? | [`reasons`], from the rules' themes |
//! | What does this line achieve? | a [`Plan`] |
//! | Why is this move worse than that one? | a [`Comparison`] |
//! | What is each free cell worth? | a [`ValueOverlay`] |
//! | How did the round stand after each move? | a [`RoundAnalysis`] |
//! | Which moves were mistakes? | [`mistakes`] |
//! | Is the second try better? | a [`Practice`] |
//!
//! Nothing here searches. Each type says which search it wants next, and its controller brings back the result.

mod analysis;
mod fault;
mod mistakes;
mod overlay;
mod plan;
mod practice;
pub mod reasons;
mod task;

pub use analysis::{Evaluation, RoundAnalysis};
pub use fault::{Comparison, Fault, habit_of_flaw};
pub use mistakes::{Mistake, MistakeKind, MoveSign, PlayerSummary};
pub use overlay::{TOP_MOVES, ValueOverlay, moves_on_board, shown_moves};
pub use plan::{Aim, Plan, Triple, Variation};
pub use practice::{Practice, RetriedMove, RetryResult};
pub use task::{Effort, Pass, ReviewTask};
use tictactoe::{Cell, Game};

/// `game` after as much of `line` as can be played.
pub fn after_line(game: &Game, line: &[Cell]) -> Game {
    let mut game = game.clone();
    let _ = line.iter().try_for_each(|&cell| game.play(cell));
    game
}

/// `game` with only its first `moves`.
pub fn rewound(game: &Game, moves: usize) -> Game {
    let mut game = game.clone();
    game.rewind(moves);
    game
}
