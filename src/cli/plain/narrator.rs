//! What the line-by-line game says about a board, and when.

use std::io;

use super::{
    console::say,
    friend, telling,
    words::{self, Enquiry},
};
use crate::{
    app::{
        Digits,
        board::Board,
        notation::share_command,
        status::{DEAD, beyond_the_result, hint_words, standing, what_applies},
    },
    boards::picture,
    matches::{Match, Round},
};

/// It remembers what it has told, so that it tells only what is new.
pub struct Narrator {
    digits: Digits,
    /// Boards are printed only when they are asked for.
    pub is_quiet: bool,
    /// The match whose moves have been told.
    told: Option<Match>,
    /// The round as it stood when a turn last began.
    shown: Option<Round>,
    has_told_hint: bool,
}

impl Narrator {
    pub fn new(digits: Digits) -> Self {
        Self {
            digits,
            is_quiet: false,
            told: None,
            shown: None,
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

    /// What has happened since this was last called.
    pub fn news(&mut self, board: &Board) -> io::Result<()> {
        let (match_, round) = (board.match_(), board.round());
        match self
            .told
            .replace(match_.clone())
            .filter(|told| told.id() == match_.id())
        {
            Some(told) if told.round().number() == round.number() => {
                self.moves_since(told.round(), board)?
            }
            Some(_) => say(&format!("Round {}", round.number()))?,
            None => {
                let (variant, guide) = (round.game().variant(), round.game().variant().guide());
                let name = if variant.is_resizable() {
                    "Tic-tac-toe"
                } else {
                    &guide.name
                };
                say(&format!(
                    "{name}: {}. Type help for the commands.",
                    guide.summary
                ))?;
                self.notice(board)?;
                self.shown = None;
            }
        }
        let hint = hint_words(board, self.digits);
        if let Some(words) = hint.as_ref().filter(|_| !self.has_told_hint) {
            say(words)?;
        }
        self.has_told_hint = hint.is_some();
        Ok(())
    }

    /// The board, if it has changed, and what the player is to do now. So a move and the computer's
    /// reply get one board between them.
    pub fn begin_turn(&mut self, board: &Board) -> io::Result<()> {
        let (match_, round) = (board.match_(), board.round());
        if self.shown.replace(round.clone()).as_ref() != Some(round) {
            if !self.is_quiet {
                self.picture(round)?;
            }
            if round.is_over() {
                self.result(match_)?;
            }
        }
        if friend::tell_what_is_urgent(board)? {
            return Ok(());
        }
        if round.is_dead() {
            say(&format!("{DEAD}. Type draw to call it a draw"))?;
        }
        if match_.winner().is_some() {
            say("Play a rematch? (yes or no)")
        } else if round.is_over() {
            say("Play another round? (yes or no)")
        } else if board.is_paused {
            say("Paused. An empty line goes on")
        } else {
            what_applies(board, self.digits)
                .as_deref()
                .map(say)
                .transpose()?;
            say(&standing(round).1)
        }
    }

    pub fn answer(
        &mut self,
        enquiry: Enquiry,
        match_: &Match,
        is_interactive: bool,
    ) -> io::Result<()> {
        let round = match_.round();
        match enquiry {
            Enquiry::Board => self.picture(round),
            Enquiry::Stripe(stripe) => say(&telling::stripe(round, stripe, self.digits)),
            Enquiry::Moves => say(&telling::moves(round, self.digits)),
            Enquiry::Score => say(&telling::score(match_)),
            Enquiry::Share => say(&share_command(round.game())),
            Enquiry::Help => help(round, is_interactive),
            Enquiry::Quiet(is_quiet) => {
                self.is_quiet = is_quiet;
                say(if is_quiet {
                    "No more boards. Type board for one, or boards to have them again"
                } else {
                    "Boards are printed again"
                })
            }
        }
    }

    fn moves_since(&self, told: &Round, board: &Board) -> io::Result<()> {
        let round = board.round();
        let same = told
            .moves()
            .iter()
            .zip(round.moves())
            .take_while(|(then, now)| then == now)
            .count();
        // A restart has said so itself.
        if same < told.moves().len() && board.notice.is_none() {
            say(&telling::taken_back(
                round,
                &told.moves()[same..],
                self.digits,
            ))?;
        }
        (same..round.moves().len())
            .try_for_each(|place| say(&telling::played(round, place, self.digits)))
    }

    fn picture(&self, round: &Round) -> io::Result<()> {
        say("")?;
        picture::write_game(&mut io::stdout(), round.game(), self.digits)?;
        say("")?;
        telling::boards_won(round)
            .iter()
            .try_for_each(|sentence| say(sentence))
    }

    fn result(&self, match_: &Match) -> io::Result<()> {
        let mut sentences = vec![standing(match_.round()).1];
        sentences.extend(telling::winning_lines(match_.round(), self.digits));
        sentences.extend(beyond_the_result(match_));
        sentences.dedup_by(|later, earlier| earlier.starts_with(later.as_str()));
        sentences.push(telling::score(match_));
        say(&sentences.join("\n"))
    }
}

fn help(round: &Round, is_interactive: bool) -> io::Result<()> {
    let guide = round.game().variant().guide();
    let digits = if Digits::serve(round.game()) {
        "a number from 1 to 9, or "
    } else {
        ""
    };
    say(&guide.rules.replace(". ", ".\n"))?;
    guide.picture.iter().try_for_each(|line| say(line))?;
    if !round.game().small_boards().is_empty() {
        say(
            "A number is a cell of the board to play in. Where you may choose the board, a first number picks it.",
        )?;
    }
    say(&format!(
        "To move, type {digits}a column letter and a row number, such as b2."
    ))?;
    say(&format!("Commands: {}.", words::list(is_interactive)))?;
    say("To hear a part of the board, type row 2 or column b. Quiet stops the printed boards.")
}
