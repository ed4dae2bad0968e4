//! Puzzles, line by line.

use std::{io, ops::ControlFlow};

use super::{
    command,
    console::{PROMPT, say},
    describe,
    narrator::{last_notice, print_board},
};
use crate::{
    control::{
        Context, Effect, MatchCommand, Notice, Phase, PuzzleCommand, PuzzleController, PuzzleSpec,
    },
    matches::Round,
    wording::{self, join_sentences},
};

const HELP: &str = "Win for X in the number of moves that is given, against the best defence.
To move, type a column letter and a row number, such as b2, or on 3x3 a number from 1 to 9.
Commands: hint, solution, next, restart, board, row 2, column b, last, score, back, help, quit.";

/// It remembers what it has said, so that it says only what is new.
pub struct PuzzleDialog {
    pub controller: PuzzleController,
    /// The answer to the last command.
    notice: Option<Notice>,
    introduced: Option<PuzzleSpec>,
    printed: Option<Round>,
}

impl PuzzleDialog {
    pub fn open(first: PuzzleSpec, cx: &mut Context) -> Box<Self> {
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
        let (round, spec, digits) = (
            attempt.controller.round(),
            self.controller.spec(),
            cx.options.digits,
        );
        if self.introduced.replace(spec) != Some(spec) {
            let title = wording::puzzle::title(&self.controller, cx.today);
            let board = round.game().variant().guide().summary;
            say(&format!("{title}: {board}. Type help for the commands."))?;
        }
        if self.printed.replace(round.clone()).as_ref() != Some(round) && !is_quiet {
            print_board(round, digits)?;
        }
        let status = wording::puzzle::status(attempt, self.notice.as_ref(), digits);
        say(&status.headline)?;
        if !status.details.is_empty() {
            say(&join_sentences(&status.details))?;
        }
        if let Phase::Refuted { .. } = attempt.phase {
            say(&format!(
                "That move is taken back. {}",
                wording::puzzle::goal(attempt)
            ))?;
            self.controller.apply(PuzzleCommand::TryAgain, cx);
        } else if attempt.is_done() {
            say(&self.score(cx))?;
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
            "hint" | "t" => self.apply(PuzzleCommand::Play(MatchCommand::Hint), cx),
            "solution" | "s" => self.apply(PuzzleCommand::ShowSolution, cx),
            "restart" | "undo" | "r" | "u" => self.apply(PuzzleCommand::StartOver, cx),
            "board" => print_board(round, cx.options.digits)?,
            "last" => say(&describe::last_move(round, cx.options.digits))?,
            "score" => say(&self.score(cx))?,
            "help" | "?" => say(HELP)?,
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

    fn score(&self, cx: &Context) -> String {
        let progress = self.controller.progress().unwrap_or_default();
        format!(
            "Puzzles solved: {}. Days in a row: {}",
            progress.solved,
            progress.streak_on(cx.today)
        )
    }
}
