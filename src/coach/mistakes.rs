//! The conclusions of a review: which moves were mistakes, which were the only good ones, and what
//! cost each player most.

use std::cmp::Reverse;

use tictactoe::{Analysis, Mark, Value};

use super::{
    Evaluation, RoundAnalysis,
    reasons::{Comparison, Fault},
};

/// A move is a mistake if it lowers an estimate by this many percentage points. So is one that halves
/// it, unless it loses less than `MIN_DROP`.
const LARGE_DROP: u16 = 15;
const MIN_DROP: u16 = 5;
const BLUNDER_DROP: u16 = 30;

/// The sign that a move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveSign {
    /// Every other move is proved to be worse.
    OnlyMove,
    Mistake,
    Blunder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    ThrewAwayTheWin,
    ThrewAwayTheDraw,
    /// The evaluation before or after the move is an estimate, so the mistake is not proved.
    LargeDrop,
    /// It cost little or nothing, but it missed a win in one or ignored a threat.
    Oversight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake<'a> {
    /// Of the move, counted from 1.
    pub number: usize,
    pub kind: MistakeKind,
    /// How many percentage points it cost.
    drop: u16,
    pub comparison: &'a Comparison,
    /// Of the position before it.
    pub analysis: &'a Analysis,
}

impl Mistake<'_> {
    pub fn sign(&self) -> MoveSign {
        if self.drop >= BLUNDER_DROP {
            MoveSign::Blunder
        } else {
            MoveSign::Mistake
        }
    }
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerSummary<'a> {
    pub blunders: usize,
    /// Without the blunders.
    pub mistakes: usize,
    /// One of the faults of the kind that cost most, added up.
    pub costliest: Option<&'a Fault>,
}

impl RoundAnalysis {
    /// What was wrong with move `number`, counted from 1.
    pub fn mistake(&self, number: usize) -> Option<Mistake<'_>> {
        let comparison = self.comparison(number)?;
        let (analysis, side) = (self.at(number - 1)?, self.side_to_move(number - 1));
        let (before, after) = (self.evaluations()[number - 1], self.evaluations()[number]);
        let left = after.percent_for(side)?;
        let drop = before.percent_for(side)?.saturating_sub(left);
        let is_proved_drop = after.is_proved() && drop > 0;
        let kind = match before {
            Evaluation::Win(_) if is_proved_drop => MistakeKind::ThrewAwayTheWin,
            Evaluation::Draw if is_proved_drop => MistakeKind::ThrewAwayTheDraw,
            _ if drop >= LARGE_DROP || drop >= left.max(MIN_DROP) => MistakeKind::LargeDrop,
            _ if comparison.is_oversight => MistakeKind::Oversight,
            _ => return None,
        };
        Some(Mistake {
            number,
            kind,
            drop,
            comparison,
            analysis,
        })
    }

    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        (1..=self.length()).filter_map(|number| self.mistake(number))
    }

    /// Those that are worth a retry. The computer would only make its own again.
    pub fn own_mistakes(&self) -> impl Iterator<Item = Mistake<'_>> {
        self.mistakes()
            .filter(|mistake| self.is_own_move(mistake.number))
    }

    /// True for a person's move, and for every move when two computers play.
    pub fn is_own_move(&self, number: usize) -> bool {
        let (round, players) = (self.round(), self.round().players());
        players[round.seat_after(number - 1)].is_human() || !players.has_human()
    }

    pub fn sign(&self, number: usize) -> Option<MoveSign> {
        match self.mistake(number) {
            Some(mistake) => Some(mistake.sign()),
            None => self.was_only_move(number).then_some(MoveSign::OnlyMove),
        }
    }

    /// A move that wins at once or is forced earns no praise.
    fn was_only_move(&self, number: usize) -> bool {
        let Some(alternatives) = self.alternatives(number) else {
            return false;
        };
        let loses_at_once = |value: &Value| matches!(value, Value::LosesIn(0 | 1));
        if self.is_game_over_at(number) || alternatives.iter().all(loses_at_once) {
            return false;
        }
        let is_worse = |other: &Value| match self.evaluations()[number] {
            Evaluation::Win(mark) if mark == self.side_to_move(number - 1) => {
                other.is_proved() && !other.is_win()
            }
            Evaluation::Draw | Evaluation::Estimate(_) => other.is_loss(),
            Evaluation::Win(_) | Evaluation::Pending => false,
        };
        alternatives.iter().all(is_worse)
    }

    /// The mistake that decided the round.
    pub fn turning_point(&self) -> Option<Mistake<'_>> {
        let has_cost = |mistake: &Mistake| mistake.kind != MistakeKind::Oversight;
        self.worst_of(self.mistakes().filter(has_cost))
    }

    /// The costliest mistake. One from which the player never recovered counts for more than any other.
    pub fn worst_of<'a>(&self, mistakes: impl Iterator<Item = Mistake<'a>>) -> Option<Mistake<'a>> {
        let was_never_made_good = |mistake: &Mistake| {
            let side = self.side_to_move(mistake.number - 1);
            let before = self.evaluations()[mistake.number - 1].percent_for(side);
            let mut later = self.evaluations()[mistake.number..].iter();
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

    pub fn summary(&self, side: Mark) -> PlayerSummary<'_> {
        let is_by_side = |mistake: &Mistake| self.side_to_move(mistake.number - 1) == side;
        let mistakes: Vec<Mistake> = self.mistakes().filter(is_by_side).collect();
        let count = |sign| mistakes.iter().filter(|it| it.sign() == sign).count();
        let faults = || {
            let mistakes = mistakes.iter();
            mistakes.filter_map(|it| Some((it.comparison.fault.as_ref()?, u32::from(it.drop))))
        };
        let total_cost = |fault: &&Fault| -> u32 {
            let alike = faults().filter(|(other, _)| other.is_like(fault));
            alike.map(|(_, drop)| drop).sum()
        };
        PlayerSummary {
            blunders: count(MoveSign::Blunder),
            mistakes: count(MoveSign::Mistake),
            costliest: faults().map(|(fault, _)| fault).max_by_key(total_cost),
        }
    }
}
