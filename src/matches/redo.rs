//! What undo and restart took off the board, for redo to put back.

use tictactoe::Action;

use super::{ChangeError, EarlyEnding, Round};

/// One line of play, and a stack of the lengths of it that redo returns to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RedoStack {
    line: Vec<Action>,
    stops: Vec<usize>,
    /// How the line was ended early, if it was.
    ending: Option<EarlyEnding>,
}

impl RedoStack {
    /// `None` unless `line` can be played in `round`, and reaches every stop.
    pub fn new(
        line: Vec<Action>,
        stops: Vec<usize>,
        ending: Option<EarlyEnding>,
        round: &Round,
    ) -> Option<Self> {
        let is_legal = round.clone().replay(&line).is_ok();
        let reaches_stops = stops.iter().all(|&stop| stop <= line.len());
        (is_legal && reaches_stops).then_some(Self {
            line,
            stops,
            ending,
        })
    }

    pub fn line(&self) -> &[Action] {
        &self.line
    }

    pub fn stops(&self) -> &[usize] {
        &self.stops
    }

    pub fn ending(&self) -> Option<EarlyEnding> {
        self.ending
    }

    pub fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }

    /// Notes how `round` stands, before some of it is taken back.
    pub(super) fn remember(&mut self, round: &Round) {
        let actions = round.actions();
        let stop = actions.len();
        if !self.line.starts_with(&actions) {
            *self = Self {
                line: actions,
                ..Self::default()
            };
        }
        self.stops.push(stop);
        self.ending = round.ending().or(self.ending);
    }

    /// Puts `round` back as it stood when it was last remembered.
    pub(super) fn restore(&mut self, round: &mut Round) -> Result<(), ChangeError> {
        let stop = self.stops.pop().ok_or(ChangeError::NothingToRedo)?;
        let actions = &self.line[..stop];
        match self.ending {
            // Only an early ending changes a round without changing its moves.
            Some(ending) if actions == round.actions() => round.end(ending),
            _ => round.replay(actions),
        }
    }
}
