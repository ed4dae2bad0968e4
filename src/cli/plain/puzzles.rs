//! Puzzles, line by line. It works the same screen as the full-screen game does.

use std::io;

use super::{console::say, telling, words};
use crate::{
    app::{
        App, Screen,
        board::BoardAction,
        puzzles::{Attempt, Phase, Recipe},
        screens::{PuzzleAction, PuzzleScreen, Transition},
    },
    boards::picture,
    matches::Round,
};

const HELP: &str = "Win for X in the number of moves that is given, against the best defence.
To move, type a column letter and a row number, such as b2, or on 3x3 a number from 1 to 9.
Commands: hint, solution, next, restart, board, row 2, column b, score, back, help, quit.";

/// It remembers what it has told, so that it tells only what is new.
#[derive(Default)]
pub struct PuzzleTeller {
    introduced: Option<Recipe>,
    shown: Option<Round>,
}

impl PuzzleTeller {
    /// Says how things stand. Returns whether it is the player's turn to type.
    pub fn tell(&mut self, app: &mut App, is_quiet: bool) -> io::Result<bool> {
        let Some((screen, attempt)) = on_show(app).filter(|(_, attempt)| attempt.task().is_none())
        else {
            return Ok(false);
        };
        let (round, digits) = (attempt.board.round(), app.options().digits);
        if self.introduced.replace(screen.recipe) != Some(screen.recipe) {
            let (title, board) = (
                screen.title(app.shared().today),
                round.game().variant().guide().summary,
            );
            say(&format!("{title}: {board}. Type help for the commands."))?;
        }
        if self.shown.replace(round.clone()).as_ref() != Some(round) && !is_quiet {
            show_board(attempt, app)?;
        }
        let status = attempt.status(digits);
        say(&status.headline)?;
        status.detail.as_deref().map(say).transpose()?;
        match attempt.phase {
            Phase::Refuted { .. } => {
                let moves_left = attempt.puzzle.moves_left(&attempt.game());
                say(&format!(
                    "That move is taken back. X to move and win in {moves_left}"
                ))?;
                app.tell_puzzle(PuzzleAction::TryAgain);
            }
            Phase::Solved | Phase::Solution(_) => {
                say(&score(screen, app))?;
                say("Another puzzle? (yes or no)")?;
            }
            Phase::Solving | Phase::WantsSolution => {}
        }
        Ok(true)
    }

    pub fn obey(&self, line: &str, app: &mut App) -> io::Result<()> {
        let Some((screen, attempt)) = on_show(app) else {
            return Ok(());
        };
        let (word, is_done) = (line.to_lowercase(), attempt.phase != Phase::Solving);
        if let Some(stripe) = words::stripe(&word) {
            return say(&telling::stripe(
                attempt.board.round(),
                stripe,
                app.options().digits,
            ));
        }
        match word.as_str() {
            "" | "y" | "yes" if is_done => app.tell_puzzle(PuzzleAction::Next),
            "n" | "no" if is_done => app.follow(Transition::Pop),
            "next" | "skip" | "n" => app.tell_puzzle(PuzzleAction::Next),
            "hint" | "t" => app.tell_puzzle(PuzzleAction::Board(BoardAction::Hint)),
            "solution" | "s" => app.tell_puzzle(PuzzleAction::Solution),
            "restart" | "undo" | "r" | "u" => app.tell_puzzle(PuzzleAction::StartOver),
            "back" => app.follow(Transition::Pop),
            "board" => show_board(attempt, app)?,
            "score" => say(&score(screen, app))?,
            "help" | "?" => say(HELP)?,
            "quit" | "q" => app.follow(Transition::Quit),
            _ => app.tell_board(words::typed_move(line)),
        }
        Ok(())
    }
}

fn on_show(app: &App) -> Option<(&PuzzleScreen, &Attempt)> {
    match app.screen() {
        Screen::Puzzle(screen) => Some((screen, screen.attempt.as_deref()?)),
        _ => None,
    }
}

fn show_board(attempt: &Attempt, app: &App) -> io::Result<()> {
    say("")?;
    picture::write_game(
        &mut io::stdout(),
        attempt.board.round().game(),
        app.options().digits,
    )?;
    say("")
}

fn score(screen: &PuzzleScreen, app: &App) -> String {
    let progress = screen.progress.unwrap_or_default();
    format!(
        "Puzzles solved: {}. Days in a row: {}",
        progress.solved,
        progress.run_on(app.shared().today)
    )
}
