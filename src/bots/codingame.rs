//! The referee's side of CodinGame's protocol, for 3x3 and Ultimate.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use tictactoe::{Cell, Game};

use super::{
    error::{BotError, Offence},
    process::{BotProcess, Deadline},
    session::{NamedCell, Session},
};

/// The limits on replaying a game to a bot that keeps choosing other moves.
const MAX_REPLAYS: usize = 30;
const REPLAY_PATIENCE: Duration = Duration::from_secs(5);

/// Tells the bot the opponent's last move and the moves that it is `offered`, and reads its own.
pub fn ask(
    session: &mut Session,
    game: &Game,
    offered: &[Cell],
    cancelled: &AtomicBool,
) -> Result<Cell, BotError> {
    let line = |cell: &Cell| format!("{} {}\n", cell.row, cell.col);
    let last_move = game.moves().last().map_or("-1 -1\n".to_owned(), line);
    let moves: String = offered.iter().map(line).collect();
    let question = format!("{last_move}{}\n{moves}", offered.len());

    let limit = match session.known {
        Some(_) => session.time.limit,
        None => session.time.first_limit,
    };
    let deadline = Deadline::after(limit, cancelled);
    session.ask_for_move(game, question, deadline, read_move)
}

/// Any words after the two numbers are the bot's own remarks.
fn read_move(process: &mut BotProcess, deadline: &mut Deadline) -> Result<NamedCell, BotError> {
    let answer = process.read_line(deadline)?;
    let mut numbers = answer.split_whitespace().map(str::parse);
    match (numbers.next(), numbers.next()) {
        (Some(Ok(row)), Some(Ok(col))) => Ok(NamedCell { row, col, answer }),
        _ => Err(process.forfeit(Offence::Junk(answer, "a row and a column"))),
    }
}

/// Brings a new bot to its turn in `game`. The protocol cannot set up a position, so the game is replayed.
///
/// A bot that answers as it did before needs nothing more. Any other gets a new process, and is offered
/// only its old move each time. One that ignores the list too may still repeat itself by chance.
pub fn catch_up(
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

/// [`catch_up`] for a bot that is known to choose from the moves that it is offered.
pub fn dictate(session: &mut Session, game: &Game, cancelled: &AtomicBool) -> Result<(), BotError> {
    let has_obeyed = replay(session, game, |_, old_move| vec![old_move], cancelled)?;
    has_obeyed.then_some(()).ok_or(BotError::CannotReplay)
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
        if is_bots_turn && ask(session, &position, &offer(&position, cell), cancelled)? != cell {
            return Ok(false);
        }
        position.play(cell).map_err(|_| BotError::CannotReplay)?;
    }
    Ok(true)
}
