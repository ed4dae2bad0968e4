//! The controllers, played by their commands and with no screen.

mod adaptive;
mod computer;
pub mod friends;
mod network_records;
mod puzzles;
mod review;
mod session;

use std::sync::atomic::AtomicBool;

use tictactoe::Level;

use super::{
    Context, EngineQuery, EngineResult, EngineTask, Engines, MatchCommand, MatchController, Seed,
};
use crate::{
    matches::{BySeat, MatchChange, MatchSettings, PlayerKind, Players, Seat, progress::Day},
    store::options::Options,
};

/// A Friday, on which the daily puzzle is a win in 3.
pub const TODAY: Day = Day(jiff::civil::date(2026, 12, 25));

const SEED: Seed = Seed {
    value: 1,
    is_deterministic: true,
};

pub fn context() -> Context {
    Context::new(Options::default(), SEED, || TODAY)
}

fn search(task: &EngineTask) -> EngineResult {
    let query = EngineQuery {
        task: task.clone(),
        seed: SEED,
    };
    query
        .run(&mut Engines::default(), &AtomicBool::new(false))
        .unwrap()
}

/// Ann has the first seat.
fn ann_against(opponent: PlayerKind) -> MatchSettings {
    let players = Players::new(
        BySeat(["Ann", "Ben"]),
        BySeat([PlayerKind::Human, opponent]),
    );
    MatchSettings {
        players: players.unwrap(),
        ..MatchSettings::default()
    }
}

/// A match controller with its context. The engine answers only when it is told to.
#[derive(Clone)]
struct MatchTester {
    controller: MatchController,
    cx: Context,
}

impl MatchTester {
    fn new(settings: MatchSettings) -> Self {
        let mut cx = context();
        Self {
            controller: MatchController::new(settings, &mut cx),
            cx,
        }
    }

    fn against(level: Level, opener: Seat) -> Self {
        Self::new(MatchSettings {
            opener,
            ..ann_against(PlayerKind::Computer(level))
        })
    }

    fn command(mut self, command: MatchCommand) -> Self {
        self.controller.apply(command, &mut self.cx);
        self
    }

    fn change(self, change: MatchChange) -> Self {
        self.command(MatchCommand::Change(change))
    }

    fn undo(self) -> Self {
        self.change(MatchChange::Undo)
    }

    fn redo(self) -> Self {
        self.change(MatchChange::Redo)
    }

    fn restart(self) -> Self {
        self.command(MatchCommand::Restart)
    }

    fn resign(self) -> Self {
        self.change(MatchChange::Resign)
    }

    /// Plays the moves of both sides, so that the result does not depend on the engine.
    fn plays(mut self, cells: &str) -> Self {
        for cell in cells.split(' ').map(|cell| cell.parse().unwrap()) {
            self = match self.controller.engine_task() {
                Some(task @ EngineTask::Move(..)) => {
                    self.engine_returns(&task, &EngineResult::from(cell))
                }
                _ => self.command(MatchCommand::Place(cell)),
            };
        }
        self
    }

    fn engine_returns(mut self, task: &EngineTask, result: &EngineResult) -> Self {
        self.controller.on_engine(task, result, &mut self.cx);
        self
    }

    fn engine_answers(mut self) -> Self {
        while let Some(task) = self.controller.engine_task() {
            self = self.engine_returns(&task, &search(&task));
        }
        self
    }

    fn moves(&self) -> usize {
        self.controller.round().moves().len()
    }

    /// The first player's wins, the second player's, and the draws.
    fn score(&self) -> [u32; 3] {
        let score = self.controller.match_().score();
        [
            score.wins[Seat::First],
            score.wins[Seat::Second],
            score.draws,
        ]
    }
}
