//! The analysis of a round: the evaluation of each position, and the moves that were mistakes.
//!
//! A position is named by the number of moves on the board, so move `n` leads from position `n - 1`
//! to position `n`.

use std::cmp::Reverse;

use tictactoe::{AnyGame, Cell, Mark, Outcome, Study, Worth};

use super::{EngineTask, engine::Effort};
use crate::matches::{Round, RoundResult};

/// A move is a mistake if it lowers an estimate by this many percentage points. So is one that halves
/// it, unless it loses less than `MIN_DROP`.
const LARGE_DROP: u16 = 15;
const MIN_DROP: u16 = 5;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    ThrewAwayTheWin,
    ThrewAwayTheDraw,
    /// The evaluation before or after the move is an estimate, so the mistake is not proved.
    LargeDrop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake<'a> {
    /// Of the move, counted from 1.
    pub number: usize,
    pub kind: MistakeKind,
    /// How many percentage points it cost.
    drop: u16,
    /// The study of the position before it.
    pub better: &'a Study,
}

#[derive(Clone, Debug)]
pub struct RoundAnalysis {
    round: Round,
    /// One for each position in which a move could be made.
    studies: Vec<Option<(Effort, Study)>>,
    /// One for each position. They are derived from the studies.
    evaluations: Vec<Evaluation>,
}

impl RoundAnalysis {
    pub(super) fn new(round: Round) -> Self {
        let length = round.moves().len();
        let is_open = round.game().outcome() == Outcome::Open;
        let mut analysis = Self {
            round,
            studies: vec![None; length + usize::from(is_open)],
            evaluations: vec![Evaluation::Pending; length + 1],
        };
        analysis.evaluate();
        analysis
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

    pub(super) fn is_game_over_at(&self, position: usize) -> bool {
        position == self.studies.len()
    }

    // The engine's work.

    /// The first pass searches every position quickly, and the second searches the unproved ones in full.
    /// Each begins at the end of the round, where proofs are easiest.
    pub(super) fn engine_task(&self) -> Option<EngineTask> {
        let (position, effort) = self.next_to_study()?;
        Some(EngineTask::Review(self.game_at(position), effort))
    }

    fn next_to_study(&self) -> Option<(usize, Effort)> {
        if let Some(position) = self.studies.iter().rposition(Option::is_none) {
            return Some((position, Effort::Quick));
        }
        let unproved = (0..self.studies.len()).rfind(|&position| !self.is_final(position))?;
        Some((unproved, Effort::Full))
    }

    /// Whether `position` needs no more searching.
    fn is_final(&self, position: usize) -> bool {
        match &self.studies[position] {
            Some((Effort::Quick, study)) => study.analysis.worth.chance().is_none(),
            Some((Effort::Full, _)) => true,
            None => false,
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
        if let Some(slot) = self.studies.get_mut(game.moves().len()) {
            *slot = Some((effort, study.clone()));
        }
        self.evaluate();
        self.next_to_study().is_none_or(|(_, next)| next != effort)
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

    // Mistakes.

    /// What was wrong with move `number`, counted from 1.
    pub fn mistake(&self, number: usize) -> Option<Mistake<'_>> {
        let position = number.checked_sub(1)?;
        let (better, side) = (self.study(position)?, self.side_to_move(position));
        let (before, after) = (self.evaluations[position], *self.evaluations.get(number)?);
        let left = after.percent_for(side)?;
        let drop = before.percent_for(side)?.checked_sub(left)?;
        let kind = match before {
            _ if drop < MIN_DROP || better.analysis.best == self.round.moves()[position] => {
                return None;
            }
            Evaluation::Win(_) if after.is_proved() => MistakeKind::ThrewAwayTheWin,
            Evaluation::Draw if after.is_proved() => MistakeKind::ThrewAwayTheDraw,
            _ if drop >= LARGE_DROP || drop >= left => MistakeKind::LargeDrop,
            _ => return None,
        };
        Some(Mistake {
            number,
            kind,
            drop,
            better,
        })
    }

    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        (1..=self.length()).filter_map(|number| self.mistake(number))
    }

    /// The mistake that decided the round.
    pub fn turning_point(&self) -> Option<Mistake<'_>> {
        self.worst_of(self.mistakes())
    }

    /// The costliest mistake. One from which the player never recovered counts for more than any other.
    pub(super) fn worst_of<'a>(
        &self,
        mistakes: impl Iterator<Item = Mistake<'a>>,
    ) -> Option<Mistake<'a>> {
        let was_never_made_good = |mistake: &Mistake| {
            let side = self.side_to_move(mistake.number - 1);
            let before = self.evaluations[mistake.number - 1].percent_for(side);
            let mut later = self.evaluations[mistake.number..].iter();
            later.all(|later| later.percent_for(side) < before)
        };
        mistakes.max_by_key(|mistake| {
            (
                was_never_made_good(mistake),
                mistake.drop,
                Reverse(mistake.number),
            )
        })
    }
}
