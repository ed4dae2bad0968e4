//! A match: round after round between two players, and its score.

use tictactoe::{Cell, Game, MoveError, Outcome};

use super::{BySeat, Seat, Settings, history::History};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Won(Seat),
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: BySeat<u32>,
    pub draws: u32,
}

impl Score {
    fn with(mut self, result: RoundResult) -> Self {
        let points = match result {
            RoundResult::Won(seat) => &mut self.wins[seat],
            RoundResult::Drawn => &mut self.draws,
        };
        *points = points.saturating_add(1);
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    settings: Settings,
    /// Counts from 1.
    round: u32,
    /// The rounds before this one. This one's point is derived, so undo cannot count it twice.
    earlier: Score,
    game: Game,
    history: History,
}

impl Match {
    pub fn new(settings: Settings) -> Self {
        Self::at_round(settings, 1, Score::default())
    }

    /// The start of `round`, with the score of the rounds before it.
    pub fn at_round(settings: Settings, round: u32, earlier: Score) -> Self {
        let opener = if round % 2 == 1 { settings.opener } else { settings.opener.other() };
        let game = Game::new(settings.rules, settings.mark_of(opener));
        Self { settings, round, earlier, game, history: History::default() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn result(&self) -> Option<RoundResult> {
        match self.game.outcome() {
            Outcome::Open => None,
            Outcome::Draw => Some(RoundResult::Drawn),
            Outcome::Win(win) => Some(RoundResult::Won(self.settings.seat_of(*win.symbol()))),
        }
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    /// Whose move it is, unless the round is over.
    pub fn turn(&self) -> Option<Seat> {
        (!self.is_over()).then(|| self.settings.seat_of(self.game.turn()))
    }

    pub fn score(&self) -> Score {
        self.result().map_or(self.earlier, |result| self.earlier.with(result))
    }

    pub fn can_redo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.game.play(cell)?;
        self.history = History::default();
        Ok(())
    }

    /// Returns whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        if self.game.moves().is_empty() {
            return false;
        }
        self.history.remember(self.game.moves());
        self.game.undo();
        true
    }

    /// Reverses the last undo or restart. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(moves) = self.history.recall() else { return false };
        while self.game.undo().is_some() {}
        moves.iter().all(|&cell| self.game.play(cell).is_ok())
    }

    /// Clears the board, or starts the next round if this one is over.
    pub fn restart(&mut self) {
        if self.is_over() {
            *self = Self::at_round(self.settings.clone(), self.round.saturating_add(1), self.score());
        } else if !self.game.moves().is_empty() {
            self.history.remember(self.game.moves());
            while self.game.undo().is_some() {}
        }
    }

    pub fn swap_symbols(&mut self) {
        self.settings.symbol = self.settings.symbol.other();
        self.game.swap_marks();
    }

    /// A round in play goes on. A finished one would still show its point, so it makes way.
    pub fn reset_score(&mut self) {
        if self.is_over() {
            self.restart();
        }
        self.earlier = Score::default();
    }
}
