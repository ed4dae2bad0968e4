//! What the game says about a puzzle.

use tictactoe::{Cell, Mark, Worth};

use super::{Attempt, Performance, Phase};
use crate::app::{
    Digits,
    coach::advice::line_in_words,
    status::{Status, Tone, hint_words},
};

impl Attempt {
    pub fn status(&self, digits: Digits) -> Status {
        let (round, moves_left) = (self.board.round(), self.puzzle.moves_left(&self.game()));
        let task = format!("X to move and win in {moves_left}");
        let notice = self.board.notice.as_ref();
        let answer = notice.map(|notice| notice.words(round, digits));
        let (tone, headline, detail) = match &self.phase {
            Phase::Refuted { line, worth } => {
                let headline = format!(
                    "{} does not win in {moves_left}",
                    self.label(line[0], digits)
                );
                (
                    Tone::Warning,
                    headline,
                    Some(self.refutation(line, *worth, digits)),
                )
            }
            Phase::WantsSolution => (
                Tone::Neutral,
                task,
                Some("Looking for the solution…".to_owned()),
            ),
            Phase::Solution(line) => (
                Tone::Neutral,
                "The solution".to_owned(),
                Some(line_in_words(round.game(), line, digits)),
            ),
            Phase::Solved => {
                let headline = format!("Solved! X wins in {}", self.puzzle.length());
                let praise = (self.performance() == Performance::Unaided)
                    .then(|| "With no slip, and no help".to_owned());
                (Tone::Player(Mark::X), headline, praise)
            }
            Phase::Solving if round.game().turn() == Mark::O => (
                Tone::Player(Mark::O),
                "O is looking for a defence…".to_owned(),
                None,
            ),
            Phase::Solving => match notice.and_then(|notice| notice.complaint()) {
                Some(complaint) => (Tone::Warning, complaint.to_owned(), answer),
                None => {
                    let detail = answer.or_else(|| hint_words(&self.board, digits));
                    (
                        Tone::Player(Mark::X),
                        task,
                        detail.or_else(|| Some(self.so_far(digits))),
                    )
                }
            },
        };
        Status {
            tone,
            headline,
            detail,
        }
    }

    fn so_far(&self, digits: Digits) -> String {
        let moves = self.board.round().moves();
        match moves
            .last()
            .filter(|_| moves.len() > self.puzzle.game().moves().len())
        {
            Some(&cell) => format!("Right so far. O played {}", self.label(cell, digits)),
            None => format!(
                "Make {} in a row. Only one first move is quick enough",
                self.puzzle.game().rules().k()
            ),
        }
    }

    fn refutation(&self, line: &[Cell], worth: Worth, digits: Digits) -> String {
        let Some(&reply) = line.get(1) else {
            return "The board is then full, and it is a draw".to_owned();
        };
        let result = match worth {
            Worth::WinsIn(1) => "and wins".to_owned(),
            Worth::WinsIn(moves) => format!("and wins in {moves}"),
            Worth::Draws => "and holds the draw".to_owned(),
            Worth::LosesIn(_) => "and X still wins, but not in time".to_owned(),
            _ => "and X has no win in time".to_owned(),
        };
        format!("O answers {}, {result}", self.label(reply, digits))
    }

    fn label(&self, cell: Cell, digits: Digits) -> String {
        digits.label(self.puzzle.game().rules(), cell)
    }
}
