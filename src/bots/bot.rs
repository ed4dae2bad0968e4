//! Asking a bot for a move in any position, whatever it has been told before.

use std::{io::ErrorKind, sync::atomic::AtomicBool, time::Duration};

use tictactoe::{Cell, Game};

use super::{
    codingame,
    error::BotError,
    gomocup,
    process::BotProcess,
    session::{Session, TimeControl},
};
use crate::{
    matches::{BotCommand, Protocol},
    notation::text::escaped,
};

pub struct Bot {
    command: BotCommand,
    time: TimeControl,
    session: Option<Session>,
    /// Whether a CodinGame bot is known to play only the moves that it is offered.
    pub obeys_move_list: bool,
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
