//! The conclusions of a review: which moves were mistakes, which of them teach most, and which moves were the
//! only good ones.

use std::cmp::Reverse;

use tictactoe::{Cell, Mark, MoveTheme, Value};

use super::{Comparison, Evaluation, Fault, RoundAnalysis};
use crate::matches::progress::Habit;

/// A move is a mistake if it lowers an estimate by this many percentage points.
const LARGE_DROP: u16 = 20;
/// Less will do if the move is proved to lose. Below that, the better move is likely to lose too.
const DROP_TO_A_LOSS: u16 = 12;
const BLUNDER_DROP: u16 = 30;
/// A win within this many moves is in plain sight, so to allow it is a mistake however the round stood.
const OBVIOUS_WIN: u32 = 2;
/// A person can learn to see a win of this many moves.
const SHORT_WIN: u32 = 4;
/// Each player's short mistakes are all marked. Others only fill up this number.
const FLAGGED_PER_PLAYER: usize = 3;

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
    /// A win was proved before the move, and only an estimate is left.
    MissedAWin,
    /// There was only an estimate before the move, and now the loss is proved.
    AllowedAWin,
    /// It missed a win in one, but still wins.
    SlowerWin,
    /// It ignored a threat in a round that was already lost.
    QuickerLoss,
    /// One estimate is much lower than the other.
    LargeDrop,
}

/// From the least to the most severe. A player learns most from the severe ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    /// Nothing about it is proved.
    Judgement,
    /// The result stays what a person could have seen it to be.
    Costless,
    /// It misses or allows a win that only a search can find.
    Long,
    /// It misses or allows a short win.
    Short,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Of the move, counted from 1.
    pub number: usize,
    pub kind: MistakeKind,
    /// How many percentage points it cost.
    drop: u16,
    severity: Severity,
    pub comparison: Comparison,
}

impl Mistake {
    pub fn sign(&self) -> MoveSign {
        let is_short_and_costly = self.severity == Severity::Short && self.drop > 0;
        let is_proved_and_large = self.severity != Severity::Judgement && self.drop >= BLUNDER_DROP;
        if is_short_and_costly || is_proved_and_large {
            MoveSign::Blunder
        } else {
            MoveSign::Mistake
        }
    }

    /// The line that shows why it is a mistake, and the position that it begins at: the win that was missed,
    /// or else the moves that punish it.
    pub fn explaining_line(&self) -> (usize, &[Cell]) {
        if self.comparison.fault == Some(Fault::MissedWin)
            || self.habit() == Some(Habit::MissingWinInOne)
        {
            (self.number - 1, &self.comparison.better_line.moves)
        } else {
            (self.number, self.comparison.refutation.trusted_moves())
        }
    }

    /// Nobody can make a habit of seeing long wins.
    pub fn habit(&self) -> Option<Habit> {
        let habit = self.comparison.habit()?;
        let needs_foresight = matches!(
            habit,
            Habit::MissingForcedWin | Habit::AllowingFork | Habit::AllowingForcedWin
        );
        (self.severity != Severity::Long || !needs_foresight).then_some(habit)
    }
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerSummary {
    pub blunders: usize,
    /// Without the blunders.
    pub mistakes: usize,
    pub habit: Option<Habit>,
}

impl RoundAnalysis {
    /// What was wrong with move `number`, counted from 1. `earlier` is the last answer to that, if there was one.
    pub(super) fn judge(&self, number: usize, earlier: Option<Mistake>) -> Option<Mistake> {
        // In Swap2 the first marks are meant to leave the sides even.
        if number <= self.round().swap2_marks() {
            return None;
        }
        let side = self.side_to_move(number - 1);
        let [before, after] = [number - 1, number].map(|position| self.evaluations()[position]);
        let drop = before
            .percent_for(side)?
            .saturating_sub(after.percent_for(side)?);
        let (kind, severity) = self.classify(number, drop)?;

        let lines = (self.variation(number - 1), self.variation(number));
        let comparison = match earlier.map(|mistake| mistake.comparison) {
            // Working out the themes again for each result of the engine's would hold up the keys.
            Some(old) if (&old.better_line, &old.refutation) == (&lines.0, &lines.1) => old,
            _ => Comparison::new(
                &self.game_at(number - 1),
                self.round().moves()[number - 1],
                lines.0,
                lines.1,
            )?,
        };
        let flaw = match &comparison.fault {
            Some(Fault::Flaw(flaw)) => Some(flaw.theme),
            _ => None,
        };
        let counts = match kind {
            MistakeKind::SlowerWin => flaw == Some(MoveTheme::MissesWin),
            // To put the loss off with a threat of one's own is no better play.
            MistakeKind::QuickerLoss if self.round().game().variant().is_ultimate() => {
                flaw.is_some()
            }
            MistakeKind::QuickerLoss => comparison.better_blocks_it(),
            _ => true,
        };
        counts.then_some(Mistake {
            number,
            kind,
            drop,
            severity,
            comparison,
        })
    }

