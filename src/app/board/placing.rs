//! From the cursor, a digit or a typed coordinate to a mark on the board.

use std::time::Duration;

use tictactoe::{Cell, Foul, SmallBoard};

use super::{Board, Method, Notice};
use crate::{
    app::Digits,
    matches::{Command, Refusal},
};

impl Board {
    /// The small board in which a digit places a mark: the only one allowed, or the one picked.
    pub fn board_in_play(&self) -> Option<SmallBoard> {
        let mut playable = self.round().game().small_boards();
        playable.retain(|board| {
            board.is_playable && self.picked.is_none_or(|picked| picked == board.place)
        });
        playable.pop().filter(|_| playable.is_empty())
    }

    /// Whether a digit would pick a small board, since the move may be made in several.
    pub fn must_pick_board(&self) -> bool {
        let game = self.round().game();
        self.board_in_play().is_none() && game.small_boards().iter().any(|board| board.is_playable)
    }

    /// Where only some boards may be played in, the cursor goes to the nearest of them by itself.
    pub(super) fn follow_the_play(&mut self) {
        let game = self.round().game();
        if game.small_boards().is_empty() {
            return;
        }
        let in_play = self.board_in_play();
        let aim = in_play.map_or(self.cursor, |board| board.cell(Cell::new(1, 1)));
        let allowed = game
            .legal_moves()
            .into_iter()
            .filter(|&cell| in_play.is_none_or(|board| board.within(cell).is_some()));
        let nearest =
            allowed.min_by_key(|cell| cell.row.abs_diff(aim.row) + cell.col.abs_diff(aim.col));
        self.cursor = nearest.unwrap_or(self.cursor);
    }

    pub(super) fn move_cursor(&mut self, down: isize, right: isize) {
        let Cell { row, col } = self.cursor;
        let target = Cell::new(
            row.saturating_add_signed(down),
            col.saturating_add_signed(right),
        );
        if self.round().game().grid().contains(target) && !self.round().is_over() {
            self.cursor = target;
            self.picked = self.picked.filter(|_| {
                self.board_in_play()
                    .and_then(|board| board.within(target))
                    .is_some()
            });
        }
    }

    pub(super) fn place_typed(&mut self, text: &str, digits: Digits, now: Duration) {
        let rules = self.round().game().grid();
        if let Ok(digit @ 0..=9) = text.parse()
            && !self.round().game().small_boards().is_empty()
            && !self.round().is_over()
        {
            return self.use_digit_on_small_boards(digit, digits, now);
        }
        let has_digits = Digits::apply_to(rules);
        let by_digit = text
            .parse()
            .ok()
            .filter(|_| has_digits)
            .and_then(|digit| digits.cell(digit));
        let by_coordinate = text.parse().ok().filter(|&cell| rules.contains(cell));
        let method = if has_digits && by_coordinate.is_none() {
            Method::Number
        } else {
            Method::Pointed
        };
        match by_digit.or(by_coordinate) {
            Some(cell) => self.place(cell, method, now),
            None if self.round().is_over() => {
                self.notice = Some(Notice::Invalid(method, Refusal::RoundOver))
            }
            None => self.notice = Some(Notice::NoSuchCell(method, text.to_owned())),
        }
    }

    pub(super) fn place(&mut self, cell: Cell, method: Method, now: Duration) {
        let on_turn = self.round().seat_after(self.round().moves().len());
        let placed = match self.human_seat(on_turn) {
            Some(seat) => self.request(seat, Command::Place(cell), now),
            None => Err(Refusal::NotYourTurn.into()),
        };
        match placed {
            Ok(()) => {
                self.cursor = cell;
                self.follow_the_play();
            }
            Err(Notice::Refused(refusal)) if refusal != Refusal::NotYourTurn => {
                self.notice = Some(Notice::Invalid(method, refusal))
            }
            Err(notice) => self.notice = Some(notice),
        }
    }

    fn use_digit_on_small_boards(&mut self, digit: u8, digits: Digits, now: Duration) {
        let boards = self.round().game().small_boards();
        let is_humans_turn = self
            .round()
            .turn()
            .is_some_and(|seat| self.round().players()[seat].is_human());
        match (digits.cell(digit), self.board_in_play()) {
            _ if !is_humans_turn => self.notice = Some(Notice::Refused(Refusal::NotYourTurn)),
            (None, _) if self.picked.is_some() => self.picked = None,
            (None, _) => self.notice = Some(Notice::NoSuchCell(Method::Number, digit.to_string())),
            (Some(within), Some(board)) => self.place(board.cell(within), Method::Number, now),
            (Some(place), None) => match boards
                .into_iter()
                .find(|board| board.place == place && !board.is_playable)
            {
                Some(closed) => {
                    self.notice = Some(Notice::Invalid(
                        Method::Number,
                        Refusal::Foul(Foul::ClosedBoard(closed)),
                    ))
                }
                None => {
                    self.picked = Some(place);
                    self.follow_the_play();
                }
            },
        }
    }
}
