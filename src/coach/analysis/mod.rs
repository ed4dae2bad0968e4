//! The analysis of a round: what the engine has found out about each position. [`passes`] decides
//! what it searches next, and [`super::mistakes`] draws the conclusions.
//!
//! A position is named by the number of moves on the board, so move `n` leads from position `n - 1`
//! to position `n`.

mod passes;

use tictactoe::{Analysis, Cell, Game, Mark, Outcome, Value};

use super::{Effort, reasons::Comparison, rewound};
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
    fn of(value: Value, side_to_move: Mark) -> Self {
        match (value, value.chance()) {
            (_, Some(chance)) if side_to_move == Mark::X => Self::Estimate(chance.percent()),
            (_, Some(chance)) => Self::Estimate(100 - chance.percent()),
            (Value::WinsIn(_), _) => Self::Win(side_to_move),
            (Value::LosesIn(_), _) => Self::Win(side_to_move.other()),
            (Value::Draws, _) => Self::Draw,
            _ => Self::Pending,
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
    analyses: Vec<Option<(Effort, Analysis)>>,
    /// The value of each analysis for the side to move, corrected by those of its neighbours.
    values: Vec<Option<Value>>,
    /// Who stands better in each position, the last included. They follow from `values`, and from how the round went on.
    evaluations: Vec<Evaluation>,
    /// One for each move, if the coach prefers another. They are derived too, and kept because every
    /// frame needs them all.
    comparisons: Vec<Option<Comparison>>,
    /// One for each move: what the other moves were worth, once the last pass has asked.
    alternatives: Vec<Option<Vec<Value>>>,
    /// The sides whose wins have been searched again from the first on, with the proof kept.
    sides_searched_again: Vec<Mark>,
}

impl RoundAnalysis {
    pub fn new(round: Round) -> Self {
        let length = round.moves().len();
        let is_open = round.game().outcome() == Outcome::Open;
        let playable = length + usize::from(is_open);
        let mut analysis = Self {
            round,
            analyses: vec![None; playable],
            values: vec![None; playable],
            evaluations: vec![Evaluation::Pending; length + 1],
            comparisons: vec![None; length],
            alternatives: vec![None; length],
            sides_searched_again: Vec::new(),
        };
        analysis.evaluate();
        analysis
    }

    /// The analysis of `round`, which departs from this one with its last move.
    pub fn branch(&self, round: Round) -> Self {
        let mut branch = Self::new(round);
        if let Some(position) = branch.length().checked_sub(1) {
            branch.analyses[position] = self.analyses.get(position).cloned().flatten();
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

    pub fn game_at(&self, position: usize) -> Game {
        rewound(self.round.game(), position)
    }

    pub fn side_to_move(&self, position: usize) -> Mark {
        self.round.game().mover_of(position)
    }

    pub fn at(&self, position: usize) -> Option<&Analysis> {
        self.analyses
            .get(position)?
            .as_ref()
            .map(|(_, analysis)| analysis)
    }

    /// The principal variation: the best play that the engine found from `position`.
    pub fn line(&self, position: usize) -> &[Cell] {
        self.at(position).map_or(&[], |analysis| &analysis.line)
    }

    /// What `position` is worth to the side to move, once it has been searched.
    pub fn value(&self, position: usize) -> Option<Value> {
        *self.values.get(position)?
    }

    /// The loser's distance is made to agree with the winner's before and after it, which are the ones that
    /// come with a winning move. The value of the next position must be up to date.
    fn derive_value(&self, position: usize) -> Option<Value> {
        let own = self.at(position)?.value;
        let max_distance = position
            .checked_sub(1)
            .and_then(|before| self.max_distance_after(before));
        Some(match (own, max_distance, self.value(position + 1)) {
            (Value::LosesIn(moves), _, Some(Value::WinsIn(next))) => {
                Value::LosesIn(moves.max(next).min(max_distance.unwrap_or(u32::MAX)))
            }
            (Value::LosesIn(moves), Some(most), _) => Value::LosesIn(moves.min(most)),
            (Value::Estimate(_), Some(most), _) => Value::LosesIn(most),
            // The search missed this win, but the move that was played proves it.
            (Value::Estimate(_), None, Some(Value::LosesIn(next))) => Value::WinsIn(next + 1),
            _ => own,
        })
    }

    fn wins_in(&self, position: usize) -> Option<u32> {
        match self.at(position)?.value {
            Value::WinsIn(moves) => Some(moves),
            _ => None,
        }
    }

    /// If the engine's winning move was played in `position`, the most moves that the winner still needs.
    fn max_distance_after(&self, position: usize) -> Option<u32> {
        let was_played = self.round.moves().get(position) == Some(&self.at(position)?.best);
        self.wins_in(position)
            .filter(|_| was_played)?
            .checked_sub(1)
    }

    pub fn evaluations(&self) -> &[Evaluation] {
        &self.evaluations
    }

    /// Move `number` beside the one that the coach prefers, if it prefers another.
    pub fn comparison(&self, number: usize) -> Option<&Comparison> {
        self.comparisons.get(number.checked_sub(1)?)?.as_ref()
    }

    /// What the moves were worth that could have been made instead of move `number`.
    pub fn alternatives(&self, number: usize) -> Option<&[Value]> {
        self.alternatives.get(number.checked_sub(1)?)?.as_deref()
    }

    pub fn is_game_over_at(&self, position: usize) -> bool {
        position == self.analyses.len()
    }

    /// Compares the move that was played in `position` with the engine's.
    fn compare(&mut self, position: usize) {
        let best_in = |position| Some(self.at(position)?.best);
        if let (Some(&played), Some(best)) = (self.round.moves().get(position), best_in(position)) {
            let (game, reply) = (self.game_at(position), best_in(position + 1));
            self.comparisons[position] = Comparison::new(&game, played, best, reply);
        }
    }

    /// From the end backwards, since later positions are known better.
    fn evaluate(&mut self) {
        for position in (0..self.values.len()).rev() {
            self.values[position] = self.derive_value(position);
        }
        let mut later = match (self.round.game().outcome(), self.round.result()) {
            (Outcome::Win(win), _) => Evaluation::Win(*win.symbol()),
            (_, Some(RoundResult::Drawn)) => Evaluation::Draw,
            _ => Evaluation::Pending,
        };
        for position in (0..=self.length()).rev() {
            later = match self.at(position) {
                Some(analysis) => self.with_hindsight(position, analysis, later),
                None if position == self.length() => later,
                None => Evaluation::Pending,
            };
            self.evaluations[position] = later;
        }
    }

    /// A position is worth at least what the move that was played led to, and exactly that if the move was
    /// the engine's own choice. But only a win can be proved that way.
    fn with_hindsight(
        &self,
        position: usize,
        analysis: &Analysis,
        later: Evaluation,
    ) -> Evaluation {
        let side = self.side_to_move(position);
        let own = Evaluation::of(self.value(position).unwrap_or(analysis.value), side);
        let was_best = self.round.moves().get(position) == Some(&analysis.best);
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
