//! Asking a bot for a move in any position, whatever it has been told before.

use std::{
    io::ErrorKind,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use tictactoe::{Cell, Game};

use super::{
    codingame::{self, FIRST_MOVE_FACTOR},
    error::{BotError, Offence},
    gomocup,
    process::{BotProcess, Deadline},
};
use crate::{
    matches::{BotCommand, Protocol},
    text::escaped,
};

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

pub struct Bot {
    command: BotCommand,
    time: TimeControl,
    session: Option<Session>,
    /// Whether a CodinGame bot is known to play only the moves that it is offered.
    pub obeys_move_list: bool,
}

/// One process, which plays one game.
pub(super) struct Session {
    pub process: BotProcess,
    pub time: TimeControl,
    /// The game as it stood after the bot's last move. `None` before its first.
    pub known: Option<Game>,
    /// How long that move took.
    elapsed: Duration,
}

/// A move as the bot gave it, which may not even be on the board.
pub(super) struct NamedCell {
    pub row: i64,
    pub col: i64,
    /// The whole line.
    pub answer: String,
}

impl Bot {
    /// It has no process until it is asked for a move.
    pub fn new(command: BotCommand, time: TimeControl) -> Self {
        Self {
            command,
            time,
            session: None,
            obeys_move_list: false,
        }
    }

    /// Starts the process at once, so that a wrong command is noticed before anything is played.
    pub fn started(command: BotCommand, time: TimeControl) -> Result<Self, BotError> {
        let mut bot = Self::new(command, time);
        bot.session = Some(bot.spawn()?);
        Ok(bot)
    }

    pub fn command(&self) -> &BotCommand {
        &self.command
    }

    /// The bot's move in `game`, which is legal, and how long the bot took. Neither protocol can be relied
    /// on to go back, so unless `game` is one move further than the bot knows, it gets a new process.
    pub fn choose_move(
        &mut self,
        game: &Game,
        cancelled: &AtomicBool,
    ) -> Result<(Cell, Duration), BotError> {
        let protocol = self.command.protocol;
        let unplayable = |why: &str| BotError::CannotStart(why.to_owned());
        protocol.check(game.variant()).map_err(unplayable)?;
        let mut session = match self.session.take() {
            Some(session) if session.can_go_on_to(game) => session,
            _ => self.spawn()?,
        };
        let cell = match protocol {
            Protocol::Gomocup => gomocup::ask(&mut session, game, cancelled)?,
            Protocol::CodinGame => {
                if session.known.is_none() && self.obeys_move_list {
                    codingame::dictate(&mut session, game, cancelled)?;
                } else if session.known.is_none() {
                    session = codingame::catch_up(session, || self.spawn(), game, cancelled)?;
                }
                codingame::ask(&mut session, game, &game.legal_moves(), cancelled)?
            }
        };
        let elapsed = session.elapsed;
        self.session = Some(session);
        Ok((cell, elapsed))
    }

    fn spawn(&self) -> Result<Session, BotError> {
        if let Some(gone) = self
            .command
            .folder
            .as_ref()
            .filter(|folder| !folder.is_dir())
        {
            let folder = escaped(&gone.to_string_lossy());
            return Err(BotError::CannotStart(format!(
                "its folder is gone: {folder}"
            )));
        }
        let process = BotProcess::spawn(&self.command).map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::PermissionDenied => ". For a script, put its interpreter first",
                _ => "",
            };
            let program = &self.command.program;
            BotError::CannotStart(format!("cannot start {program}: {error}{advice}"))
        })?;
        Ok(Session {
            process,
            time: self.time,
            known: None,
            elapsed: Duration::ZERO,
        })
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let (Protocol::Gomocup, Some(session)) = (self.command.protocol, &mut self.session) {
            gomocup::end(session);
        }
    }
}

impl Session {
    /// The symbols do not matter, since no protocol speaks of them.
    fn can_go_on_to(&self, game: &Game) -> bool {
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
