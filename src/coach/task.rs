//! What the coach asks the engine to search.

use tictactoe::Game;

/// The coach makes a quick search first, so that there is soon something to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Quick,
    Full,
    /// For the few positions on which the review's advice rests.
    Deep,
}

/// What a review asks about each of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    BestMove(Effort),
    /// The best move again, in one side's positions, with the proof of a win kept from each to the next.
    Wins,
    /// The value of every move.
    Alternatives,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewTask {
    /// The game at the end of the round.
    pub game: Game,
    /// In the order of searching. Each is named by the number of moves on the board.
    pub positions: Vec<usize>,
    pub pass: Pass,
}
