//! The slow and obvious way to value a position.

use std::collections::HashMap;

use tictactoe::{Cell, Game, Mark, Outcome, Value};

use crate::oracle::{after, field};

/// Plain negamax. A score is 0 for a draw, or else 100 less the plies to the end, signed.
#[derive(Default)]
pub struct Negamax(HashMap<(Field, Mark), i32>);

type Field = Vec<Vec<Option<Mark>>>;

impl Negamax {
    pub fn score(&mut self, game: &Game) -> i32 {
        match game.outcome() {
            Outcome::Win(_) => return -100,
            Outcome::Draw => return 0,
            Outcome::Open => {}
        }
        let key = (field(game), game.turn());
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let score = game
            .free_cells()
            .map(|cell| self.score_of(game, cell))
            .max()
            .unwrap();
        self.0.insert(key, score);
        score
    }

    pub fn score_of(&mut self, game: &Game, cell: Cell) -> i32 {
        let score = -self.score(&after(game, cell));
        score - score.signum()
    }

    pub fn value_of(&mut self, game: &Game, cell: Cell) -> Value {
        let score = self.score_of(game, cell);
        let plies = 100 - score.unsigned_abs();
        match score {
            1.. => Value::WinsIn(plies.div_ceil(2)),
            0 => Value::Draws,
            _ => Value::LosesIn(plies / 2),
        }
    }
}
