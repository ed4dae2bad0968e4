//! The controllers: what can be done in a match, a review, a puzzle and a lobby.
//!
//! A controller takes a command or a worker's result, and returns what happened as typed events. It
//! has no terminal, key, clock or file. It reads the time from a [`Context`] and leaves its requests
//! in that context's outbox, so whole matches run in unit tests.

mod adaptive;
mod context;
mod engine;
mod events;
mod lobby;
mod match_controller;
mod match_list;
mod puzzle;
mod review;
mod session;
#[cfg(test)]
pub mod tests;

pub use context::{Context, Effect};
pub use engine::{EngineQuery, EngineResult, EngineTask, Engines, Seed, analyse_round};
pub use events::{InputMethod, MatchEvent, Notice};
pub use lobby::{LobbyController, LobbyEvent, LobbyStatus};
pub use match_controller::{CoachState, Hint, MatchCommand, MatchController, ReviewAccess};
pub use match_list::MatchListController;
pub use puzzle::{
    Attempt, Clue, FirstPuzzle, Origin, Phase, PuzzleCommand, PuzzleController, Refutation,
    SolveStatus, generate_puzzle,
};
pub use review::{ReviewCommand, ReviewController, ReviewEvent};
pub use session::{NetSession, SessionStatus};

use crate::matches::{HostOrJoin, Match, MatchSettings, Round};

/// What a front end begins with.
pub enum LaunchTarget {
    Home,
    NewMatch(MatchSettings),
    Resume(Box<Match>),
    /// A round given by `--moves`.
    Import(Round),
    /// The same, with its review open even if it is not over.
    Review(Round),
    Puzzles {
        first: FirstPuzzle,
        /// Those of the last saved match, for the home screen that lies behind the puzzles.
        last_settings: Option<MatchSettings>,
    },
    Lobby {
        plan: HostOrJoin,
        /// Whether a saved match that fits the plan is resumed, instead of a new one begun.
        may_resume: bool,
    },
}
