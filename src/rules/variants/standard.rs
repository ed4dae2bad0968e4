//! k in a row, as one game among the others.

use super::{Foul, Guide, Playable, Variant, playable::Sealed};
use crate::{Cell, Game, Mark, Outcome, Rules};

pub fn guide(rules: Rules) -> Guide {
    let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
    let words = ["Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    let k_in_words = words
        .get(k - 3)
        .map_or_else(|| k.to_string(), |&word| word.to_owned());
    let name = if rules == Rules::CLASSIC {
        "Tic-Tac-Toe".to_owned()
    } else if k == 5 && rows.min(cols) >= 15 {
        "Gomoku".to_owned()
    } else {
        format!("{k_in_words} in a Row")
    };
    let unusual_k = if k == Rules::default_k(rows, cols) {
        String::new()
    } else {
        format!(" k{k}")
    };
    Guide {
        name: name.into(),
        label: format!("{rows}x{cols}{unusual_k}").into(),
        summary: format!("{rows}x{cols}, {} in a row", k_in_words.to_lowercase()).into(),
        rules: format!(
            "Take turns to place your mark. {k} or more in a row, a column or a diagonal win the round. \
             A full board without a line is a draw. The players take turns to open."
        )
        .into(),
        picture: &[],
    }
}

impl Sealed for Game {}

/// Each of these calls the method of the same name that `Game` has of its own.
impl Playable for Game {
    fn variant(&self) -> Variant {
        Variant::Standard(self.rules())
    }

    fn opener(&self) -> Mark {
        Game::opener(self)
    }

    fn moves(&self) -> &[Cell] {
        Game::moves(self)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Game::mark_at(self, cell)
    }

    fn outcome(&self) -> Outcome<Mark> {
        Game::outcome(self)
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        Ok(Game::play(self, cell)?)
    }

    fn undo(&mut self) -> Option<Cell> {
        Game::undo(self)
    }

    fn swap_marks(&mut self) {
        Game::swap_marks(self);
    }

    fn can_be_won(&self) -> bool {
        Game::can_be_won(self)
    }
}
