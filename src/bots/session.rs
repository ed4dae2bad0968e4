//! One process of a bot and its clock: what the two protocols share.

use std::{
    mem,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use tictactoe::{Action, Cell, Game};

use super::{
    error::{BotError, Offence, quote},
    process::{BotProcess, Deadline},
};
use crate::matches::Protocol;

/// A bot may think this many times as long about its first move.
pub const FIRST_MOVE_FACTOR: u32 = 10;
/// The first move includes setting the program up, which no short time for a move makes quicker.
const MIN_FIRST_MOVE_TIME: Duration = Duration::from_secs(1);
/// Strong CodinGame bots use all their time by their own clock. This covers the pipes and a busy machine.
const CODINGAME_MARGIN: Duration = Duration::from_millis(200);
/// What Piskvork and c-gomoku-cli allow.
const GOMOCUP_MARGIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    /// What a bot is meant to use for a move.
    pub per_move: Duration,
    /// How late it may be before it forfeits. With `None`, that depends on its protocol.
    pub margin: Option<Duration>,
}

impl TimeControl {
    pub(super) fn margin_for(self, protocol: Protocol) -> Duration {
        self.margin.unwrap_or(match protocol {
            Protocol::CodinGame => CODINGAME_MARGIN,
            Protocol::Gomocup => GOMOCUP_MARGIN,
        })
    }
}

/// A legal move or choice, and how it was made.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub action: Action,
    /// `None` if the player was not asked, as for the moves of an opening.
    pub time: Option<Duration>,
    /// It was over the limit, but inside the margin.
    pub is_late: bool,
    /// CodinGame's own referee would not have read it.
    pub is_malformed: bool,
}

impl Answer {
    pub fn new(action: Action, time: Option<Duration>) -> Self {
        Self {
            action,
            time,
            is_late: false,
            is_malformed: false,
        }
    }
}

/// One process, which plays one game.
pub(super) struct Session {
    pub process: BotProcess,
    pub per_move: Duration,
    pub margin: Duration,
    /// The game as it stood after the bot's last move. `None` before its first.
    pub known: Option<Game>,
    /// Only its first answer may take longer, even if that was no move but a part of Swap2.
    pub has_been_asked: bool,
    /// Whether a Gomocup bot has accepted `START`.
    pub is_started: bool,
}

/// A move as the bot gave it, which may not even be on the board.
pub(super) struct NamedCell {
    pub row: i64,
    pub col: i64,
    /// The whole line.
    pub line: String,
    pub is_malformed: bool,
}

impl Session {
    /// The symbols do not matter, since no protocol speaks of them.
    pub fn can_go_on_to(&self, game: &Game) -> bool {
        self.known.as_ref().is_none_or(|known| {
            let before_last_move = game.moves().split_last().map(|(_, earlier)| earlier);
            known.variant() == game.variant() && before_last_move == Some(known.moves())
        })
    }

    /// Sends `question`, and reads the answer with `read`. Also returns how long that took, and whether it was late.
    pub fn ask<T>(
        &mut self,
        question: String,
        cancelled: &AtomicBool,
        read: impl FnOnce(&mut BotProcess, &mut Deadline) -> Result<T, BotError>,
    ) -> Result<(T, Duration, bool), BotError> {
        let limit = if mem::replace(&mut self.has_been_asked, true) {
            self.per_move
        } else {
            (FIRST_MOVE_FACTOR * self.per_move).max(MIN_FIRST_MOVE_TIME)
        };
        let started = Instant::now();
        self.process.send(question);
        let answer = read(
            &mut self.process,
            &mut Deadline::after(limit + self.margin, cancelled),
        )?;
        let time = started.elapsed();
        Ok((answer, time, time > limit))
    }

    /// Sends `question`, and plays the answer in `game`.
    pub fn ask_for_move(
        &mut self,
        game: &Game,
        question: String,
        cancelled: &AtomicBool,
        read_move: fn(&mut BotProcess, &mut Deadline) -> Result<NamedCell, BotError>,
    ) -> Result<Answer, BotError> {
        let (named, time, is_late) = self.ask(question, cancelled, read_move)?;
        let mut after = game.clone();
        let cell = self.play(&named, &mut after)?;
        self.known = Some(after);
        Ok(Answer {
            action: Action::Place(cell),
            time: Some(time),
            is_late,
            is_malformed: named.is_malformed,
        })
    }

    /// The bot forfeits unless the move is legal.
    pub fn play(&mut self, named: &NamedCell, game: &mut Game) -> Result<Cell, BotError> {
        // A negative number is as far off the board as any.
        let [row, col] =
            [named.row, named.col].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        let cell = Cell::new(row, col);
        game.play(cell).map(|()| cell).map_err(|why| {
            let cause = format!("made the illegal move \"{}\": {why}", quote(&named.line));
            self.process.forfeit(Offence::IllegalMove, cause).into()
        })
    }
}
