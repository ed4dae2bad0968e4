//! The passes in which the engine goes through a round: what it is to search next, and what it has found.

use std::iter;

use tictactoe::{Analysis, RatedMove};

use crate::coach::{Effort, Pass, ReviewTask, RoundAnalysis};

/// The most positions of one review that get a deep search.
const MAX_CHECKS: usize = 12;

impl RoundAnalysis {
    /// The first pass searches every position quickly, from the end of the round, which is on show.
    /// The second searches the unproved ones in full, and the third checks the mistakes with a deep search.
    /// Then the wins of a side whose distance fails to fall are searched again. The last pass asks whether the best moves that were played were the only good ones.
    pub fn next_task(&self) -> Option<ReviewTask> {
        let all = 0..self.analyses.len();
        if let Some(effort) = self.pending_effort() {
            let pass = Pass::BestMove(effort);
            return match effort {
                Effort::Quick => self.task_for(pass, all.rev().filter(|&it| self.at(it).is_none())),
                // A proof often ends a late position's search early. With those last, the cores finish together.
                Effort::Full => self.task_for(pass, all.filter(|&it| !self.is_final(it))),
                Effort::Deep => self.task_for(pass, self.pending_checks()),
            };
        }
        if let Some(first) = self.first_win_to_search_again() {
            return self.task_for(Pass::Wins, (first..self.analyses.len()).step_by(2));
        }
        let positions = (0..self.length())
            .filter(|&position| self.was_best[position] && self.alternatives[position].is_none());
        self.task_for(Pass::Alternatives, positions)
    }

    /// `None` if there are no `positions`.
    pub fn task_for(
        &self,
        pass: Pass,
        positions: impl Iterator<Item = usize>,
    ) -> Option<ReviewTask> {
        let task = ReviewTask {
            game: self.round.game().clone(),
            positions: positions.collect(),
            pass,
        };
        (!task.positions.is_empty()).then_some(task)
    }

    fn pending_effort(&self) -> Option<Effort> {
        if !self.is_first_pass_done() {
            return Some(Effort::Quick);
        }
        let is_done = (0..self.analyses.len()).all(|position| self.is_final(position));
        if is_done {
            self.pending_checks().next().map(|_| Effort::Deep)
        } else {
            Some(Effort::Full)
        }
    }

    fn pending_checks(&self) -> impl Iterator<Item = usize> {
        self.checks
            .iter()
            .copied()
            .filter(|&position| self.needs_check(position))
    }

    fn needs_check(&self, position: usize) -> bool {
        let is_deep = matches!(self.analyses.get(position), Some(Some((Effort::Deep, _))));
        !is_deep && !self.is_game_over_at(position) && !self.evaluations[position].is_proved()
    }

    /// Whether the positions before and after move `number` have had a deep search, or may yet get one.
    pub(in crate::coach) fn is_or_can_be_checked(&self, number: usize) -> bool {
        let is_covered = |position| !self.needs_check(position) || self.checks.contains(&position);
        self.checks.len() + 2 <= MAX_CHECKS || is_covered(number - 1) && is_covered(number)
    }

    /// A check may show that a move was no mistake, and so put the blame on another, which is checked next.
    fn choose_checks(&mut self) {
        for position in self.flagged.iter().flat_map(|&number| [number - 1, number]) {
            if self.needs_check(position)
                && !self.checks.contains(&position)
                && self.checks.len() < MAX_CHECKS
            {
                self.checks.push(position);
            }
        }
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
        let inconsistent = (0..self.analyses.len().saturating_sub(2)).find(fails_to_fall)?;
        let mut own_positions = (inconsistent % 2..=inconsistent).step_by(2);
        own_positions.find(|&position| self.wins_in(position).is_some())
    }

    /// Whether `position` needs no more searching.
    pub fn is_final(&self, position: usize) -> bool {
        match self.analyses.get(position) {
            Some(Some((Effort::Quick, analysis))) => analysis.value.is_proved(),
            Some(Some((Effort::Full | Effort::Deep, _))) | None => true,
            Some(None) => false,
        }
    }

    /// Whether every position has been searched, and the mistakes have been checked.
    pub fn is_checked(&self) -> bool {
        self.pending_effort().is_none()
    }

    pub fn is_first_pass_done(&self) -> bool {
        self.analyses.iter().all(Option::is_some)
    }

    /// How many positions need no more searching, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let all = self.analyses.len();
        (
            (0..all).filter(|&position| self.is_final(position)).count(),
            all,
        )
    }

    /// Takes in the engine's answer to `task`, and returns whether that ends a pass.
    pub fn record(&mut self, task: &ReviewTask, analyses: &[Analysis]) -> bool {
        let answers = iter::zip(task.positions.iter().copied(), analyses);
        let effort = match task.pass {
            Pass::BestMove(effort) => effort,
            Pass::Wins => {
                self.sides_searched_again
                    .extend(task.positions.first().map(|&it| self.side_to_move(it)));
                for (position, analysis) in answers.filter(|(_, it)| it.value.is_win()) {
                    self.analyses[position] = Some((Effort::Full, analysis.clone()));
                }
                self.evaluate();
                return true;
            }
            Pass::Alternatives => {
                for (position, analysis) in answers {
                    self.record_alternatives(position, &analysis.moves);
                }
                return false;
            }
        };
        for (position, analysis) in answers {
            if let Some(slot) = self.analyses.get_mut(position) {
                *slot = Some((effort, analysis.clone()));
            }
        }
        self.evaluate();
        if self.pending_effort().is_none() {
            self.choose_checks();
            self.evaluate();
        }
        self.pending_effort() != Some(effort)
    }

    fn record_alternatives(&mut self, position: usize, moves: &[RatedMove]) {
        if let Some(&played) = self.round.moves().get(position) {
            let others = moves.iter().filter(|rated| rated.cell != played);
            self.alternatives[position] = Some(others.map(|rated| rated.value).collect());
        }
    }
}
