//! The manager's side of Gomocup's protocol, for k in a row. It names a cell by its column first.

use std::{sync::atomic::AtomicBool, time::Duration};

use tictactoe::{Cell, Game};

use super::{
    error::{BotError, Offence},
    process::{BotProcess, Deadline},
    session::{NamedCell, Session},
};

/// For the answer to `START`, before which an engine may load its weights.
const START_TIME: Duration = Duration::from_secs(5);
/// From `END` until the bot is killed.
const END_TIME: Duration = Duration::from_secs(1);
/// Only the time for a move is limited. Engines keep the time for the game in 32 bits.
const UNLIMITED_TIME_LEFT: i32 = i32::MAX;

pub fn ask(session: &mut Session, game: &Game, cancelled: &AtomicBool) -> Result<Cell, BotError> {
    let is_new = session.known.is_none();
    if is_new {
        start(session, game, cancelled)?;
    }
    let stone = |&cell: &Cell| {
        let owner = if game.mark_at(cell) == Some(game.turn()) {
            1
        } else {
            2
        };
        format!("{},{owner}\r\n", coordinates(cell))
    };
    let command = match game.moves() {
        [] => "BEGIN".to_owned(),
        [_, _, ..] if is_new => {
            let stones: String = game.moves().iter().map(stone).collect();
            format!("BOARD\r\n{stones}DONE")
        }
        [.., last] => format!("TURN {}", coordinates(*last)),
    };
    let question = format!("INFO time_left {UNLIMITED_TIME_LEFT}\r\n{command}\r\n");
    let deadline = Deadline::after(session.time.limit, cancelled);
    session.ask_for_move(game, question, deadline, read_move)
}

pub fn end(session: &mut Session) {
    session.process.send("END\r\n".to_owned());
    session.process.wait_for_exit(END_TIME);
}

fn start(session: &mut Session, game: &Game, cancelled: &AtomicBool) -> Result<(), BotError> {
    let (process, grid) = (&mut session.process, game.rules());
    let command = if grid.rows() == grid.cols() {
        format!("START {}", grid.rows())
    } else {
        format!("RECTSTART {},{}", grid.cols(), grid.rows())
    };
    process.send(format!("{command}\r\n"));
    let answer = read_answer(
        process,
        &command,
        &mut Deadline::after(START_TIME, cancelled),
    )?;
    if !answer.eq_ignore_ascii_case("OK") {
        return Err(process.forfeit(Offence::Junk(answer, "OK")));
    }
    // A limit of 0 is none, and rule 0 lets a longer line win too.
    let per_move = format!("timeout_turn {}", session.time.per_move.as_millis());
    for info in [&per_move, "timeout_match 0", "max_memory 0", "rule 0"] {
        process.send(format!("INFO {info}\r\n"));
    }
    Ok(())
}

pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.col, cell.row)
}

fn read_move(process: &mut BotProcess, deadline: &mut Deadline) -> Result<NamedCell, BotError> {
    let mut answer = read_answer(process, "to move", deadline)?;
    if let Some(suggestion) = after_word("SUGGEST", &answer) {
        process.send(format!("PLAY {suggestion}\r\n"));
        answer = read_answer(process, "to move", deadline)?;
    }
    let numbers = answer.split_once(',');
    match numbers.map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
        Some((Ok(col), Ok(row))) => Ok(NamedCell { row, col, answer }),
        _ => Err(process.forfeit(Offence::Junk(answer, "a move as x,y"))),
    }
}

/// The next line that is more than a remark. `request` is what an `ERROR` would refuse.
fn read_answer(
    process: &mut BotProcess,
    request: &str,
    deadline: &mut Deadline,
) -> Result<String, BotError> {
    loop {
        let line = process.read_line(deadline)?;
        let starts_with = |word| after_word(word, &line).is_some();
        if starts_with("ERROR") || starts_with("UNKNOWN") {
            return Err(process.forfeit(Offence::Refusal(line, request.to_owned())));
        }
        if !starts_with("MESSAGE") && !starts_with("DEBUG") {
            return Ok(line);
        }
    }
}

/// The rest of `line`, if it begins with `word` in any case.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}
