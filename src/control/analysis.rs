//! The analysis of a round: what the engine has found out about each position. [`super::mistakes`]
//! draws the conclusions.
//!
//! A position is named by the number of moves on the board, so move `n` leads from position `n - 1`
//! to position `n`.

use tictactoe::{AnyGame, Cell, Mark, Outcome, RatedMove, Study, Worth};

use super::{EngineTask, engine::Effort, reasons::Comparison};
use crate::matches::{Round, RoundResult};

/// What best play leads to from one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Win(Mark),
    Draw,
    /// X's expected score in percent. Nothing is proved.
    Estimate(u16),
    /// The engine has not come to it yet.
    Pending,
}

impl Evaluation {
    fn of(worth: Worth, side_to_move: Mark) -> Self {
        match (worth, worth.chance()) {
            (_, Some(chance)) if side_to_move == Mark::X => Self::Estimate(chance.percent()),
            (_, Some(chance)) => Self::Estimate(100 - chance.percent()),
            (Worth::WinsIn(_), _) => Self::Win(side_to_move),
            (Worth::LosesIn(_), _) => Self::Win(side_to_move.other()),
            _ => Self::Draw,
        }
    }

    /// The score that `mark` can expect, in percent.
    pub fn percent_for(self, mark: Mark) -> Option<u16> {
        match self {
            Self::Win(winner) => Some(if winner == mark { 100 } else { 0 }),
            Self::Draw => Some(50),
            Self::Estimate(percent) if mark == Mark::X => Some(percent),
            Self::Estimate(percent) => Some(100 - percent),
            Self::Pending => None,
        }
    }

    pub fn is_proved(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw)
    }
}

#[derive(Clone, Debug)]
pub struct RoundAnalysis {
    round: Round,
    /// One for each position in which a move could be made.
    studies: Vec<Option<(Effort, Study)>>,
    /// One for each position. They are derived from the studies.
    evaluations: Vec<Evaluation>,
    /// One for each move, if the coach prefers another. They are derived too, and kept because every
    /// frame needs them all.
    comparisons: Vec<Option<Comparison>>,
    /// One for each move: what the other moves were worth, once the last pass has asked.
    alternatives: Vec<Option<Vec<Worth>>>,
}

impl RoundAnalysis {
    pub(super) fn new(round: Round) -> Self {
        let length = round.moves().len();
        let is_open = round.game().outcome() == Outcome::Open;
        let mut analysis = Self {
            round,
            studies: vec![None; length + usize::from(is_open)],
            evaluations: vec![Evaluation::Pending; length + 1],
            comparisons: vec![None; length],
            alternatives: vec![None; length],
        };
        analysis.evaluate();
        analysis
    }

