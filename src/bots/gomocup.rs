//! The manager's side of Gomocup's protocol, for k in a row. It names a cell by its column first.

use std::{mem, sync::atomic::AtomicBool, time::Duration};

use tictactoe::{Action, Cell, Game, Swap2, Swap2Choice, Swap2Step};

use super::{
    error::{BotError, Forfeit, Offence, quote},
    process::{BotProcess, Deadline},
    session::{Answer, NamedCell, Session},
};

/// For the answer to `START`, before which an engine may load its weights.
const START_TIME: Duration = Duration::from_secs(10);
/// From `END` until the bot is killed.
const END_TIME: Duration = Duration::from_secs(1);
/// Only the time for a move is limited. Engines keep the time for the game in 32 bits.
const UNLIMITED_TIME_LEFT: i32 = i32::MAX;

pub fn ask(session: &mut Session, game: &Game, cancelled: &AtomicBool) -> Result<Answer, BotError> {
    let is_new = session.known.is_none();
    start(session, game, cancelled)?;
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
    session.ask_for_move(game, question, cancelled, read_move)
}

/// All that the bot does in its turn of Swap2, which must be at its start. The first answer has the time.
pub fn ask_for_swap2(
    session: &mut Session,
    game: &Game,
    swap2: Swap2,
    cancelled: &AtomicBool,
) -> Result<Vec<Answer>, BotError> {
    start(session, game, cancelled)?;
    let marks: String = game
        .moves()
        .iter()
        .map(|&cell| coordinates(cell) + "\r\n")
        .collect();
    let question = format!("INFO time_left {UNLIMITED_TIME_LEFT}\r\nSWAP2BOARD\r\n{marks}DONE\r\n");
    let is_swap = |line: &str| line.eq_ignore_ascii_case("SWAP");
    let is_answer = |line: &str| is_swap(line) || parse_move(line).is_some();
    let (line, time, is_late) = session.ask(question, cancelled, |process, deadline| {
        read_answer(
            process,
            "SWAP2BOARD",
            "answer to SWAP2BOARD",
            deadline,
            is_answer,
        )
    })?;

    let points = Vec::from_iter(line.split_whitespace().map_while(parse_move));
    let choice = match (swap2.step(game.moves().len()), points.len()) {
        (Swap2Step::Propose, 3) => None,
        (Swap2Step::Choose | Swap2Step::ChooseSide, 0) if is_swap(&line) => Some(Swap2Choice::Swap),
        (Swap2Step::Choose | Swap2Step::ChooseSide, 1) => Some(Swap2Choice::Stay),
        (Swap2Step::Choose, 2) => Some(Swap2Choice::PlaceTwo),
        _ => {
            let (line, marks) = (quote(&line), game.moves().len());
            let cause =
                format!("answered \"{line}\", which Swap2 does not allow after {marks} marks");
            return Err(session.process.forfeit(Offence::Junk, cause).into());
        }
    };
    let (mut actions, mut game) = (Vec::from_iter(choice.map(Action::Choose)), game.clone());
    for (col, row) in points {
        let named = NamedCell {
            row,
            col,
            line: line.clone(),
            is_malformed: false,
        };
        actions.push(Action::Place(session.play(&named, &mut game)?));
    }
    let mut answers = Vec::from_iter(actions.into_iter().map(|action| Answer::new(action, None)));
    (answers[0].time, answers[0].is_late) = (Some(time), is_late);
    Ok(answers)
}

pub fn end(session: &mut Session) {
    session.process.send("END\r\n".to_owned());
    session.process.wait_for_exit(END_TIME);
}

