//! The ways in which a player names a cell: by the cursor, by typing it, or by one or two digits.

use tictactoe::{Cell, MoveError, Rules, Swap2Choice};

use super::{CommandResult, MatchController};
use crate::{
    control::{Context, InputMethod, MatchEvent, Notice},
    matches::{ChangeError, MatchChange},
    notation::{DigitLayout, games},
};

impl MatchController {
    pub(super) fn place(
        &mut self,
        cell: Cell,
        method: InputMethod,
        cx: &mut Context,
    ) -> CommandResult {
        if self.stopped_bot().is_some() {
            return Err(Notice::BotIsStopped);
        }
        let seat = self.human_seat(self.seat_to_move());
        match self.submit(
            seat.ok_or(ChangeError::NotYourTurn)?,
            MatchChange::Place(cell),
            cx,
        ) {
            Ok(()) => Ok(vec![MatchEvent::Placed(cell)]),
            Err(notice @ Notice::Refused(ChangeError::NotYourTurn | ChangeError::MustChoose)) => {
                Err(notice)
            }
            Err(Notice::Refused(error)) => Err(Notice::InvalidMove(method, error)),
            Err(notice) => Err(notice),
        }
    }

    pub(super) fn place_typed(&mut self, text: &str, cx: &mut Context) -> CommandResult {
        if self.round().must_choose() {
            return self.choose_typed(text, cx);
        }
        let (game, grid) = (self.round().game(), self.round().game().rules());
        let is_ultimate = game.variant().is_ultimate();
        let pair = cx.options.digits.parse_pair(text).filter(|_| is_ultimate);
        // In Ultimate, 05 is a mistyped pair and not the digit 5.
        let may_be_digit = grid == Rules::CLASSIC || is_ultimate && text.len() == 1;
        match (text.parse::<u8>(), pair.or(text.parse().ok())) {
            (Ok(digit @ 0..=9), _) if may_be_digit => self.place_digit(digit, cx),
            (_, Some(cell)) if grid.contains(cell) => self.place(cell, InputMethod::Cell, cx),
            _ => Err(self.no_such_cell(text)),
        }
    }

    /// A choice of Swap2 is named by its number, by its word, or by the mark that it takes.
    fn choose_typed(&mut self, text: &str, cx: &mut Context) -> CommandResult {
        let (options, opener) = (self.round().swap2_choices(), self.round().game().opener());
        let by_number = || {
            options
                .get(text.parse::<usize>().ok()?.checked_sub(1)?)
                .copied()
        };
        let choice = match games::mark(text) {
            Ok(mark) if mark == opener => Some(Swap2Choice::Swap),
            Ok(_) => Some(Swap2Choice::Stay),
            Err(_) => text.parse().ok().or_else(by_number),
        };
        self.check_human_is_to_move()?;
        self.change(
            MatchChange::Choose(choice.ok_or(ChangeError::MustChoose)?),
            cx,
        )
    }

    pub(super) fn place_digit(&mut self, digit: u8, cx: &mut Context) -> CommandResult {
        if self.round().must_choose() {
            return self.choose_typed(&digit.to_string(), cx);
        }
        let game = self.round().game();
        match cx.options.digits.cell(digit) {
            _ if !DigitLayout::usable_in(game) => Err(Notice::DigitsDoNotApply),
            Some(cell) if game.rules() == Rules::CLASSIC => {
                self.place(cell, InputMethod::Digit, cx)
            }
            _ if game.rules() == Rules::CLASSIC || self.round().is_over() => {
                Err(self.no_such_cell(&digit.to_string()))
            }
            _ => self.use_digit_on_small_boards(digit, cx),
        }
    }

    fn no_such_cell(&self, typed: &str) -> Notice {
        let is_classic = self.round().game().rules() == Rules::CLASSIC;
        let method = if is_classic {
            InputMethod::Digit
        } else {
            InputMethod::Cell
        };
        if self.round().is_over() {
            Notice::InvalidMove(method, ChangeError::RoundOver)
        } else {
            Notice::NoSuchCell(method, typed.to_owned())
        }
    }

    /// On a free move the first digit picks a small board, and 0 takes that back.
    fn use_digit_on_small_boards(&mut self, digit: u8, cx: &mut Context) -> CommandResult {
        self.check_human_is_to_move()?;
        let Some(place) = cx.options.digits.cell(digit) else {
            return match self.picked_board.take() {
                Some(_) => Ok(Vec::new()),
                None => Err(Notice::NoSuchCell(InputMethod::Digit, digit.to_string())),
            };
        };
        if let Some(board) = self.board_in_play() {
            return self.place(board.cell(place), InputMethod::Digit, cx);
        }
        let mut boards = self.round().game().small_boards().into_iter();
        if let Some(closed) = boards.find(|board| board.place == place && !board.is_playable) {
            let error =
                ChangeError::IllegalMove(closed.cell(place), MoveError::ClosedBoard(closed));
            return Err(Notice::InvalidMove(InputMethod::Digit, error));
        }
        self.picked_board = Some(place);
        Ok(vec![MatchEvent::BoardPicked])
    }
}
