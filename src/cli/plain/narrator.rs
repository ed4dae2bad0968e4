//! What the line-by-line game says about a board.

use std::io;

use super::{console::say, words};
use crate::{
    app::{
        Digits,
        board::{Board, Hint},
        notation::{describe, rules_in_words},
        status::{DEAD, beyond_the_result, computers_move, hint_words, standing},
    },
    cli::picture,
    matches::{Match, Round, Seat},
};

/// It remembers what it has told, so that it tells only what is new.
pub struct Narrator {
    digits: Digits,
    told: Option<Match>,
    has_told_hint: bool,
}

impl Narrator {
    pub fn new(digits: Digits) -> Self {
        Self {
            digits,
            told: None,
            has_told_hint: false,
        }
    }

    /// The board's answer to the last line.
    pub fn notice(&self, board: &Board) -> io::Result<()> {
        let Some(notice) = &board.notice else {
            return Ok(());
        };
        let words = notice.words(board.round(), self.digits);
        match notice.complaint() {
            Some(complaint) => say(&format!("{complaint}: {words}")),
            None => say(&words),
        }
    }

    pub fn news(&mut self, board: &Board) -> io::Result<()> {
        let (match_, round) = (board.match_(), board.round());
        if self.told.take_if(|told| told.id() != match_.id()).is_some() {
            say("")?;
        }
        if self.told.is_none() {
            say(&format!(
                "Tic-tac-toe: {}. Type help for the commands.",
                describe(round.game().rules())
            ))?;
            self.notice(board)?;
        }
        if let Some(Hint::Given(analysis)) = board.hint
            && !self.has_told_hint
        {
            say(&hint_words(&analysis, round.game().rules(), self.digits))?;
        }
        self.has_told_hint = matches!(board.hint, Some(Hint::Given(_)));
        if self.told.as_ref() != Some(match_) {
            self.position(match_)?;
            self.told = Some(match_.clone());
        }
        Ok(())
    }

    /// What the player is to do now.
    pub fn prompt(&self, board: &Board) -> io::Result<()> {
        let round = board.round();
        if round.is_dead() {
            say(&format!("{DEAD}. Type draw to call it a draw"))?;
        }
        if board.match_().winner().is_some() {
            say("Play a rematch? (yes or no)")
        } else if round.is_over() {
            say("Play another round? (yes or no)")
        } else if board.is_paused {
            say("Paused. An empty line goes on")
        } else {
            say(&standing(round).1)
        }
    }

    pub fn help(&self, round: &Round, is_interactive: bool) -> io::Result<()> {
        let rules = round.game().rules();
        let digits = if Digits::apply_to(rules) {
            "a number from 1 to 9, or "
        } else {
            ""
        };
        say(&rules_in_words(rules).replace(". ", ".\n"))?;
        say(&format!(
            "To move, type {digits}a column letter and a row number, such as b2."
        ))?;
        say(&format!("Commands: {}.", words::list(is_interactive)))
    }

    fn position(&self, match_: &Match) -> io::Result<()> {
        let round = match_.round();
        let moves_told = self.told.as_ref().map(|told| told.round().moves().len());
        if moves_told.is_some_and(|told| told + 1 == round.moves().len())
            && let Some(played) = computers_move(round, self.digits)
        {
            say(&played)?;
        }
        say("")?;
        picture::write_game(&mut io::stdout(), round.game(), Some(self.digits), None)?;
        say("")?;
        if round.is_over() {
            let score = match_.score();
            let wins = Seat::BOTH
                .map(|seat| format!("{}: {}", round.players()[seat].name, score.wins[seat]));
            say(&standing(round).1)?;
            beyond_the_result(match_).as_deref().map(say).transpose()?;
            say(&format!(
                "Score. {}, draws: {}",
                wins.join(", "),
                score.draws
            ))?;
        }
        Ok(())
    }
}