/// Does nothing if the bot has been started.
fn start(session: &mut Session, game: &Game, cancelled: &AtomicBool) -> Result<(), BotError> {
    if mem::replace(&mut session.is_started, true) {
        return Ok(());
    }
    let (process, grid) = (&mut session.process, game.rules());
    // These come first, because an engine may take long to act on them, as when it allocates its table.
    // A limit of 0 is none.
    let per_move = format!("timeout_turn {}", session.per_move.as_millis());
    let rule = format!("rule {}", u8::from(grid.is_exact()));
    for info in [&per_move, "timeout_match 0", "max_memory 0", &rule] {
        process.send(format!("INFO {info}\r\n"));
    }
    let command = if grid.rows() == grid.cols() {
        format!("START {}", grid.rows())
    } else {
        format!("RECTSTART {},{}", grid.cols(), grid.rows())
    };
    process.send(format!("{command}\r\n"));

    let deadline = &mut Deadline::after(START_TIME + session.margin, cancelled);
    let is_final =
        |line: &str| line.eq_ignore_ascii_case("OK") || starts_with_any(line, &["ERROR"]);
    let line = match read_answer(process, &command, "OK", deadline, is_final) {
        Err(BotError::Forfeit(forfeit)) if forfeit.offence == Offence::Timeout => {
            let cause = format!("did not start: it {}", forfeit.cause);
            let remedy = "Does it flush its output? If it only starts slowly, raise --margin.";
            return Err(Forfeit { cause, ..forfeit }.with_remedy(remedy).into());
        }
        result => result?,
    };
    if !line.eq_ignore_ascii_case("OK") {
        let forfeit = process.forfeit(Offence::Refusal, refusal(&command, &line));
        let remedy = "Give a --size that it plays, which for most bots is 15 or 20.";
        return Err(forfeit.with_remedy(remedy).into());
    }
    Ok(())
}

pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.col, cell.row)
}

fn read_move(process: &mut BotProcess, deadline: &mut Deadline) -> Result<NamedCell, BotError> {
    loop {
        let is_answer =
            |line: &str| parse_move(after_word("SUGGEST", line).unwrap_or(line)).is_some();
        let line = read_answer(process, "to move", "move as x,y", deadline, is_answer)?;
        if let Some(suggestion) = after_word("SUGGEST", &line) {
            process.send(format!("PLAY {suggestion}\r\n"));
        } else if let Some((col, row)) = parse_move(&line) {
            return Ok(NamedCell {
                row,
                col,
                line,
                is_malformed: false,
            });
        }
    }
}

/// As Piskvork does, it reads two numbers and ignores the rest of the line.
fn parse_move(line: &str) -> Option<(i64, i64)> {
    let (x, rest) = line.split_once(',')?;
    let y = rest.trim_start().split([',', ' ', '\t']).next()?;
    Some((x.trim().parse().ok()?, y.parse().ok()?))
}

/// The next line for which `is_answer` holds. As in c-gomoku-cli, every other line is skipped: even an
/// `UNKNOWN` may only be about an `INFO`. If no answer comes, the last such line is likely to say why.
fn read_answer(
    process: &mut BotProcess,
    request: &str,
    expected: &str,
    deadline: &mut Deadline,
    is_answer: impl Fn(&str) -> bool,
) -> Result<String, BotError> {
    let mut skipped: Option<String> = None;
    let mut forfeit = loop {
        let line = match process.read_line(deadline) {
            Ok(line) => line.trim().to_owned(),
            Err(BotError::Forfeit(forfeit)) => break forfeit,
            Err(error) => return Err(error),
        };
        if is_answer(&line) {
            return Ok(line);
        }
        if !line.is_empty() && !starts_with_any(&line, &["MESSAGE", "DEBUG"]) {
            skipped = Some(line);
        }
    };
    match skipped {
        Some(line) if starts_with_any(&line, &["ERROR", "UNKNOWN"]) => {
            (forfeit.offence, forfeit.cause) = (Offence::Refusal, refusal(request, &line));
        }
        Some(line) => {
            let line = quote(&line);
            forfeit.cause += &format!(". It last printed \"{line}\", which is no {expected}");
        }
        None => {}
    }
    Err(forfeit.into())
}

fn refusal(request: &str, line: &str) -> String {
    format!("refused {request}: \"{}\"", quote(line))
}

fn starts_with_any(line: &str, words: &[&str]) -> bool {
    words.iter().any(|word| after_word(word, line).is_some())
}

/// The rest of `line`, if it begins with `word` in any case.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}
