//! The rules of tic-tac-toe, gomoku and every other game of k in a row.
//!
//! A [`Game`] is legal by construction: it is its [`Rules`], who opened, and a list of moves.
//!
//! ```
//! use tictactoe::{Cell, Game, LineKind, Mark, Outcome, Rules};
//!
//! // X O .
//! // . X O
//! // . . X
//! let mut game = Game::new(Rules::CLASSIC, Mark::X);
//! for (row, col) in [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)] {
//!     game.play(Cell::new(row, col))?;
//! }
//! let Outcome::Win(win) = game.outcome() else { panic!("X has a diagonal") };
//! assert_eq!(*win.symbol(), Mark::X);
//! assert_eq!(win.lines()[0].kind(), LineKind::DiagonalUpLeft);
//! # Ok::<(), tictactoe::MoveError>(())
//! ```
//!
//! [`find_winner`] finds the winner of any other grid: your own tokens, any counts, any rectangle.
//! [`analyze`] finds the best move and proves its value, and [`choose_move`] plays at a [`Level`].
//! An [`Engine`] plays move after move, and keeps its tables between them.
//! A [`Skill`] is a finer level, which follows a player's results.
//! [`Game::study`] adds the expected line, and the [`Worth`] of every move.
//! [`AnyGame::themes`] says what a move does, such as making a fork.
//! A [`Puzzle`] is made from a seed, and an [`AnyPuzzle`] can also be a defence, or a position of any game.
//! A [`Variant`] starts Ultimate, Vanishing or Misère, as an [`AnyGame`].
//! Every game is [`Playable`], and `examples/alpha_beta.rs` is a search that works on any of them.
//!
//! # A whole bot
//!
//! ```
#![doc = include_str!("../examples/bot.rs")]
//! ```

mod engine;
#[cfg(feature = "tuner")]
mod parallel;
mod rules;

#[cfg(feature = "tuner")]
#[doc(hidden)]
pub use engine::Tuner;
pub use engine::{
    Analysis, AnyPuzzle, BestPlay, Budget, Chance, Engine, Level, MoveTheme, ParseLevelError,
    Puzzle, PuzzleKind, RatedMove, Reason, Scope, Shape, Skill, Study, Tactic, Value, Worth,
    analyze, choose_move,
};
pub use rules::{
    AnyGame, Cell, FieldError, Foul, Game, Guide, IllegalMove, Line, LineKind, Mark, MoveError,
    Outcome, ParseCellError, ParseVariantError, Playable, Rules, RulesError, SmallBoard, Variant,
    Win, find_winner,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
