//! Asking a bot for a move in any position, whatever it has been told before.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
    sync::atomic::AtomicBool,
};

use tictactoe::{Cell, Game, Swap2};

use super::{
    codingame,
    error::{BotError, Forfeit, Offence},
    gomocup,
    process::{BotProcess, Transcript},
    session::{Answer, Session, TimeControl},
};
use crate::{
    matches::{BotCommand, Protocol},
    notation::text::escaped,
};

const CR_LF: &str = "has CR LF line ends, so save it with LF alone";

pub struct Bot {
    command: BotCommand,
    time: TimeControl,
    session: Option<Session>,
    /// Of the process that last failed.
    failed_transcript: Transcript,
}

impl Bot {
    /// It has no process until it is asked for a move.
    pub fn new(command: BotCommand, time: TimeControl) -> Self {
        Self {
            command,
            time,
            session: None,
            failed_transcript: Transcript::default(),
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

    /// The bot's move in `game`. A CodinGame bot is `offered` a list, but any legal move counts.
    ///
    /// Neither protocol can be relied on to go back, so unless `game` is one move further than the bot
    /// knows, it gets a new process.
    pub fn choose_move(
        &mut self,
        game: &Game,
        offered: &[Cell],
        cancelled: &AtomicBool,
    ) -> Result<Answer, BotError> {
        let mut session = self.session_for(game)?;
        let answer = match self.command.protocol {
            Protocol::Gomocup => gomocup::ask(&mut session, game, cancelled),
            Protocol::CodinGame => {
                if session.known.is_none() {
                    session = codingame::catch_up(session, || self.spawn(), game, cancelled)?;
                }
                codingame::ask(&mut session, game, offered, cancelled)
            }
        };
        self.conclude(session, answer)
    }

    /// All that a Gomocup bot does in its turn of Swap2. The protocol cannot ask for a part of a turn.
    pub fn play_swap2(
        &mut self,
        game: &Game,
        swap2: Swap2,
        cancelled: &AtomicBool,
    ) -> Result<Vec<Answer>, BotError> {
        if !game.moves().is_empty() && swap2.options(game.moves().len()).is_empty() {
            return Err(BotError::CannotStart(
                "it cannot go on in the middle of its turn of Swap2, so undo or restart".to_owned(),
            ));
        }
        let mut session = self.session_for(game)?;
        let answers = gomocup::ask_for_swap2(&mut session, game, swap2, cancelled);
        self.conclude(session, answers)
    }

    fn session_for(&mut self, game: &Game) -> Result<Session, BotError> {
        let unplayable = |why: &str| BotError::CannotStart(why.to_owned());
        (self.command.protocol.check(game.variant(), false)).map_err(unplayable)?;
        match self.session.take() {
            Some(session) if session.can_go_on_to(game) => Ok(session),
            _ => self.spawn(),
        }
    }

    /// Keeps the process if it has answered.
    fn conclude<T>(
        &mut self,
        mut session: Session,
        answer: Result<T, BotError>,
    ) -> Result<T, BotError> {
        match answer {
            Ok(_) => self.session = Some(session),
            Err(_) => self.failed_transcript = session.process.finish(),
        }
        answer.map_err(|error| match error {
            BotError::Forfeit(forfeit) => self.diagnosed(forfeit).into(),
            error => error,
        })
    }

    /// Ends the bot's game, and returns what it has printed in it.
    pub fn finish(&mut self) -> Transcript {
        let Some(mut session) = self.session.take() else {
            return std::mem::take(&mut self.failed_transcript);
        };
        if self.command.protocol == Protocol::Gomocup {
            gomocup::end(&mut session);
        }
        session.process.finish()
    }

    fn spawn(&self) -> Result<Session, BotError> {
        if !self.command.folder().is_dir() {
            let folder = escaped(&self.command.folder().to_string_lossy());
            return Err(BotError::CannotStart(format!(
                "its folder is gone: {folder}"
            )));
        }
        let process = BotProcess::spawn(&self.command).map_err(|error| {
            let program = &self.command.program;
            let exists = self.command.folder().join(program).is_file();
            let why = match error.kind() {
                ErrorKind::NotFound if self.cr_lf_script().is_some() => format!("it {CR_LF}"),
                ErrorKind::NotFound if exists && !program.contains('/') => {
                    format!("for a file in this folder, write ./{program}")
                }
                ErrorKind::NotFound if exists => {
                    "the interpreter on its first line is not there".to_owned()
                }
                _ if exists => format!("{error}. For a script, put its interpreter first"),
                _ if self.command.folder().join(&self.command.line).is_file() => {
                    "put quotes around a path that has a space in it".to_owned()
                }
                _ => error.to_string(),
            };
            BotError::CannotStart(format!("cannot start {program}: {why}"))
        })?;
        Ok(Session {
            process,
            per_move: self.time.per_move,
            margin: self.time.margin_for(self.command.protocol),
            known: None,
            has_been_asked: false,
            is_started: false,
        })
    }

    /// `forfeit`, with its likely cause or remedy.
    fn diagnosed(&self, mut forfeit: Forfeit) -> Forfeit {
        match forfeit.offence {
            Offence::Timeout if forfeit.remedy.is_none() => forfeit.with_remedy(
                "Does it flush its output after each answer? If it only needs longer, raise --margin or --time.",
            ),
            Offence::Crash if !forfeit.has_answered => {
                if let Some(script) = self.cr_lf_script() {
                    forfeit.cause += &format!(": {script} {CR_LF}");
                }
                forfeit
            }
            _ => forfeit,
        }
    }

    /// The script of the command, if CR LF line ends break it. The system takes the CR for part of the name on
    /// a `#!` line, and a shell takes it for part of each command. Other interpreters do not mind.
    fn cr_lf_script(&self) -> Option<&str> {
        let BotCommand {
            program, arguments, ..
        } = &self.command;
        let is_shell = Path::new(program).file_name()?.to_str()?.ends_with("sh");
        let first_line = |script: &str| {
            let (file, mut start) = (File::open(self.command.folder().join(script)), Vec::new());
            file.ok()?.take(256).read_to_end(&mut start).ok()?;
            start.split(|&byte| byte == b'\n').next().map(Vec::from)
        };
        let is_broken = |line: Vec<u8>| line.ends_with(b"\r") && line.starts_with(b"#!");
        if first_line(program).is_some_and(is_broken) {
            return Some(program);
        }
        let script = arguments.iter().find(|word| !word.starts_with('-'))?;
        (is_shell && first_line(script)?.ends_with(b"\r")).then_some(script)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let (Protocol::Gomocup, Some(session)) = (self.command.protocol, &mut self.session) {
            gomocup::end(session);
        }
    }
}
