//! Gomocup's protocol. A command that cannot be carried out gets `ERROR` and a reason, and the bot goes on,
//! unless it is asked to move under a rule that it does not play.

mod clock;
mod stones;

use std::{
    io::{self, BufRead, Write},
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clock::GameClock;
use stones::{Owner, Stones};
use tictactoe::{Cell, Rules};

use super::{
    EnginePlayer, MoveTime,
    input::{RequestLines, quoted},
};
use crate::bots::gomocup::coordinates;

const ABOUT: &str = concat!(
    "name=\"tictactoe\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\""
);
const UNKNOWN: &str = "UNKNOWN";
/// The value of `INFO rule` for five or more in a row, which is the only one that we play.
const FREESTYLE: usize = 0;
/// The value is a sum of these.
const RULE_NAMES: [(usize, &str); 4] = [
    (1, "exactly five"),
    (2, "a continuous game"),
    (4, "renju"),
    (8, "caro"),
];

/// Answers commands until `END` or the end of the input. `k` in a row win, and no move takes more than `time`.
pub fn serve(
    k: usize,
    player: EnginePlayer,
    time: Option<Duration>,
    input: impl BufRead,
    mut output: impl Write,
) -> anyhow::Result<()> {
    let mut lines = RequestLines::new(input);
    let mut bot = GomocupBot {
        k,
        player,
        clock: GameClock::new(time),
        rule: FREESTYLE.to_string(),
        stones: None,
    };
    let mut follows_unknown = false;
    while let Some(line) = lines.read()? {
        let asked = Instant::now();
        let (command, argument) = split_word(&line);
        // An unknown command may go on as BOARD does, with lines of numbers and then DONE.
        let is_data = command.starts_with(|c: char| c.is_ascii_digit());
        if follows_unknown && (is_data || command == "done") {
            follows_unknown = is_data;
            continue;
        }
        let answer = match command.as_str() {
            "end" => break,
            "info" => {
                if let Err(error) = bot.take_info(argument) {
                    // The manager expects no answer, so this cannot go to the output.
                    let _ = writeln!(io::stderr(), "note: {error:#}");
                }
                continue;
            }
            "board" => match read_board(&mut lines, bot.empty_board())? {
                Some(stones) => bot.answer_board(stones, asked),
                None => break,
            },
            _ => bot.answer(&command, argument, asked),
        };
        follows_unknown = answer.as_deref().is_ok_and(|answer| answer == UNKNOWN);
        match answer {
            Ok(answer) => writeln!(output, "{answer}")?,
            Err(error) => writeln!(output, "ERROR {error:#}")?,
        }
        output.flush()?;
        // c-gomoku-cli skips that ERROR, and would wait for a move until the game's time is up.
        if matches!(command.as_str(), "begin" | "turn" | "board") {
            check_rule(&bot.rule)?;
        }
    }
    Ok(())
}

struct GomocupBot {
    k: usize,
    player: EnginePlayer,
    clock: GameClock,
    /// The value of `INFO rule`, as it was sent.
    rule: String,
    /// `None` until a `START` succeeds.
    stones: Option<Stones>,
}

impl GomocupBot {
    fn take_info(&mut self, info: &str) -> anyhow::Result<()> {
        let (key, value) = split_word(info);
        // Time can be overdrawn, so a negative number is read as 0.
        let number = || match value.parse::<i128>() {
            Ok(number) => Ok(u64::try_from(number.max(0)).unwrap_or(u64::MAX)),
            Err(_) => bail!("INFO {key} needs a whole number, not {}", quoted(value)),
        };
        let time = || number().map(Duration::from_millis);
        match key.as_str() {
            "timeout_turn" => self.clock.set_turn_limit(time()?),
            "timeout_match" => self.clock.set_game_limit(time()?),
            "time_left" => self.clock.set_time_left(time()?),
            "max_memory" => {
                let limit = Some(number()?).filter(|&bytes| bytes > 0);
                self.player.limit_memory(limit);
            }
            "rule" => value.clone_into(&mut self.rule),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, command: &str, argument: &str, asked: Instant) -> anyhow::Result<String> {
        if matches!(
            command,
            "start" | "rectstart" | "restart" | "begin" | "turn"
        ) {
            check_rule(&self.rule)?;
        }
        match command {
            "about" => return Ok(ABOUT.to_owned()),
            "start" | "rectstart" => self.start(command, argument)?,
            "restart" => {
                self.stones = Some(self.empty_board()?);
                self.clock.start_game();
            }
            "takeback" => self.stones()?.remove(parse_cell(argument)?)?,
            "begin" => {
                ensure!(self.stones()?.is_empty(), "BEGIN needs an empty board");
                return self.play(asked);
            }
            "turn" => {
                self.stones()?.add(parse_cell(argument)?, Owner::Opponent)?;
                return self.play(asked);
            }
            _ => return Ok(UNKNOWN.to_owned()),
        }
        Ok("OK".to_owned())
    }

    fn answer_board(
        &mut self,
        stones: anyhow::Result<Stones>,
        asked: Instant,
    ) -> anyhow::Result<String> {
        check_rule(&self.rule)?;
        self.stones = Some(stones?);
        self.play(asked)
    }

    fn start(&mut self, command: &str, size: &str) -> anyhow::Result<()> {
        // The manager has left the old game, even if this one is refused.
        self.stones = None;
        let [width, height] = if command == "start" {
            let [side] = parse_numbers(size, "a size, such as 15")?;
            [side, side]
        } else {
            parse_numbers(size, "a width and a height, such as 19,15")?
        };
        let k = self.k;
        let rules = Rules::new(height, width, k).with_context(|| {
            format!("cannot play {k} in a row on a board {width} wide and {height} high")
        })?;
        self.stones = Some(Stones::new(rules));
        self.clock.start_game();
        Ok(())
    }

    fn play(&mut self, asked: Instant) -> anyhow::Result<String> {
        let limit = self.clock.move_limit();
        let stones = self.stones.as_mut().context(NOT_STARTED)?;
        let cell = stones.choose_move(&mut self.player, MoveTime { asked, limit })?;
        stones.add(cell, Owner::Bot)?;
        self.clock.charge(asked.elapsed());
        Ok(coordinates(cell))
    }

    fn stones(&mut self) -> anyhow::Result<&mut Stones> {
        self.stones.as_mut().context(NOT_STARTED)
    }

    fn empty_board(&mut self) -> anyhow::Result<Stones> {
        Ok(Stones::new(self.stones()?.rules()))
    }
}

const NOT_STARTED: &str = "there is no board yet; send START first";

fn check_rule(rule: &str) -> anyhow::Result<()> {
    let [sum] = parse_numbers(rule, "a number from 0 up after INFO rule")?;
    if sum == FREESTYLE {
        return Ok(());
    }
    let parts = RULE_NAMES.into_iter().filter(|(part, _)| sum & part != 0);
    let mut names: Vec<&str> = parts.map(|(_, name)| name).collect();
    if names.is_empty() {
        names.push("unknown");
    }
    bail!(
        "cannot play rule {sum} ({}), only rule 0, in which a longer line wins too",
        names.join(", ")
    )
}

/// Adds the lines up to `DONE` to `stones`. It reads them all even after a bad one, so that the whole
/// command gets one answer. `None` if the manager has gone.
fn read_board(
    lines: &mut RequestLines<impl BufRead>,
    mut stones: anyhow::Result<Stones>,
) -> io::Result<Option<anyhow::Result<Stones>>> {
    while let Some(line) = lines.read()? {
        match split_word(&line).0.as_str() {
            "done" => return Ok(Some(stones)),
            "end" => break,
            _ => stones = stones.and_then(|stones| with_stone(stones, &line)),
        }
    }
    Ok(None)
}

fn with_stone(mut stones: Stones, line: &str) -> anyhow::Result<Stones> {
    let [x, y, who] = parse_numbers(line, "x,y,who or DONE")?;
    let owner = match who {
        1 => Owner::Bot,
        2 => Owner::Opponent,
        _ => bail!("a stone belongs to 1 or 2, not to {who}"),
    };
    stones.add(Cell::new(y, x), owner)?;
    Ok(stones)
}

/// The first word in lower case, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// `N` numbers with commas between them.
fn parse_numbers<const N: usize>(text: &str, expected: &str) -> anyhow::Result<[usize; N]> {
    let parts = text.split(',').map(|part| part.trim().parse().ok());
    let numbers: Option<Vec<usize>> = parts.collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .with_context(|| format!("expected {expected}, but got {}", quoted(text)))
}

/// The column comes first.
fn parse_cell(text: &str) -> anyhow::Result<Cell> {
    let [x, y] = parse_numbers(text, "x,y from 0, such as 7,7")?;
    Ok(Cell::new(y, x))
}
