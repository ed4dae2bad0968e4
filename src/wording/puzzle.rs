//! What is said about a puzzle.

use tictactoe::{Cell, Mark, Worth};

use super::{Status, Tone, coach, play};
use crate::{
    control::{Attempt, Notice, Phase, PuzzleController, PuzzleResult},
    notation::DigitLayout,
    progress::Day,
};

pub fn title(puzzles: &PuzzleController, today: Day) -> &'static str {
    if puzzles.is_daily(today) {
        "Today's puzzle"
    } else {
        "Puzzle"
    }
}

pub fn goal(attempt: &Attempt) -> String {
    format!("X to move and win in {}", attempt.moves_left())
}

/// `notice` is the answer to the player's last command.
pub fn status(attempt: &Attempt, notice: Option<&Notice>, digits: DigitLayout) -> Status {
    let game = attempt.controller.round().game();
    let label = |cell| digits.label(game.variant(), cell);
    match &attempt.phase {
        Phase::Solving if game.turn() == Mark::X => players_turn(attempt, notice, digits),
        Phase::Solving => Status::new(
            Tone::Player(Mark::O),
            "O is looking for a defence…",
            Vec::new(),
        ),
        Phase::Refuted { line, worth } => {
            let headline = format!(
                "{} does not win in {}",
                label(line[0]),
                attempt.moves_left()
            );
            let reply = line.get(1).copied().map(label);
            Status::new(Tone::Warning, headline, vec![refutation(reply, *worth)])
        }
        Phase::WaitingForSolution => Status::new(
            Tone::Neutral,
            goal(attempt),
            vec!["Looking for the solution…".to_owned()],
        ),
        Phase::Solution(line) => Status::new(
            Tone::Neutral,
            "The solution",
            vec![coach::line_of_moves(game, line, digits)],
        ),
        Phase::Solved => {
            let headline = format!("Solved! X wins in {}", attempt.puzzle.length());
            let is_unaided = attempt.result() == PuzzleResult::Unaided;
            let praise = is_unaided.then(|| "With no slip, and no help".to_owned());
            Status::new(Tone::Player(Mark::X), headline, Vec::from_iter(praise))
        }
    }
}

fn players_turn(attempt: &Attempt, notice: Option<&Notice>, digits: DigitLayout) -> Status {
    let (round, grid) = (attempt.controller.round(), attempt.puzzle.game().rules());
    let moves_made: &[Cell] = &round.moves()[attempt.puzzle.game().moves().len()..];
    let details = match (notice, attempt.controller.found_hint(), moves_made.last()) {
        (Some(notice), ..) => play::notice_sentences(notice, round, digits),
        (_, Some(study), _) => coach::hint(study, round, digits),
        (.., Some(&reply)) => vec![
            "Right so far".to_owned(),
            format!("O played {}", digits.label(round.game().variant(), reply)),
        ],
        (.., None) => vec![
            format!("Make {} in a row", grid.k()),
            "Only one first move is quick enough".to_owned(),
        ],
    };
    match notice.and_then(play::complaint) {
        Some(complaint) => Status::new(Tone::Warning, complaint, details),
        None => Status::new(Tone::Player(Mark::X), goal(attempt), details),
    }
}

fn refutation(reply: Option<String>, worth: Worth) -> String {
    let Some(reply) = reply else {
        return "The board is then full, and it is a draw".to_owned();
    };
    let result = match worth {
        Worth::WinsIn(1) => "and wins".to_owned(),
        Worth::WinsIn(moves) => format!("and wins in {moves}"),
        Worth::Draws => "and holds the draw".to_owned(),
        Worth::LosesIn(_) => "and X still wins, but not in time".to_owned(),
        _ => "and X has no win in time".to_owned(),
    };
    format!("O answers {reply}, {result}")
}
