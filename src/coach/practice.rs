//! Practice from a position of a review, and the coach's verdict on a move that is retried there.

use tictactoe::{Analysis, Cell};

use super::{Effort, Evaluation, Mistake, Pass, ReviewTask, RoundAnalysis};
use crate::matches::Round;

#[derive(Clone, Debug)]
pub struct Practice {
    /// The position that each try starts from.
    pub start: Round,
    /// `None` if the player only plays on.
    retry: Option<Retry>,
}

#[derive(Clone, Debug)]
struct Retry {
    review: RoundAnalysis,
    /// The analysis of the new move, while that is on the board.
    answer: Option<RoundAnalysis>,
}

/// What the coach thinks of a move that was retried.
#[derive(Clone, Copy, Debug)]
pub struct RetriedMove<'a> {
    /// Of the move, counted from 1.
    pub number: usize,
    pub played: Cell,
    pub result: RetryResult<'a>,
    /// Of the round with this move.
    pub analysis: &'a RoundAnalysis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RetryResult<'a> {
    Best,
    GoodEnough,
    Wrong(&'a Mistake),
    /// No move could have saved the round, since the move of this number.
    AlreadyLost(usize),
}

impl Practice {
    pub fn playing_on(review: &RoundAnalysis, position: usize) -> Self {
        Self {
            start: review.round().as_practice(position),
            retry: None,
        }
    }

    /// From before move `number`.
    pub fn retrying(review: &RoundAnalysis, number: usize) -> Self {
        Self {
            start: review.round().as_practice(number - 1),
            retry: Some(Retry {
                review: review.clone(),
                answer: None,
            }),
        }
    }

    /// Of the move that is made from the start.
    fn number(&self) -> usize {
        self.start.moves().len() + 1
    }

    /// The move that is being retried, if it was a mistake.
    pub fn old_move(&self) -> Option<Cell> {
        let mistake = self.retry.as_ref()?.review.mistake(self.number())?;
        Some(mistake.comparison.played)
    }

    /// The number of the player's next mistake. After the last comes the first.
    pub fn next_mistake(&self) -> Option<usize> {
        let review = &self.retry.as_ref()?.review;
        let numbers = review.own_mistakes().map(|mistake| mistake.number);
        let others = numbers.filter(|&number| number != self.number());
        others.min_by_key(|&number| (number < self.number(), number))
    }

    /// The retry of [`Self::next_mistake`].
    pub fn next(&self) -> Option<Self> {
        Some(Self::retrying(
            &self.retry.as_ref()?.review,
            self.next_mistake()?,
        ))
    }

    /// Takes note of the move that `round` has made from the start, if it has made one.
    pub fn follow(&mut self, round: &Round) {
        let number = self.number();
        let Some(Retry { review, answer }) = &mut self.retry else {
            return;
        };
        let moves = round.moves().get(..number);
        let Some(moves) = moves.filter(|moves| moves.starts_with(self.start.moves())) else {
            *answer = None;
            return;
        };
        let has_moves = |analysis: &RoundAnalysis| analysis.round().moves().starts_with(moves);
        if !answer.as_ref().is_some_and(has_moves) {
            // The review has seen where the old move led, so it knows that one best.
            *answer = Some(if has_moves(review) {
                review.clone()
            } else {
                review.branch(round.as_practice(number))
            });
        }
    }

    pub fn next_task(&self) -> Option<ReviewTask> {
        let answer = self.retry.as_ref()?.answer.as_ref()?;
        let positions = (self.number() - 1..=self.number()).filter(|&it| !answer.is_final(it));
        answer.task_for(Pass::BestMove(Effort::Deep), positions)
    }

    pub fn record(&mut self, task: &ReviewTask, analyses: &[Analysis]) {
        if let Some(answer) = self.retry.as_mut().and_then(|retry| retry.answer.as_mut()) {
            answer.record(task, analyses);
        }
    }

    /// `None` until a move has been retried and searched.
    pub fn retried_move(&self) -> Option<RetriedMove<'_>> {
        let Retry { review, answer } = self.retry.as_ref()?;
        let answer = answer.as_ref()?;
        if self.next_task().is_some() {
            return None;
        }
        let number = self.number();
        let result = match (answer.verdict(number), answer.lost_since(number)) {
            (Some(mistake), _) => RetryResult::Wrong(mistake),
            // The review knows the earlier moves, and the answer does not.
            (None, Some(since)) => {
                RetryResult::AlreadyLost(review.lost_since(number).unwrap_or(since))
            }
            _ if is_as_good_as_best(answer, number) => RetryResult::Best,
            _ => RetryResult::GoodEnough,
        };
        Some(RetriedMove {
            number,
            played: answer.round().moves()[number - 1],
            result,
            analysis: answer,
        })
    }
}

/// A slower win or a quicker loss counts as worse than the best move.
fn is_as_good_as_best(analysis: &RoundAnalysis, number: usize) -> bool {
    let side = analysis.side_to_move(number - 1);
    let (before, after) = (
        analysis.evaluations()[number - 1],
        analysis.evaluations()[number],
    );
    let distance = |position| analysis.distance(position);
    let is_worse_distance = match (distance(number - 1), distance(number)) {
        // The move itself is one of the winner's.
        (Some(best), Some(left)) if after == Evaluation::Win(side) => left + 1 > best,
        (Some(best), Some(left)) => left < best,
        _ => false,
    };
    analysis.is_best(number)
        || after.percent_for(side) >= before.percent_for(side) && !is_worse_distance
}