    /// The analysis of `round`, which departs from this one with its last move.
    pub(super) fn branch(&self, round: Round) -> Self {
        let mut branch = Self::new(round);
        if let Some(position) = branch.length().checked_sub(1) {
            branch.studies[position] = self.studies.get(position).cloned().flatten();
            branch.compare(position);
            branch.evaluate();
        }
        branch
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The number of moves in the round.
    pub fn length(&self) -> usize {
        self.round.moves().len()
    }

    pub fn game_at(&self, position: usize) -> AnyGame {
        let mut round = self.round.clone();
        round.rewind(position);
        round.game().clone()
    }

    pub fn side_to_move(&self, position: usize) -> Mark {
        self.round.game().mover_of(position)
    }

    pub fn study(&self, position: usize) -> Option<&Study> {
        self.studies.get(position)?.as_ref().map(|(_, study)| study)
    }

    /// The principal variation: the best play that the engine found from `position`.
    pub fn line(&self, position: usize) -> &[Cell] {
        self.study(position).map_or(&[], |study| &study.line)
    }

    pub fn evaluations(&self) -> &[Evaluation] {
        &self.evaluations
    }

    /// Move `number` beside the one that the coach prefers, if it prefers another.
    pub(super) fn comparison(&self, number: usize) -> Option<&Comparison> {
        self.comparisons.get(number.checked_sub(1)?)?.as_ref()
    }

    /// What the moves were worth that could have been made instead of move `number`.
    pub(super) fn alternatives(&self, number: usize) -> Option<&[Worth]> {
        self.alternatives.get(number.checked_sub(1)?)?.as_deref()
    }

    pub fn is_game_over_at(&self, position: usize) -> bool {
        position == self.studies.len()
    }

    // The engine's work.

    /// The first pass searches every position quickly, and the second searches the unproved ones in full.
    /// Each begins at the end of the round, where proofs are easiest. The last pass asks whether the
    /// best moves that were played were the only good ones.
    pub(super) fn engine_task(&self) -> Option<EngineTask> {
        if let Some((position, effort)) = self.next_to_study() {
            return Some(EngineTask::Review(self.game_at(position), effort));
        }
        let position = (0..self.length()).find(|&position| {
            self.comparisons[position].is_none() && self.alternatives[position].is_none()
        })?;
        Some(EngineTask::Alternatives(self.game_at(position)))
    }

    fn next_to_study(&self) -> Option<(usize, Effort)> {
        if let Some(position) = self.studies.iter().rposition(Option::is_none) {
            return Some((position, Effort::Quick));
        }
        let unproved = (0..self.studies.len()).rfind(|&position| !self.is_final(position))?;
        Some((unproved, Effort::Full))
    }

    /// Whether `position` needs no more searching.
    pub(super) fn is_final(&self, position: usize) -> bool {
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

    /// Returns whether that ends a pass.
    pub(super) fn record(&mut self, game: &AnyGame, effort: Effort, study: &Study) -> bool {
        let position = game.moves().len();
        if let Some(slot) = self.studies.get_mut(position) {
            *slot = Some((effort, study.clone()));
        }
        // The study gives the better move here, and the reply to the move before.
        self.compare(position);
        self.compare(position.saturating_sub(1));
        self.evaluate();
        self.next_to_study().is_none_or(|(_, next)| next != effort)
    }

    pub(super) fn record_alternatives(&mut self, game: &AnyGame, moves: &[RatedMove]) {
        let position = game.moves().len();
        if let Some(&played) = self.round.moves().get(position) {
            let others = moves.iter().filter(|rated| rated.cell != played);
            self.alternatives[position] = Some(others.map(|rated| rated.worth).collect());
        }
    }

    /// Compares the move that was played in `position` with the engine's.
    fn compare(&mut self, position: usize) {
        let best_in = |position| Some(self.study(position)?.analysis.best);
        if let (Some(&played), Some(best)) = (self.round.moves().get(position), best_in(position)) {
            let (game, reply) = (self.game_at(position), best_in(position + 1));
            self.comparisons[position] = Comparison::new(&game, played, best, reply);
        }
    }

    /// From the end backwards, since later positions are known better.
    fn evaluate(&mut self) {
        let mut later = match (self.round.game().outcome(), self.round.result()) {
            (Outcome::Win(win), _) => Evaluation::Win(*win.symbol()),
            (_, Some(RoundResult::Drawn)) => Evaluation::Draw,
            _ => Evaluation::Pending,
        };
        for position in (0..=self.length()).rev() {
            later = match self.study(position) {
                Some(study) => self.with_hindsight(position, study, later),
                None if position == self.length() => later,
                None => Evaluation::Pending,
            };
            self.evaluations[position] = later;
        }
    }

    /// A position is worth at least what the move that was played led to, and exactly that if the move was
    /// the engine's own choice. But only a win can be proved that way.
    fn with_hindsight(&self, position: usize, study: &Study, later: Evaluation) -> Evaluation {
        let side = self.side_to_move(position);
        let own = Evaluation::of(study.analysis.worth, side);
        let was_best = self.round.moves().get(position) == Some(&study.analysis.best);
        match later.percent_for(Mark::X) {
            _ if own.is_proved() => own,
            _ if later == Evaluation::Win(side) => later,
            Some(percent) if was_best || later.percent_for(side) > own.percent_for(side) => {
                Evaluation::Estimate(percent.clamp(1, 99))
            }
            _ => own,
        }
    }
}
