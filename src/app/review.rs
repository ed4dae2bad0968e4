//! Looking back at a finished round: what each position was worth, and which moves changed that.

use tictactoe::{Analysis, AnyGame, Mark, Value};

use super::{
    Digits, Step,
    status::{Status, Tone},
};
use crate::matches::{Round, RoundResult};

/// What best play leads to from one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Wins(Mark),
    Draw,
    Unproved,
    Pending,
}

/// A move that changed the prospect, and the analysis of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub better: Analysis,
    /// Without a proof of the position before, the game may have been lost already.
    pub is_proved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// It is finished.
    pub round: Round,
    /// How many moves are on the board.
    pub shown: usize,
    /// For the position before each move, and after the last if the round was given up there.
    analyses: Vec<Option<Analysis>>,
}

impl Review {
    /// `None` while the round is open.
    pub fn new(round: Round) -> Option<Self> {
        let length = round.game().moves().len();
        let open_positions = length + usize::from(round.resigner().is_some());
        round.is_over().then(|| Self {
            round,
            shown: length,
            analyses: vec![None; open_positions],
        })
    }

    /// The number of moves in the round.
    pub fn length(&self) -> usize {
        self.round.moves().len()
    }

    /// The number of positions that the engine is asked about.
    pub fn open_positions(&self) -> usize {
        self.analyses.len()
    }

    pub fn analysed(&self) -> usize {
        self.analyses.iter().flatten().count()
    }

    /// The game after `moves` moves.
    pub fn position(&self, moves: usize) -> AnyGame {
        let mut game = self.round.game().clone();
        while game.moves().len() > moves {
            game.undo();
        }
        game
    }

    /// What is on show comes first, then the rest from the end, where the proofs are.
    pub fn next_to_analyse(&self) -> Option<AnyGame> {
        let on_show = [self.shown, self.shown.saturating_sub(1)];
        let mut order = on_show.into_iter().chain((0..self.open_positions()).rev());
        order
            .find(|&moves| self.analyses.get(moves) == Some(&None))
            .map(|moves| self.position(moves))
    }

    pub fn record(&mut self, game: &AnyGame, analysis: Analysis) {
        if let Some(slot) = self.analyses.get_mut(game.moves().len()) {
            *slot = Some(analysis);
        }
    }

    pub fn prospect(&self, moves: usize) -> Prospect {
        let Some((analysis, mover)) = self
            .analyses
            .get(moves)
            .map(|analysis| (analysis, self.mover(moves)))
        else {
            return match self.round.result() {
                Some(RoundResult::Won(seat)) => Prospect::Wins(self.round.settings().mark_of(seat)),
                _ => Prospect::Draw,
            };
        };
        match analysis.map(|analysis| analysis.value) {
            None => Prospect::Pending,
            Some(Value::Win) => Prospect::Wins(mover),
            Some(Value::Loss) => Prospect::Wins(mover.other()),
            Some(Value::Draw) => Prospect::Draw,
            // The move that was played is itself a proof, if it leads to one.
            Some(Value::Unknown)
                if moves < self.length() && self.prospect(moves + 1) == Prospect::Wins(mover) =>
            {
                Prospect::Wins(mover)
            }
            Some(Value::Unknown) => Prospect::Unproved,
        }
    }

    /// What was wrong with move `number`, counted from 1.
    pub fn fault(&self, number: usize) -> Option<Fault> {
        let before = number.checked_sub(1)?;
        let (better, mover) = ((*self.analyses.get(before)?)?, self.mover(before));
        let is_proved = match (self.prospect(before), self.prospect(number)) {
            (Prospect::Wins(winner), Prospect::Draw) if winner == mover => true,
            (was, Prospect::Wins(winner)) if winner != mover && was != Prospect::Wins(winner) => {
                was != Prospect::Unproved
            }
            _ => return None,
        };
        (better.best != self.round.game().moves()[before]).then_some(Fault { better, is_proved })
    }

