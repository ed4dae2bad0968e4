//! What undo and restart took off the board, for redo to put back.

use tictactoe::{Cell, Game, Mark, Rules};

/// One line of play, and the lengths of it that redo returns to, the nearest last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Redo {
    line: Vec<Cell>,
    stops: Vec<usize>,
}

impl Redo {
    /// `None` unless `line` can be played under `rules`, and reaches every stop.
    pub fn new(line: Vec<Cell>, stops: Vec<usize>, rules: Rules) -> Option<Self> {
        let mut game = Game::new(rules, Mark::X);
        let is_sound = line.iter().all(|&cell| game.play(cell).is_ok())
            && stops.iter().all(|&stop| stop <= line.len());
        is_sound.then_some(Self { line, stops })
    }

    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    pub fn stops(&self) -> &[usize] {
        &self.stops
    }

    /// Notes the position that is about to be taken back.
    pub fn remember(&mut self, moves: &[Cell]) {
        if !self.line.starts_with(moves) {
            *self = Self {
                line: moves.to_vec(),
                stops: Vec::new(),
            };
        }
        self.stops.push(moves.len());
    }

    /// All the moves of the position that was taken back last.
    pub fn recall(&mut self) -> Option<&[Cell]> {
        self.line.get(..self.stops.pop()?)
    }

    pub fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }
}
