//! The rules of tic-tac-toe, gomoku, Ultimate and their relatives, and an engine that plays and proves them.
//!
//! A [`Game`] is legal by construction: it is its rules, who opened, and a list of moves.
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
//! The same type plays Ultimate, Vanishing and Misère, if [`Game::new`] is given such a [`Variant`].
//!
//! | To | Use |
//! |---|---|
//! | find the winner of a *field*: any grid, with your own tokens and any counts | [`find_winner`] |
//! | start from a position | [`Game::from_moves`], [`Game::from_grid`] |
//! | find the best move, and prove its [`Value`] | [`analyze`] |
//! | play at a [`Level`], or at a finer [`Skill`] that follows a player's results | [`choose_move`], [`Skill::choose_move`] |
//! | rate every move, or keep the tables from move to move | an [`Engine`] |
//! | learn what a move does, such as making a fork | [`Game::themes`] |
//! | play tournament gomoku | [`Rules::exact`], [`Swap2`] |
//! | make a puzzle from a seed | [`Puzzle`] |
//!
//! `examples/alpha_beta.rs` builds a search of its own on [`Game`], one idea at a time.
//!
//! With the `serde` feature, a [`Game`] is saved as `{"variant":"standard","board":[3,3,3],"opener":"X","moves":"b2 a1"}`.
//! Reading it replays the moves, so no file can bring in an illegal position.
//!
//! # A whole bot
//!
//! ```
#![doc = include_str!("../examples/bot.rs")]
//! ```

mod engine;
#[cfg(feature = "serde")]
mod forms;
#[cfg(feature = "tuner")]
mod parallel;
mod rules;
#[cfg(feature = "tuner")]
mod statistics;

#[cfg(feature = "tuner")]
#[doc(hidden)]
pub use engine::Tuner;
pub use engine::{
    Analysis, BestPlay, Budget, Chance, Engine, Level, ParseLevelError, Puzzle, PuzzleKind,
    RatedMove, Scope, Skill, Value, analyze, choose_move,
};
pub use rules::{
    Action, Cell, FieldError, Game, GridError, Guide, Line, LineKind, Mark, MoveError, MoveTheme,
    Outcome, ParseCellError, ParseChoiceError, ParseVariantError, Rules, RulesError, Shape,
    SmallBoard, Swap2, Swap2Choice, Swap2Step, Tactic, Variant, Win, find_exact_winner,
    find_winner,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
