//! A match as it is played at this keyboard: the cursor, the hint, and what each action does.
//! The play screen and the practice screen each have one.

mod keys;
mod notice;
mod placing;
mod remote;

use std::time::Duration;

pub use notice::{Method, Notice};
use tictactoe::{Cell, Level, Outcome, RatedMove, Study};

use super::{Answer, Digits, Shared, Task, coach::Overlay, friend::Session};
use crate::matches::{Command, Match, Refusal, Round, Seat};

/// How long a result ignores Enter.
const RESULT_PAUSE: Duration = Duration::from_millis(500);
/// Presses closer together than this are one held key.
const KEY_REPEAT: Duration = Duration::from_millis(150);
/// How long a winning line takes to light from end to end.
const SWEEP: Duration = Duration::from_millis(330);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardAction {
    MoveCursor {
        down: isize,
        right: isize,
    },
    PlaceAtCursor,
    Place(Cell),
    Digit(u8),
    /// A digit or a coordinate as it was typed. It must be safe to print.
    Typed(String),
    Hint,
    /// Turns the overlay on or off.
    Values,
    /// Stops two computers, or lets them go on.
    Pause,
    /// Clears the board, or starts the next round or a rematch if this one is over.
    Restart,
    /// Enter after a result: a restart, once the result has had time to be seen.
    Again,
    /// Says that the match goes on, and listens for its friend or calls them.
    Resume,
    /// Accepts or declines the friend's offer.
    AnswerOffer(bool),
    /// It has been told, and need not stay.
    DismissNotice,
    Command(Command),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    Wanted,
    Given(Box<Study>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    match_: Match,
    pub cursor: Cell,
    /// The answer to the last action, shown until the next.
    pub notice: Option<Notice>,
    /// It lasts as long as the position does.
    pub hint: Option<Hint>,
    pub overlay: Overlay,
    /// It matters only in a match that has a link.
    pub session: Session,
    pub is_paused: bool,
    /// The small board that a digit has picked for a move that may be made in several.
    picked: Option<Cell>,
    /// When the winning line was made, if that was seen to happen.
    won: Option<Duration>,
    /// Until when Enter is ignored.
    result_pause: Duration,
}

impl Board {
    pub fn new(match_: Match, notice: Option<Notice>) -> Self {
        let round = match_.round();
        let mut board = Self {
            cursor: round.moves().last().copied().unwrap_or(centre(round)),
            match_,
            notice,
            hint: None,
            overlay: Overlay::default(),
            session: Session::default(),
            is_paused: false,
            picked: None,
            won: None,
            result_pause: Duration::ZERO,
        };
        board.follow_the_play();
        board
    }

    pub fn match_(&self) -> &Match {
        &self.match_
    }

    pub fn round(&self) -> &Round {
        self.match_.round()
    }

    /// Whether the computer has both seats.
    pub fn is_watched(&self) -> bool {
        !self.round().players().has_human()
    }

    /// Who would give the round up: the human on turn, or else the only human.
    pub fn resigning_seat(&self) -> Option<Seat> {
        self.human_seat(self.round().turn()?)
    }

    /// How much of a winning line is lit, from 0 to 1.
    pub fn sweep(&self, shared: &Shared) -> f32 {
        match self.won {
            Some(won) if shared.options.motion => shared
                .now
                .saturating_sub(won)
                .div_duration_f32(SWEEP)
                .min(1.0),
            _ => 1.0,
        }
    }

    pub fn act(&mut self, action: BoardAction, shared: &mut Shared) {
        let (digits, now) = (shared.options.digits, shared.now);
        self.notice = None;
        match action {
            BoardAction::MoveCursor { down, right } => self.move_cursor(down, right),
            BoardAction::PlaceAtCursor => self.place(self.cursor, Method::Pointed, now),
            BoardAction::Place(cell) => self.place(cell, Method::Pointed, now),
            BoardAction::Digit(_) if self.round().is_over() => {}
            BoardAction::Digit(_) if !Digits::serve(self.round().game()) => {
                self.notice = Some(Notice::DigitsDoNotApply);
            }
            BoardAction::Digit(digit) => self.place_typed(&digit.to_string(), digits, now),
            BoardAction::Typed(text) => self.place_typed(&text, digits, now),
            BoardAction::Hint | BoardAction::Values if self.role().is_some() => {
                self.notice = Some(Notice::CoachMustWait)
            }
            BoardAction::Hint => self.ask_for_hint(),
            BoardAction::Values => self.overlay.is_on = !self.overlay.is_on,
            BoardAction::Resume if self.role().is_some() => self.connect(),
            BoardAction::Resume => self.notice = Some(Notice::Resumed),
            BoardAction::AnswerOffer(is_accepted) => self.answer_offer(is_accepted, now),
            BoardAction::DismissNotice => {}
            BoardAction::Pause => self.is_paused = !self.is_paused,
            BoardAction::Again if !self.accepts_enter(now) => {}
            BoardAction::Restart | BoardAction::Again => {
                let command = match self.match_.winner() {
                    Some(_) => Command::Rematch,
                    None if self.round().is_over() => Command::NextRound,
                    None => Command::Rewind(0),
                };
                self.start_again(command, shared);
            }
            BoardAction::Command(command) => self.command(command, now),
        }
    }

    /// Whether Enter may leave the result. A key that is still held from the last move may not.
    pub fn accepts_enter(&mut self, now: Duration) -> bool {
        let is_too_soon = now < self.result_pause;
        if is_too_soon {
            self.result_pause = self.result_pause.max(now + KEY_REPEAT);
        }
        !is_too_soon
    }

    /// Begins another try with `command`, which should not go as the last one did.
    pub fn start_again(&mut self, command: Command, shared: &mut Shared) {
        self.command(command, shared.now);
        self.cursor = centre(self.round());
        (self.is_paused, self.picked) = (false, None);
        self.follow_the_play();
        shared.seed.advance();
    }

    /// The computer's, if it is to move.
    pub fn level_on_turn(&self) -> Option<Level> {
        let round = self.round();
        round.players()[round.turn()?].mover.level()
    }

    /// What this board needs from the engine.
    pub fn task(&self) -> Option<Task> {
        let round = self.round();
        match self.level_on_turn() {
            _ if round.is_over() => None,
            Some(level) if !self.is_paused => Some(Task::Reply(round.game().clone(), level)),
            _ if self.hint == Some(Hint::Wanted) => Some(Task::Hint(round.game().clone())),
            _ => self.overlay.task(round.game()),
        }
    }

    /// The hint that is on show.
    pub fn given_hint(&self) -> Option<&Study> {
        match &self.hint {
            Some(Hint::Given(study)) => Some(study),
            Some(Hint::Wanted) | None => None,
        }
    }

    /// The moves that the overlay shows.
    pub fn values(&self) -> &[RatedMove] {
        if self.round().is_over() {
            &[]
        } else {
            self.overlay.moves(self.round().game())
        }
    }

    pub fn answer(&mut self, task: &Task, answer: Answer, now: Duration) {
        match (task, answer) {
            (_, Answer::Move(cell)) => {
                let Some(seat) = self.round().turn() else {
                    return;
                };
                let is_placed = self.obey(seat, Command::Place(cell), now).is_ok();
                // Any other notice stays, so that a quick reply does not take it away unread.
                let is_outdated = self.notice == Some(Notice::Refused(Refusal::NotYourTurn))
                    || self.round().is_over()
                    || self.is_watched();
                if is_placed && is_outdated {
                    self.notice = None;
                }
            }
            (Task::Values(game, effort), Answer::Study(study)) => {
                self.overlay.record(game, *effort, study.moves)
            }
            (_, Answer::Study(study)) => {
                (self.cursor, self.picked) = (study.analysis.best, None);
                self.hint = Some(Hint::Given(Box::new(study)));
                self.notice = None;
            }
            (_, Answer::Puzzle(_)) => {}
        }
    }

    fn ask_for_hint(&mut self) {
        match self.round().turn() {
            Some(seat) if self.round().players()[seat].is_human() => self.hint = Some(Hint::Wanted),
            Some(_) => self.notice = Some(Notice::Refused(Refusal::NotYourTurn)),
            None => {}
        }
    }

    fn command(&mut self, command: Command, now: Duration) {
        let last_mover = self.round().seat_after(self.round().moves().len()).other();
        let preferred = if command == Command::Resign {
            last_mover.other()
        } else {
            last_mover
        };
        let seat = self.human_seat(preferred).unwrap_or(preferred);
        self.notice = match self.request(seat, command.clone(), now) {
            Ok(()) if self.role().is_some() => None,
            Ok(()) => Notice::after(&command, &self.match_),
            Err(notice) => Some(notice),
        };
        // Two computers would play a move again as soon as it was taken back.
        if self.is_watched() && matches!(command, Command::Undo | Command::Redo) {
            self.is_paused = true;
        }
    }

    /// The seat for which this keyboard speaks: `preferred`, unless the computer has that.
    fn human_seat(&self, preferred: Seat) -> Option<Seat> {
        [preferred, preferred.other()]
            .into_iter()
            .find(|&seat| self.round().players()[seat].is_human())
    }

    /// What this keyboard asks for.
    fn request(&mut self, seat: Seat, command: Command, now: Duration) -> Result<(), Notice> {
        match self.role() {
            Some(role) => self.request_remotely(role, &command, now),
            None => Ok(self.obey(seat, command, now)?),
        }
    }

    /// Passes `command` to the match, and keeps what depends on the position in step with it.
    fn obey(&mut self, seat: Seat, command: Command, now: Duration) -> Result<(), Refusal> {
        let (moves, was_over) = (self.round().moves().len(), self.round().is_over());
        self.match_.obey(seat, command)?;
        let is_over = self.round().is_over();
        if self.round().moves().len() != moves || is_over != was_over {
            self.forget_the_position(now);
        }
        Ok(())
    }

    fn forget_the_position(&mut self, now: Duration) {
        (self.hint, self.picked) = (None, None);
        self.follow_the_play();
        let has_line = matches!(self.round().game().outcome(), Outcome::Win(_));
        self.won = has_line.then_some(now);
        self.result_pause = now + RESULT_PAUSE;
    }
}

pub fn centre(round: &Round) -> Cell {
    let rules = round.game().grid();
    Cell::new(rules.rows() / 2, rules.cols() / 2)
}
