//! A match: round after round between two players, and its score.

use tictactoe::{Cell, Game, Level, MoveError, Outcome};

use super::{BySeat, Seat, Settings, Step, history::History};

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
    pub fn with(mut self, result: RoundResult) -> Self {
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
    /// The round was ended early, because nobody could win it.
    called_draw: bool,
    history: History,
    /// Set in practice, where results do not count: how many moves a restart keeps.
    practice: Option<usize>,
}

impl Match {
    pub fn new(settings: Settings) -> Self {
        Self::at_round(settings, 1, Score::default())
    }

    /// The start of `round`, with the score of the rounds before it.
    pub fn at_round(settings: Settings, round: u32, earlier: Score) -> Self {
        let opener = if round % 2 == 1 {
            settings.opener
        } else {
            settings.opener.other()
        };
        let game = Game::new(settings.rules, settings.mark_of(opener));
        Self {
            settings,
            round,
            earlier,
            game,
            called_draw: false,
            history: History::default(),
            practice: None,
        }
    }

    /// A copy with only the first `moves` of this round, on which the score stands still.
    pub fn practice_from(&self, moves: usize) -> Self {
        let mut practice = Self {
            earlier: self.score(),
            history: History::default(),
            practice: Some(moves),
            ..self.clone()
        };
        practice.rewind(moves);
        practice
    }

    pub fn is_practice(&self) -> bool {
        self.practice.is_some()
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
            Outcome::Open => self.called_draw.then_some(RoundResult::Drawn),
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
        self.result()
            .filter(|_| !self.is_practice())
            .map_or(self.earlier, |result| self.earlier.with(result))
    }

    /// The score without this round.
    pub fn earlier_score(&self) -> Score {
        self.earlier
    }

    pub fn is_called_draw(&self) -> bool {
        self.called_draw
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn set_history(&mut self, history: History) {
        self.history = history;
    }

    pub fn can_redo(&self) -> bool {
        !self.history.is_empty()
    }

    /// The computer's level, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.settings.players.computer_at(self.turn()?)
    }

    /// Whether the round goes on although nobody can complete a line.
    pub fn is_dead(&self) -> bool {
        !self.is_over() && !self.game.can_be_won()
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.called_draw {
            return Err(MoveError::GameOver);
        }
        // When the computer opens again after a restart, redo must still bring the old moves back.
        let keeps_history = self.computer_to_move().is_some() && self.game.moves().is_empty();
        self.game.play(cell)?;
        if !keeps_history {
            self.history = History::default();
        }
        Ok(())
    }

    /// Ends a dead round as a draw. Returns whether it was one.
    pub fn call_draw(&mut self) -> bool {
        let is_dead = self.is_dead();
        if is_dead {
            (self.called_draw, self.history) = (true, History::default());
        }
        is_dead
    }

    /// Goes back to before a person's last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let moves = self.game.moves().len();
        let Some(kept) = (if self.called_draw {
            Some(moves)
        } else {
            self.moves_by_people().next_back()
        }) else {
            return false;
        };
        self.history.remember(self.game.moves());
        self.rewind(kept);
        true
    }

    /// Reverses the last undo or restart. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(moves) = self.history.recall() else {
            return false;
        };
        // Only calling a draw changes the round without changing its moves.
        self.called_draw = moves == self.game.moves() && !self.game.can_be_won();
        while self.game.undo().is_some() {}
        moves.iter().all(|&cell| self.game.play(cell).is_ok())
    }

    /// Clears the board, or starts the next round if this one is over.
    pub fn restart(&mut self) {
        let start = self.practice.unwrap_or(0);
        if self.is_over() && !self.is_practice() {
            *self = Self::at_round(
                self.settings.clone(),
                self.round.saturating_add(1),
                self.score(),
            );
            return;
        }
        if self
            .moves_by_people()
            .next_back()
            .is_some_and(|last| last >= start)
        {
            self.history.remember(self.game.moves());
        }
        self.rewind(start);
    }

    /// Whether the round has just been begun, or begun afresh, with nothing to redo.
    pub fn is_fresh(&self) -> bool {
        !self.can_redo() && self.moves_by_people().nth(1).is_none()
    }

    /// Their places in the list of moves.
    fn moves_by_people(&self) -> impl DoubleEndedIterator<Item = usize> {
        let is_computers = |mark| {
            self.settings
                .players
                .computer_at(self.settings.seat_of(mark))
                .is_some()
        };
        let moves = self.game.moves();
        (0..moves.len())
            .filter(move |&place| !self.game.mark_at(moves[place]).is_some_and(is_computers))
    }

    fn rewind(&mut self, moves: usize) {
        self.called_draw = false;
        while self.game.moves().len() > moves {
            self.game.undo();
        }
    }

    pub fn change_level(&mut self, step: Step) {
        self.settings.players.change_level(step);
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
