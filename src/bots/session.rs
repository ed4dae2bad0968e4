//! One process of a bot and its clock: what the two protocols share.

use std::time::{Duration, Instant};

use tictactoe::{Cell, Game};

use super::{
    error::{BotError, Offence},
    process::{BotProcess, Deadline},
};

/// A bot may think this many times as long about its first move.
pub const FIRST_MOVE_FACTOR: u32 = 10;
/// How late a bot may be in the arena. Strong bots use all their time by their own clock, and this
/// covers the pipes and a machine that has other work to do.
const MARGIN: Duration = Duration::from_millis(200);
/// A CodinGame bot's first move includes starting the program, which no short time for a move makes quicker.
const MIN_FIRST_MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    /// What a bot is meant to use for a move.
    pub per_move: Duration,
    /// After this long it forfeits.
    pub limit: Duration,
    /// The limit for the first answer of a CodinGame bot.
    pub first_limit: Duration,
}

impl TimeControl {
    pub fn strict(per_move: Duration) -> Self {
        Self {
            per_move,
            limit: per_move + MARGIN,
            first_limit: (FIRST_MOVE_FACTOR * per_move).max(MIN_FIRST_MOVE_TIME) + MARGIN,
        }
    }
}

/// One process, which plays one game.
pub(super) struct Session {
    pub process: BotProcess,
    pub time: TimeControl,
    /// The game as it stood after the bot's last move. `None` before its first.
    pub known: Option<Game>,
    /// How long that move took.
    pub elapsed: Duration,
}

/// A move as the bot gave it, which may not even be on the board.
pub(super) struct NamedCell {
    pub row: i64,
    pub col: i64,
    /// The whole line.
    pub answer: String,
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
        mut deadline: Deadline,
        read_move: fn(&mut BotProcess, &mut Deadline) -> Result<NamedCell, BotError>,
    ) -> Result<Cell, BotError> {
        let started = Instant::now();
        self.process.send(question);
        let NamedCell { row, col, answer } = read_move(&mut self.process, &mut deadline)?;
        self.elapsed = started.elapsed();

        // A negative number is as far off the board as any.
        let [row, col] = [row, col].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        let (cell, mut after) = (Cell::new(row, col), game.clone());
        if let Err(error) = after.play(cell) {
            return Err((self.process).forfeit(Offence::IllegalMove(answer, error.to_string())));
        }
        self.known = Some(after);
        Ok(cell)
    }
}
