//! One round of a match: a game, and the players who play it.

use tictactoe::{Cell, Game, MoveError, Outcome};

use super::{Players, Refusal, RoundResult, Seat, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    settings: Settings,
    /// Counts from 1.
    number: u32,
    game: Game,
    /// It was ended early, because nobody could win it.
    called_draw: bool,
}

impl Round {
    /// The players take turns to open.
    pub fn new(settings: Settings, number: u32) -> Self {
        let opener = if number % 2 == 1 {
            settings.opener
        } else {
            settings.opener.other()
        };
        let game = Game::new(settings.rules, settings.mark_of(opener));
        Self {
            settings,
            number,
            game,
            called_draw: false,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn players(&self) -> &Players {
        &self.settings.players
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn moves(&self) -> &[Cell] {
        self.game.moves()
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

    pub fn is_called_draw(&self) -> bool {
        self.called_draw
    }

    /// Whether the round goes on although nobody can complete a line.
    pub fn is_dead(&self) -> bool {
        !self.is_over() && !self.game.can_be_won()
    }

    /// Whose move it is, unless the round is over.
    pub fn turn(&self) -> Option<Seat> {
        (!self.is_over()).then(|| self.seat_after(self.moves().len()))
    }

    /// Who moves, or moved, once `moves` moves are on the board.
    pub fn seat_after(&self, moves: usize) -> Seat {
        let next = self.settings.seat_of(self.game.turn());
        if moves % 2 == self.moves().len() % 2 {
            next
        } else {
            next.other()
        }
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.called_draw {
            return Err(Refusal::RoundOver);
        }
        self.game.play(cell).map_err(|error| match error {
            MoveError::GameOver => Refusal::RoundOver,
            MoveError::OffBoard => Refusal::OffBoard(cell),
            MoveError::Taken(mark) => Refusal::Taken(cell, mark),
        })
    }

    pub fn call_draw(&mut self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::RoundOver);
        }
        if self.game.can_be_won() {
            return Err(Refusal::StillWinnable);
        }
        self.called_draw = true;
        Ok(())
    }

    /// Keeps only the first `moves`, and takes back a called draw.
    pub fn rewind(&mut self, moves: usize) {
        self.called_draw = false;
        while self.moves().len() > moves {
            self.game.undo();
        }
    }

    pub(super) fn swap_symbols(&mut self) {
        self.settings.symbol = self.settings.symbol.other();
        self.game.swap_marks();
    }

    pub(super) fn set_players(&mut self, players: Players) {
        self.settings.players = players;
    }
}
