//! A match being played: the cursor, and what each action does to the round.

use std::time::Duration;

use tictactoe::{Analysis, Cell, MoveError};

use super::{
    Action, Answer, Digits, Match, Purpose,
    notation::parse_coordinate,
    status::{Entry, Notice, Refusal},
};

/// How long a result ignores Enter.
const RESULT_PAUSE: Duration = Duration::from_millis(500);
/// Presses closer together than this are one held key.
const KEY_REPEAT: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Wanted,
    Given(Analysis),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub contest: Match,
    pub cursor: Cell,
    /// The answer to the last action, shown until the next.
    pub notice: Option<Notice>,
    /// It lasts as long as the position does.
    pub hint: Option<Hint>,
    next_round_from: Duration,
}

impl Play {
    pub fn new(contest: Match) -> Self {
        let rules = contest.game().rules();
        let cursor = Cell::new(rules.rows() / 2, rules.cols() / 2);
        Self {
            notice: contest.is_practice().then_some(Notice::Practising),
            contest,
            cursor,
            hint: None,
            next_round_from: Duration::ZERO,
        }
    }

    pub fn update(&mut self, action: Action, digits: Digits, now: Duration) {
        let was_over = self.contest.is_over();
        self.notice = None;
        if matches!(action, Action::Undo | Action::Redo | Action::CallDraw) {
            self.hint = None;
        }
        match action {
            Action::Confirm | Action::Place(_) if was_over => self.ask_for_next_round(now),
            Action::Up | Action::Down | Action::Left | Action::Right | Action::Digit(_)
                if was_over => {}
            Action::Hint if was_over => {}
            Action::Confirm | Action::Place(_) | Action::Digit(_) | Action::Hint
                if self.contest.computer_to_move().is_some() =>
            {
                self.notice = Some(Notice::NotYourTurn);
            }
            Action::Review if !was_over => self.notice = Some(Notice::NotOverYet),
            Action::Hint => self.hint = Some(Hint::Wanted),
            Action::CallDraw => {
                self.notice =
                    (!was_over && !self.contest.call_draw()).then_some(Notice::StillWinnable)
            }
            Action::Up => self.move_cursor(-1, 0),
            Action::Down => self.move_cursor(1, 0),
            Action::Left => self.move_cursor(0, -1),
            Action::Right => self.move_cursor(0, 1),
            Action::Confirm => self.place(self.cursor, Entry::Pointed),
            Action::Place(cell) => self.place(cell, Entry::Pointed),
            Action::Digit(digit) => self.place_digit(digit, digits),
            Action::Undo => self.notice = (!self.contest.undo()).then_some(Notice::NothingToUndo),
            Action::Redo => self.notice = (!self.contest.redo()).then_some(Notice::NothingToRedo),
            Action::Restart => self.restart(),
            Action::Swap => {
                self.contest.swap_symbols();
                self.notice = Some(Notice::Swapped);
            }
            _ => {}
        }
        if !was_over && self.contest.is_over() {
            self.next_round_from = now + RESULT_PAUSE;
        }
    }

    /// What this board needs from the engine.
    pub fn wants(&self) -> Option<Purpose> {
        self.contest
            .computer_to_move()
            .map(Purpose::Reply)
            .or((self.hint == Some(Hint::Wanted)).then_some(Purpose::Hint))
    }

    pub fn answer(&mut self, answer: Answer, now: Duration) {
        match answer {
            Answer::Move(cell) => {
                if self.contest.play(cell).is_ok() {
                    self.notice
                        .take_if(|notice| *notice == Notice::NotYourTurn || self.contest.is_over());
                    self.next_round_from = now + RESULT_PAUSE;
                }
            }
            Answer::Analysis(analysis) => {
                (self.hint, self.cursor, self.notice) =
                    (Some(Hint::Given(analysis)), analysis.best, None)
            }
        }
    }

    /// Plays a typed digit or coordinate. `text` must be safe to print.
    pub fn enter(&mut self, text: &str, digits: Digits) {
        let rules = self.contest.game().rules();
        let has_digits = Digits::apply_to(rules);
        let by_digit = text
            .parse()
            .ok()
            .filter(|_| has_digits)
            .and_then(|digit| digits.cell(digit));
        let by_coordinate = parse_coordinate(text).filter(|&cell| rules.contains(cell));
        let entry = if has_digits && by_coordinate.is_none() {
            Entry::Number
        } else {
            Entry::Pointed
        };
        self.notice = None;
        match by_digit.or(by_coordinate) {
            _ if self.contest.is_over() => {
                self.notice = Some(Notice::Invalid(entry, Refusal::RoundOver))
            }
            Some(cell) => self.place(cell, entry),
            None => {
                self.notice = Some(Notice::Invalid(entry, Refusal::NoSuchCell(text.to_owned())))
            }
        }
    }

    pub fn reset_score(&mut self) {
        self.contest.reset_score();
        self.notice = Some(Notice::ScoreReset);
    }

    fn ask_for_next_round(&mut self, now: Duration) {
        if now < self.next_round_from {
            self.next_round_from = self.next_round_from.max(now + KEY_REPEAT);
        } else {
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.contest.restart();
        *self = Self::new(self.contest.clone());
        self.notice = self
            .notice
            .take()
            .or(self.contest.can_redo().then_some(Notice::Restarted));
    }

    fn move_cursor(&mut self, down: isize, right: isize) {
        let Cell { row, col } = self.cursor;
        let target = Cell::new(
            row.saturating_add_signed(down),
            col.saturating_add_signed(right),
        );
        if self.contest.game().rules().contains(target) {
            self.cursor = target;
        }
    }

    fn place_digit(&mut self, digit: u8, digits: Digits) {
        if !Digits::apply_to(self.contest.game().rules()) {
            self.notice = Some(Notice::DigitsDoNotApply);
        } else if let Some(cell) = digits.cell(digit) {
            self.place(cell, Entry::Number);
        } else {
            self.notice = Some(Notice::Invalid(
                Entry::Number,
                Refusal::NoSuchCell(digit.to_string()),
            ));
        }
    }

    fn place(&mut self, cell: Cell, entry: Entry) {
        match self.contest.play(cell) {
            Ok(()) => (self.cursor, self.hint) = (cell, None),
            Err(MoveError::Taken(mark)) => {
                self.notice = Some(Notice::Invalid(entry, Refusal::Taken(cell, mark)))
            }
            Err(MoveError::OffBoard | MoveError::GameOver) => {}
        }
    }
}
