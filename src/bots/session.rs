//! One process of a bot and its clock: what the two protocols share.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use tictactoe::{Cell, Game};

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

/// A legal move, and how it was made.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub cell: Cell,
    /// `None` if the player was not asked, as for the moves of an opening.
    pub time: Option<Duration>,
    /// It was over the limit, but inside the margin.
    pub is_late: bool,
    /// CodinGame's own referee would not have read it.
    pub is_malformed: bool,
}

impl Answer {
    pub fn new(cell: Cell, time: Option<Duration>) -> Self {
        Self {
            cell,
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

    /// Sends `question`, and plays the answer in `game`.
    pub fn ask_for_move(
        &mut self,
        game: &Game,
        question: String,
        cancelled: &AtomicBool,
        read_move: fn(&mut BotProcess, &mut Deadline) -> Result<NamedCell, BotError>,
    ) -> Result<Answer, BotError> {
        let limit = match self.known {
            Some(_) => self.per_move,
            None => (FIRST_MOVE_FACTOR * self.per_move).max(MIN_FIRST_MOVE_TIME),
        };
        let started = Instant::now();
        self.process.send(question);
        let deadline = &mut Deadline::after(limit + self.margin, cancelled);
        let named = read_move(&mut self.process, deadline)?;
        let time = started.elapsed();

        // A negative number is as far off the board as any.
        let [row, col] =
            [named.row, named.col].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        let (cell, mut after) = (Cell::new(row, col), game.clone());
        if let Err(why) = after.play(cell) {
            let cause = format!("made the illegal move \"{}\": {why}", quote(&named.line));
            return Err(self.process.forfeit(Offence::IllegalMove, cause).into());
        }
        self.known = Some(after);
        Ok(Answer {
            cell,
            time: Some(time),
            is_late: time > limit,
            is_malformed: named.is_malformed,
        })
    }
}
