//! The passes in which the engine goes through a round: what it is to search next, and what it has found.

use std::iter;

use tictactoe::{AnyGame, RatedMove, Study};

use super::RoundAnalysis;
use crate::control::{EngineTask, engine::Effort};

/// How many positions the engine is given at once. Cores stand idle at the end of each batch, so a smaller
/// one would waste more time, and a larger one would show progress less often.
const BATCH_SIZE: usize = 16;

impl RoundAnalysis {
    /// The first pass searches every position quickly, and the second searches the unproved ones in full.
    /// Each begins at the end of the round, where proofs are easiest. Then the wins of a side whose
    /// distance fails to fall are searched again. The last pass asks whether the best moves that were played were the only good ones.
    pub(in crate::control) fn engine_task(&self) -> Option<EngineTask> {
        let game_at = |position| self.game_at(position);
        if let Some(effort) = self.current_pass() {
            let is_due = |&position: &usize| match effort {
                Effort::Quick => self.studies[position].is_none(),
                Effort::Full => !self.is_final(position),
            };
            let positions = (0..self.studies.len()).rev().filter(is_due);
            return Some(EngineTask::Review(
                positions.take(BATCH_SIZE).map(game_at).collect(),
                effort,
            ));
        }
        if let Some(first) = self.first_win_to_search_again() {
            let positions = (first..self.studies.len()).step_by(2);
            return Some(EngineTask::ReviewWins(positions.map(game_at).collect()));
        }
        let positions = (0..self.length()).filter(|&position| {
            self.comparisons[position].is_none() && self.alternatives[position].is_none()
        });
        let games: Vec<AnyGame> = positions.take(BATCH_SIZE).map(game_at).collect();
        (!games.is_empty()).then_some(EngineTask::Alternatives(games))
    }

    fn current_pass(&self) -> Option<Effort> {
        if !self.is_first_pass_done() {
            return Some(Effort::Quick);
        }
        let is_done = (0..self.studies.len()).all(|position| self.is_final(position));
        (!is_done).then_some(Effort::Full)
    }

    /// The first won position of a side whose distance to the win fails to fall after one of the engine's own moves.
    /// That can happen because each position was searched without the proof of the one before.
    fn first_win_to_search_again(&self) -> Option<usize> {
        let fails_to_fall = |&position: &usize| {
            let next_distance = self.wins_in(position + 2).unwrap_or(u32::MAX);
            self.max_distance_after(position)
                .is_some_and(|moves| next_distance > moves)
                && !self
                    .sides_searched_again
                    .contains(&self.side_to_move(position))
        };
        let inconsistent = (0..self.studies.len().saturating_sub(2)).find(fails_to_fall)?;
        let mut own_positions = (inconsistent % 2..=inconsistent).step_by(2);
        own_positions.find(|&position| self.wins_in(position).is_some())
    }

    /// Whether `position` needs no more searching.
    pub(in crate::control) fn is_final(&self, position: usize) -> bool {
        match self.studies.get(position) {
            Some(Some((Effort::Quick, study))) => study.analysis.worth.chance().is_none(),
            Some(Some((Effort::Full, _))) | None => true,
            Some(None) => false,
        }
    }

    pub fn is_first_pass_done(&self) -> bool {
        self.studies.iter().all(Option::is_some)
    }

    /// How many positions need no more searching, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let all = self.studies.len();
        (
            (0..all).filter(|&position| self.is_final(position)).count(),
            all,
        )
    }

    /// Takes in the engine's answer to `task`, and returns whether that ends a pass.
    pub(in crate::control) fn record(&mut self, task: &EngineTask, studies: &[Study]) -> bool {
        let (games, effort) = match task {
            EngineTask::Review(games, effort) => (games, *effort),
            EngineTask::ReviewWins(games) => {
                self.sides_searched_again
                    .extend(games.first().map(|game| game.turn()));
                (games, Effort::Full)
            }
            EngineTask::Alternatives(games) => {
                for (game, study) in iter::zip(games, studies) {
                    self.record_alternatives(game.moves().len(), &study.moves);
                }
                return false;
            }
            _ => return false,
        };
        for (game, study) in iter::zip(games, studies) {
            let position = game.moves().len();
            if let Some(slot) = self.studies.get_mut(position) {
                *slot = Some((effort, study.clone()));
            }
            // The study gives the better move here, and the reply to the move before.
            self.compare(position);
            self.compare(position.saturating_sub(1));
        }
        self.evaluate();
        self.current_pass() != Some(effort)
    }

    fn record_alternatives(&mut self, position: usize, moves: &[RatedMove]) {
        if let Some(&played) = self.round.moves().get(position) {
            let others = moves.iter().filter(|rated| rated.cell != played);
            self.alternatives[position] = Some(others.map(|rated| rated.worth).collect());
        }
    }
}
