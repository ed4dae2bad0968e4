//! The referee's side of CodinGame's protocol, for 3x3 and Ultimate.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use fastrand::Rng;
use tictactoe::{Action, Cell, Game};

use super::{
    error::{BotError, Offence, quote},
    process::{BotProcess, Deadline},
    session::{Answer, NamedCell, Session},
};

/// The limits on replaying a game to a bot that keeps choosing other moves.
const MAX_REPLAYS: usize = 30;
const REPLAY_PATIENCE: Duration = Duration::from_secs(5);

/// The order of the list of legal moves. CodinGame's own referee shuffles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListOrder {
    Reading,
    Reversed,
    /// By this seed and the moves so far, so that the same moves always give the same list.
    Shuffled(u64),
}

impl ListOrder {
    pub fn legal_moves(self, game: &Game) -> Vec<Cell> {
        let mut moves = game.legal_moves();
        match self {
            Self::Reading => {}
            Self::Reversed => moves.reverse(),
            Self::Shuffled(seed) => {
                let mix = |seed: u64, cell: &Cell| {
                    let index = cell.row * game.rules().cols() + cell.col;
                    Rng::with_seed(seed ^ index as u64).u64(..)
                };
                Rng::with_seed(game.moves().iter().fold(seed, mix)).shuffle(&mut moves);
            }
        }
        moves
    }
}

/// Tells the bot the opponent's last move and the moves that it is `offered`, and reads its own.
pub(super) fn ask(
    session: &mut Session,
    game: &Game,
    offered: &[Cell],
    cancelled: &AtomicBool,
) -> Result<Answer, BotError> {
    let line = |cell: &Cell| format!("{} {}\n", cell.row, cell.col);
    let last_move = game.moves().last().map_or("-1 -1\n".to_owned(), line);
    let moves: String = offered.iter().map(line).collect();
    let question = format!("{last_move}{}\n{moves}", offered.len());
    session.ask_for_move(game, question, cancelled, read_move)
}

/// Any words after the two numbers are the bot's own remarks.
fn read_move(process: &mut BotProcess, deadline: &mut Deadline) -> Result<NamedCell, BotError> {
    let (mut line, mut follows_blank_line) = (process.read_line(deadline)?, false);
    while line.trim().is_empty() {
        (line, follows_blank_line) = (process.read_line(deadline)?, true);
    }
    let mut numbers = line.split_whitespace().map(str::parse);
    let (Some(Ok(row)), Some(Ok(col))) = (numbers.next(), numbers.next()) else {
        let cause = format!(
            "answered \"{}\" instead of a row and a column",
            quote(&line)
        );
        let forfeit = process.forfeit(Offence::Junk, cause);
        return Err(forfeit
            .with_remedy("Debugging messages belong on standard error.")
            .into());
    };
    Ok(NamedCell {
        row,
        col,
        is_malformed: follows_blank_line || !is_spaced_exactly(&line),
        line,
    })
}

/// CodinGame wants one space between the numbers, none before them, and one after them only before a remark.
fn is_spaced_exactly(line: &str) -> bool {
    let mut parts = line.splitn(3, ' ');
    let mut is_number = || parts.next().is_some_and(|part| part.parse::<i64>().is_ok());
    is_number() && is_number() && parts.next() != Some("")
}

/// Brings a new bot to its turn in `game`. The protocol cannot set up a position, so the game is replayed.
///
/// A bot that answers as it did before needs nothing more. Any other gets a new process, and is offered
/// only its old move each time. One that ignores the list too may still repeat itself by chance.
pub(super) fn catch_up(
    mut session: Session,
    spawn: impl Fn() -> Result<Session, BotError>,
    game: &Game,
    cancelled: &AtomicBool,
) -> Result<Session, BotError> {
    if replay(
        &mut session,
        game,
        |position, _| position.legal_moves(),
        cancelled,
    )? {
        return Ok(session);
    }
    let started = Instant::now();
    for _ in 1..MAX_REPLAYS {
        session = spawn()?;
        if replay(&mut session, game, |_, old_move| vec![old_move], cancelled)? {
            return Ok(session);
        }
        if started.elapsed() > REPLAY_PATIENCE {
            break;
        }
    }
    Err(BotError::CannotReplay)
}

/// Returns whether the bot made the moves that its side has made in `game`.
fn replay(
    session: &mut Session,
    game: &Game,
    offer: fn(&Game, Cell) -> Vec<Cell>,
    cancelled: &AtomicBool,
) -> Result<bool, BotError> {
    let mut position = Game::new(game.variant(), game.opener());
    for &cell in game.moves() {
        let is_bots_turn = position.turn() == game.turn();
        if is_bots_turn
            && ask(session, &position, &offer(&position, cell), cancelled)?.action
                != Action::Place(cell)
        {
            return Ok(false);
        }
        position.play(cell).map_err(|_| BotError::CannotReplay)?;
    }
    Ok(true)
}