    /// Where practice starts: at the position on show, or before its last move if that was a fault or
    /// ended the round.
    pub fn practice_from(&self) -> usize {
        self.shown.saturating_sub(usize::from(
            self.shown == self.open_positions() || self.fault(self.shown).is_some(),
        ))
    }

    /// The mistake before or after the move on show. Without one, the start or the end.
    pub fn nearest_fault(&self, step: Step) -> usize {
        let is_fault = |number: &usize| self.fault(*number).is_some();
        let end = self.length();
        match step {
            Step::Previous => (0..self.shown).rfind(is_fault).unwrap_or(0),
            // The review opens at the end, from where the next mistake is the first.
            Step::Next if self.shown == end => (0..end).find(is_fault).unwrap_or(end),
            Step::Next => (self.shown + 1..end).find(is_fault).unwrap_or(end),
        }
    }

    pub fn status(&self, digits: Digits) -> Status {
        let (game, settings) = (self.round.game(), self.round.settings());
        let label = |cell| digits.label(game.grid(), cell);
        let Some((before, mover)) = self
            .shown
            .checked_sub(1)
            .map(|before| (before, self.mover(before)))
        else {
            return Status {
                tone: Tone::Neutral,
                headline: "The empty board".to_owned(),
                detail: Some(self.summary()),
            };
        };
        let played = format!(
            "Move {}: {} played {}",
            self.shown,
            settings.name_of(mover),
            label(game.moves()[before])
        );
        let Some(Fault { better, is_proved }) = self.fault(self.shown) else {
            let detail = if self.shown == self.length() {
                self.summary()
            } else {
                self.outlook(before, mover)
            };
            return Status {
                tone: Tone::Player(mover),
                headline: played,
                detail: Some(detail),
            };
        };
        let (best, reason) = (label(better.best), better.reason.describe(game.grid()));
        let (harm, advice) = match better.value {
            _ if !is_proved => (
                "which loses",
                format!("{best} {reason}, but whether it holds is unproved"),
            ),
            Value::Win => (
                "which threw away the win",
                format!("Better was {best}, which {reason}"),
            ),
            _ => (
                "which threw away the draw",
                format!("Better was {best}, which {reason}"),
            ),
        };
        Status {
            tone: Tone::Warning,
            headline: format!("{played}, {harm}"),
            detail: Some(advice),
        }
    }

    fn outlook(&self, before: usize, mover: Mark) -> String {
        match self.prospect(self.shown) {
            Prospect::Wins(mark) => {
                format!(
                    "{} wins from here with best play",
                    self.round.settings().name_of(mark)
                )
            }
            Prospect::Draw => "A draw from here with best play".to_owned(),
            Prospect::Unproved if self.prospect(before) == Prospect::Wins(mover) => {
                "There was a forced win. Whether this move keeps it is unproved".to_owned()
            }
            Prospect::Unproved => "The value of this position is unproved".to_owned(),
            Prospect::Pending => "Analysing…".to_owned(),
        }
    }

    fn summary(&self) -> String {
        let last_fault = (1..=self.length())
            .rev()
            .find_map(|number| Some((number, self.fault(number)?.is_proved)));
        let unproved = (0..self.open_positions())
            .filter(|&moves| self.prospect(moves) == Prospect::Unproved)
            .count();
        let found = match last_fault {
            Some((number, true)) => format!("The round turned on move {number}"),
            Some((number, false)) => format!("The round was lost by move {number} at the latest"),
            None if self.analysed() < self.open_positions() => return "Analysing…".to_owned(),
            None if unproved == 0 => "No move threw anything away".to_owned(),
            None => "No mistake was proved".to_owned(),
        };
        let found = match self.round.resigner() {
            Some(name) => format!("{name} resigned. {found}"),
            None => found,
        };
        if unproved == 0 {
            found
        } else {
            format!(
                "{found}. Unproved: {unproved} of {} positions",
                self.open_positions()
            )
        }
    }

    /// Who is to move after `moves` moves.
    fn mover(&self, moves: usize) -> Mark {
        self.round.game().mover_of(moves)
    }
}
