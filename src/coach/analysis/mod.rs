//! The analysis of a round: what the engine has found out about each position. [`passes`] decides
//! what it searches next, and [`super::mistakes`] draws the conclusions.
//!
//! A position is named by the number of moves on the board, so move `n` leads from position `n - 1`
//! to position `n`.

mod passes;

use tictactoe::{Analysis, Cell, Game, Mark, Outcome, Value};

use super::{Effort, Mistake, Variation, rewound};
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
    pub fn of(value: Value, side_to_move: Mark) -> Self {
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
    /// One for each position: whether the move that was played is the best that is known there.
    was_best: Vec<bool>,
    /// One for each move, flagged or not. They are derived too, and kept because every frame needs them.
    mistakes: Vec<Option<Mistake>>,
    /// The numbers of the mistakes that get a sign, the most instructive first.
    flagged: Vec<usize>,
    /// The positions that have been chosen for a deep search, done or not.
    checks: Vec<usize>,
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
            was_best: vec![false; length + 1],
            mistakes: vec![None; length],
            flagged: Vec::new(),
            checks: Vec::new(),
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

    /// The best play that is known from `position`: the round's own moves for as long as they were the best,
    /// and then the engine's.
    pub fn line(&self, position: usize) -> Vec<Cell> {
        let followed = self.was_best[position..]
            .iter()
            .take_while(|&&was_best| was_best)
            .count();
        let rest = self
            .at(position + followed)
            .map_or(&[][..], |analysis| &analysis.line);
        [&self.round.moves()[position..position + followed], rest].concat()
    }

    pub fn variation(&self, position: usize) -> Variation {
        Variation {
            moves: self.line(position),
            is_win: self.evaluations[position] == Evaluation::Win(self.side_to_move(position)),
        }
    }

    /// How many moves the winner needs from `position`, if a win is proved.
    pub fn distance(&self, position: usize) -> Option<u32> {
        self.value(position)?.distance()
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

    /// Whether no move is known to be better than move `number`.
    pub fn is_best(&self, number: usize) -> bool {
        self.was_best[number - 1]
    }

    /// What was wrong with move `number`, whether or not that is enough for a mark.
    pub fn verdict(&self, number: usize) -> Option<&Mistake> {
        self.mistakes.get(number.checked_sub(1)?)?.as_ref()
    }

    /// What was wrong with move `number`, if it is marked as a mistake.
    pub fn mistake(&self, number: usize) -> Option<&Mistake> {
        self.verdict(number)
            .filter(|_| self.flagged.contains(&number))
    }

    /// The marked mistakes, the most instructive first.
    pub fn mistakes_by_severity(&self) -> impl Iterator<Item = &Mistake> {
        self.flagged
            .iter()
            .filter_map(|&number| self.verdict(number))
    }

    /// What the moves were worth that could have been made instead of move `number`.
    pub fn alternatives(&self, number: usize) -> Option<&[Value]> {
        self.alternatives.get(number.checked_sub(1)?)?.as_deref()
    }

    pub fn is_game_over_at(&self, position: usize) -> bool {
        position == self.analyses.len()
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
            (later, self.was_best[position]) = match self.at(position) {
                Some(analysis) => self.with_hindsight(position, analysis, later),
                None if position == self.length() => (later, false),
                None => (Evaluation::Pending, false),
            };
            self.evaluations[position] = later;
        }
        for index in 0..self.length() {
            let earlier = self.mistakes[index].take();
            self.mistakes[index] = self.judge(index + 1, earlier);
        }
        self.flagged = self.choose_flagged(self.mistakes.iter().flatten());
    }

    /// A position is worth at least what the move that was played led to, and exactly that if the move was
    /// the engine's own choice. But only a win can be proved that way. It also returns whether that move
    /// is the best that is known.
    fn with_hindsight(
        &self,
        position: usize,
        analysis: &Analysis,
        later: Evaluation,
    ) -> (Evaluation, bool) {
        let side = self.side_to_move(position);
        let own = Evaluation::of(self.value(position).unwrap_or(analysis.value), side);
        let is_played = position < self.length();
        let was_chosen = self.round.moves().get(position) == Some(&analysis.best);
        match later.percent_for(Mark::X) {
            _ if analysis.value.is_proved() => (own, was_chosen),
            _ if later == Evaluation::Win(side) => (later, is_played),
            _ if own.is_proved() => (own, was_chosen),
            Some(percent) if was_chosen || later.percent_for(side) > own.percent_for(side) => {
                (Evaluation::Estimate(percent.clamp(1, 99)), is_played)
            }
            _ => (own, was_chosen),
        }
    }
}