    /// By the values before and after move `number` alone.
    fn classify(&self, number: usize, drop: u16) -> Option<(MistakeKind, Severity)> {
        use Evaluation::{Draw, Estimate, Win};
        let side = self.side_to_move(number - 1);
        let [before, after] = [number - 1, number].map(|position| self.evaluations()[position]);
        let [was, is] = [number - 1, number].map(|position| self.distance(position).unwrap_or(0));
        let by_length = |moves| {
            if moves <= SHORT_WIN {
                Severity::Short
            } else {
                Severity::Long
            }
        };
        let (had_won, has_lost) = (before == Win(side), after == Win(side.other()));
        Some(match (before, after) {
            _ if had_won && has_lost => (MistakeKind::ThrewAwayTheWin, by_length(was.min(is))),
            (_, Draw) if had_won => (MistakeKind::ThrewAwayTheWin, by_length(was)),
            (_, Estimate(_)) if had_won && (was <= SHORT_WIN || drop >= LARGE_DROP) => {
                (MistakeKind::MissedAWin, by_length(was))
            }
            (_, Win(_)) if had_won && was == 1 => (MistakeKind::SlowerWin, Severity::Costless),
            (Draw, _) if has_lost => (MistakeKind::ThrewAwayTheDraw, by_length(is)),
            (Estimate(_), _) if has_lost && (is <= OBVIOUS_WIN || drop >= DROP_TO_A_LOSS) => {
                (MistakeKind::AllowedAWin, by_length(is))
            }
            (Win(_), _) if has_lost && is <= OBVIOUS_WIN && is < was => {
                // For a person, a round that only a search could win was still open.
                let severity = if was > SHORT_WIN {
                    Severity::Short
                } else {
                    Severity::Costless
                };
                (MistakeKind::QuickerLoss, severity)
            }
            _ if drop >= LARGE_DROP => (MistakeKind::LargeDrop, Severity::Judgement),
            _ => return None,
        })
    }

    /// The numbers of those of `mistakes` that get a sign, the most instructive first.
    pub(super) fn choose_flagged<'a>(
        &self,
        mistakes: impl Iterator<Item = &'a Mistake>,
    ) -> Vec<usize> {
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.sort_by_key(|it| Reverse((it.severity, self.was_never_made_good(it), it.drop)));
        let mut flagged = Vec::new();
        for mistake in mistakes {
            let is_by_same_side = |&&number: &&usize| number % 2 == mistake.number % 2;
            let has_room = flagged.iter().filter(is_by_same_side).count() < FLAGGED_PER_PLAYER;
            if mistake.severity == Severity::Short
                || has_room && self.is_or_can_be_checked(mistake.number)
            {
                flagged.push(mistake.number);
            }
        }
        flagged
    }

    /// Whether the player never again stood as well as before `mistake`.
    pub fn was_never_made_good(&self, mistake: &Mistake) -> bool {
        let side = self.side_to_move(mistake.number - 1);
        let before = self.evaluations()[mistake.number - 1].percent_for(side);
        let mut later = self.evaluations()[mistake.number..].iter();
        later.all(|later| later.percent_for(side) < before)
    }

    /// The marked mistakes, in the order of play.
    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        (1..=self.length()).filter_map(|number| self.mistake(number))
    }

    /// Those that are worth a retry. The computer would only make its own again.
    pub fn own_mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes()
            .filter(|mistake| self.is_own_move(mistake.number))
    }

    /// True for a person's move, and for every move when two computers play.
    pub fn is_own_move(&self, number: usize) -> bool {
        let (round, players) = (self.round(), self.round().players());
        players[round.seat_to_move_at(number - 1)].is_human() || !players.has_human()
    }

    /// The mistake of a person here that teaches most.
    pub fn worst_own_mistake(&self) -> Option<&Mistake> {
        self.mistakes_by_severity()
            .find(|mistake| self.is_own_move(mistake.number))
    }

    /// The mistake that the review opens on.
    pub fn turning_point(&self) -> Option<&Mistake> {
        self.worst_own_mistake()
            .or_else(|| self.mistakes_by_severity().next())
    }

    /// If the side that makes move `number` has already lost: the number of the move that lost, or 0 for a game
    /// that is lost from the start.
    pub fn lost_since(&self, number: usize) -> Option<usize> {
        let loss = Evaluation::Win(self.side_to_move(number - 1).other());
        let lost = (0..number)
            .rev()
            .take_while(|&position| self.evaluations()[position] == loss);
        lost.last()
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
        let is_neutral = number <= self.round().swap2_marks();
        if is_neutral || self.is_game_over_at(number) || alternatives.iter().all(loses_at_once) {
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

    pub fn summary(&self, side: Mark) -> PlayerSummary {
        let own = || {
            self.mistakes_by_severity()
                .filter(|mistake| self.side_to_move(mistake.number - 1) == side)
        };
        let count = |sign| own().filter(|mistake| mistake.sign() == sign).count();
        let repeats = |habit| {
            own()
                .filter(|mistake| mistake.habit() == Some(habit))
                .count()
        };
        let habits = own().filter_map(|mistake| Some((mistake.severity, mistake.habit()?)));
        // Of equals it takes the first, which is the more instructive.
        let worst = habits.min_by_key(|&(severity, habit)| Reverse((severity, repeats(habit))));
        PlayerSummary {
            blunders: count(MoveSign::Blunder),
            mistakes: count(MoveSign::Mistake),
            habit: worst.map(|(_, habit)| habit),
        }
    }
}
