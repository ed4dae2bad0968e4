//! Noticing that a player types a cell's name straight at the board, without `:` before it.
//!
//! The `j` of `j10` moves the cursor, and the `2` of `b2` is a move by itself. So taken one by one, the keys of
//! a name would play another cell.

use std::time::Duration;

use tictactoe::{Cell, Game};

use super::App;
use crate::{
    control::{CoachState, Context, MatchCommand},
    notation::DigitLayout,
    tui::{
        event::{Event, Input, Key, Reply, WindowFit},
        screens::PromptScreen,
        shortcuts::on_us_layout,
    },
    wording::play::name_not_played,
};

/// Keys that each mean something by themselves belong together only if they come within this time.
const TYPING_PAUSE: Duration = Duration::from_secs(1);

/// What the last key at the board may turn out to have begun.
#[derive(Clone, Debug, Default)]
pub enum CellNameEntry {
    #[default]
    Nothing,
    Letter(PressedLetter),
    /// In Ultimate a digit has made a move at this time. An Enter after it would make another.
    Digit(Duration),
    /// The name cannot be played any more, so its digits and its Enter do nothing.
    Abandoned,
}

#[derive(Clone, Debug)]
pub struct PressedLetter {
    letter: char,
    at: Duration,
    /// The position at which it was pressed.
    game: Game,
    coach: CoachState,
    /// How many screens lay on the lowest one then.
    depth: usize,
    effect: LetterEffect,
}

/// What a letter has done as a shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LetterEffect {
    Unbound,
    /// It moved the cursor, say, or opened the menu or the values.
    Reversible,
    /// It restarted the round, say, so a name would no longer mean the cell that the player saw.
    ChangedRound,
}

impl PressedLetter {
    /// Whether `next` makes the start of a cell's name of it. `is_shortcut` tells whether `next` is a letter
    /// that means something by itself.
    fn is_continued_by(&self, next: char, is_shortcut: bool, now: Duration) -> bool {
        let name = format!("{}{next}", on_us_layout(self.letter));
        let is_unbound = self.effect == LetterEffect::Unbound;
        let is_coordinate = name
            .parse()
            .is_ok_and(|cell: Cell| self.game.rules().contains(cell));
        if !DigitLayout::usable_in(&self.game) {
            return is_coordinate || is_unbound && next.is_ascii_digit();
        }
        // `hh` is a pair of Ultimate, but far more often two steps to the left.
        let is_pair = self.game.variant().is_ultimate()
            && DigitLayout::Phone.parse_pair(&name).is_some()
            && (is_unbound || !is_shortcut);
        (is_coordinate || is_pair) && (is_unbound || now < self.at + TYPING_PAUSE)
    }
}

impl CellNameEntry {
    /// Whether `key` is the rest of a name that has been dealt with.
    fn swallows(&self, key: Key, now: Duration) -> bool {
        match (self, key) {
            (Self::Digit(at), Key::Enter) => now < *at + TYPING_PAUSE,
            (Self::Abandoned, Key::Enter | Key::Char('0'..='9')) => true,
            _ => false,
        }
    }
}

impl App {
    /// A key that is no text, unless it turns out to be part of a cell's name.
    pub(super) fn on_shortcut(
        &mut self,
        typed: Key,
        cell_name_entry: CellNameEntry,
        cx: &mut Context,
    ) {
        let key = typed.as_shortcut(cx.options.top_row);
        if cell_name_entry.swallows(key, cx.now) {
            self.cell_name_entry = if key == Key::Enter {
                CellNameEntry::Nothing
            } else {
                cell_name_entry
            };
            return;
        }
        let character = match (key, typed) {
            (Key::Char(digit @ '0'..='9'), _) => digit,
            (_, Key::Char(character)) => character,
            _ => return self.dispatch(Input::Key(key), cx),
        };
        let hints = self.top().component().key_hints();
        let is_arrow = !matches!(key, Key::Char(_));
        let is_shortcut = is_arrow || hints.iter().any(|hint| hint.button == Some(key));
        // While a side must be chosen no cell can be played, so a digit after a shortcut is that choice.
        let is_choosing =
            (self.top().board()).is_some_and(|it| it.controller.round().must_choose());
        if let CellNameEntry::Letter(first) = cell_name_entry
            && (first.effect == LetterEffect::Unbound || !is_choosing)
            && first.is_continued_by(character, is_shortcut, cx.now)
        {
            return self.type_cell_name(&first, character, cx);
        }

        let (depth, before) = (self.above.len(), self.playable_board(self.above.len()));
        self.dispatch(Input::Key(key), cx);
        let Some((game, coach)) = before.filter(|_| self.fit != WindowFit::TooSmall) else {
            return;
        };
        let effect = match self.playable_board(depth) {
            Some((now, _)) if now != game => LetterEffect::ChangedRound,
            None => LetterEffect::ChangedRound,
            Some(_) if is_shortcut => LetterEffect::Reversible,
            Some(_) => LetterEffect::Unbound,
        };
        if character.is_alphabetic() {
            let (letter, at) = (character, cx.now);
            self.cell_name_entry = CellNameEntry::Letter(PressedLetter {
                letter,
                at,
                game,
                coach,
                depth,
                effect,
            });
        } else if character.is_ascii_digit()
            && game.variant().is_ultimate()
            && effect == LetterEffect::ChangedRound
        {
            self.cell_name_entry = CellNameEntry::Digit(cx.now);
        }
    }

    /// The position on the screen at `depth` if a person can move there, and the state of its coach.
    fn playable_board(&self, depth: usize) -> Option<(Game, CoachState)> {
        let from_top = self.above.len().checked_sub(depth)?;
        let controller = self.screens().nth(from_top)?.board()?.controller;
        let shown = || (controller.round().game().clone(), controller.coach_state());
        controller.takes_moves().then(shown)
    }

    /// Takes back what the letter did as a shortcut, and opens the prompt with the name so far.
    fn type_cell_name(&mut self, first: &PressedLetter, second: char, cx: &mut Context) {
        self.above.truncate(first.depth);
        let board = self
            .top()
            .board()
            .filter(|_| first.effect != LetterEffect::ChangedRound);
        let Some(board) = board else {
            self.cell_name_entry = CellNameEntry::Abandoned;
            return self.show_alert(&name_not_played(first.letter), cx);
        };
        let prompt = PromptScreen::open(
            board.controller.round(),
            &format!("{}{second}", first.letter),
        );
        let (mut before, now) = (first.coach.clone(), board.controller.coach_state());
        if before != now {
            // After a pause the player has had time to read what the coach showed.
            before.is_helped |= now.is_helped && cx.now >= first.at + TYPING_PAUSE;
            let restore = Reply::Command(MatchCommand::RestoreCoach(before));
            self.on_event(&Event::Reply(restore), cx);
        }
        self.above.push(prompt);
    }
}
