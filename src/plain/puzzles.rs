//! Puzzles, line by line.

use std::{io, ops::ControlFlow};

use tictactoe::Variant;

use super::{
    command,
    console::{PROMPT, say, say_lines, say_sentences},
    describe,
    narrator::{last_notice, print_board},
};
use crate::{
    control::{
        Attempt, Context, Effect, FirstPuzzle, MatchCommand, Notice, Origin, Phase, PuzzleCommand,
        PuzzleController, Refutation,
    },
    matches::Round,
    notation::DigitLayout,
    wording::{self, join_sentences, puzzle::progress},
};

const COMMANDS: &str = "Commands: hint, solution, next, other, restart, share, board, row 2, column b, last, score, \
    back, help, quit.";

/// It remembers what it has said, so that it says only what is new.
pub struct PuzzleDialog {
    pub controller: PuzzleController,
    /// The answer to the last command.
    notice: Option<Notice>,
    introduced: Option<Origin>,
    printed: Option<Round>,
}

impl PuzzleDialog {
    pub fn open(first: FirstPuzzle, cx: &mut Context) -> Box<Self> {
        Box::new(Self {
            controller: PuzzleController::new(first, cx),
            notice: None,
            introduced: None,
            printed: None,
        })
    }

    /// Returns the prompt, or `None` while the engine is at work on this puzzle.
    pub fn say_what_is_new(
        &mut self,
        is_quiet: bool,
        cx: &mut Context,
    ) -> io::Result<Option<&'static str>> {
        let Some(attempt) = self
            .controller
            .attempt()
            .filter(|attempt| attempt.engine_task().is_none())
        else {
            return Ok(None);
        };
        let (round, origin) = (attempt.controller.round(), self.controller.origin());
        let digits = cx.options.digits;
        let is_new = self.introduced.replace(origin.clone()).as_ref() != Some(&origin);
        if is_new {
            introduce(attempt, &origin, cx)?;
        }
        let has_changed = self.printed.replace(round.clone()).as_ref() != Some(round);
        if (is_new || has_changed) && !is_quiet {
            print_board(round, digits)?;
        }
        if let Phase::Refuted(wrong) = &attempt.phase {
            say_refutation(attempt, wrong, digits)?;
            self.controller.apply(PuzzleCommand::TryAgain, cx);
            return Ok(Some(PROMPT));
        }
        let status = wording::puzzle::status(attempt, &origin, self.notice.as_ref(), 0, digits);
        say(&status.headline)?;
        if !status.details.is_empty() {
            say(&join_sentences(&status.details))?;
        }
        if attempt.is_done() {
            say_lines(progress::summary(&self.controller, cx.today()))?;
            say("Another puzzle? (yes or no)")?;
        }
        Ok(Some(PROMPT))
    }

    /// Breaks if the player leaves the puzzles.
    pub fn answer(&mut self, line: &str, cx: &mut Context) -> io::Result<ControlFlow<()>> {
        let Some(attempt) = self.controller.attempt() else {
            return Ok(ControlFlow::Continue(()));
        };
        let (word, round, is_done) = (
            line.to_lowercase(),
            attempt.controller.round(),
            attempt.is_done(),
        );
        match word.as_str() {
            "" | "y" | "yes" if is_done => self.apply(PuzzleCommand::Next, cx),
            "n" | "no" if is_done => return Ok(ControlFlow::Break(())),
            "back" => return Ok(ControlFlow::Break(())),
            "next" | "skip" | "n" => self.apply(PuzzleCommand::Next, cx),
            "other" | "o" => self.apply(PuzzleCommand::NextSeries, cx),
            "hint" | "t" => self.apply(PuzzleCommand::Play(MatchCommand::Hint), cx),
            "solution" | "s" => self.apply(PuzzleCommand::ShowSolution, cx),
            "restart" | "undo" | "r" | "u" => self.apply(PuzzleCommand::StartOver, cx),
            "board" => print_board(round, cx.options.digits)?,
            "last" => say(&describe::last_move(round, cx.options.digits))?,
            "score" => say_lines(progress::summary(&self.controller, cx.today()))?,
            "share" => {
                let line = wording::puzzle::share_line(attempt, &self.controller.origin());
                say(line
                    .as_deref()
                    .unwrap_or("A day's puzzle has a line to share once it is solved"))?;
            }
            "help" | "?" => help(round.game().variant())?,
            "quit" | "q" => cx.send(Effect::Quit),
            word => match command::board_part(word) {
                Some(part) => say(&describe::board_part(round, part, cx.options.digits))?,
                None if is_done => say(command::ROUND_IS_OVER)?,
                None => self.apply(PuzzleCommand::Play(command::typed_move(line)), cx),
            },
        }
        Ok(ControlFlow::Continue(()))
    }

    fn apply(&mut self, command: PuzzleCommand, cx: &mut Context) {
        self.notice = last_notice(self.controller.apply(command, cx));
    }
}

fn introduce(attempt: &Attempt, origin: &Origin, cx: &Context) -> io::Result<()> {
    let title = wording::puzzle::title(origin, cx.today());
    let date = origin
        .day()
        .map(|day| format!("{day}, "))
        .unwrap_or_default();
    let board = attempt.game().variant().guide().summary;
    say(&format!(
        "{title}: {date}{board}. Type help for the commands."
    ))
}

/// One line for each move.
fn say_refutation(attempt: &Attempt, wrong: &Refutation, digits: DigitLayout) -> io::Result<()> {
    for moves_shown in 1..=wrong.line.len() {
        let status = wording::puzzle::refutation(attempt, wrong, moves_shown, digits);
        if moves_shown == 1 {
            say(&status.headline)?;
        }
        say(&join_sentences(&status.details))?;
    }
    let goal = wording::puzzle::goal(attempt);
    say(&format!("That move is taken back. {goal}"))
}

fn help(variant: Variant) -> io::Result<()> {
    let how_to_move = match variant {
        Variant::Ultimate | Variant::UltimateMostBoards => wording::play::ULTIMATE_CELL_NAMES,
        _ => {
            "To move, type a column letter and a row number, such as b2, or on 3x3 a number from 1 to 9."
        }
    };
    let text = format!("{} {how_to_move}", wording::puzzle::RULES);
    say_sentences(&text)?;
    say(COMMANDS)
}
