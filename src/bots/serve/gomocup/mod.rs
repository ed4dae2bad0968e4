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
use tictactoe::{Action, Cell, Game, Mark, Rules, Swap2, Swap2Choice};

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
/// The values of `INFO rule` that we play: five or more in a row, and exactly five.
const FREESTYLE: usize = 0;
const EXACT: usize = 1;
/// The value is a sum of these.
const RULE_NAMES: [(usize, &str); 4] = [
    (EXACT, "exactly five"),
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
            "board" => match read_list(&mut lines, bot.empty_board(), with_stone)? {
                Some(stones) => bot.answer_board(stones, asked),
                None => break,
            },
            "swap2board" => match read_list(&mut lines, bot.empty_game(), with_mark)? {
                Some(game) => game.and_then(|game| bot.answer_swap2(game, asked)),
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
        if matches!(command.as_str(), "begin" | "turn" | "board" | "swap2board") {
            parse_is_exact(&bot.rule)?;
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
            parse_is_exact(&self.rule)?;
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
        parse_is_exact(&self.rule)?;
        self.stones = Some(stones?);
        self.play(asked)
    }

    /// The marks of `game` and of the answer stay on the board, for a manager that goes on with `TURN`.
    fn answer_swap2(&mut self, mut game: Game, asked: Instant) -> anyhow::Result<String> {
        let given = game.moves().len();
        let swap2 = match given {
            0 | 3 => Swap2::default(),
            5 => Swap2::default()
                .after(3, Swap2Choice::PlaceTwo)
                .unwrap_or_default(),
            _ => bail!("SWAP2BOARD has no marks, three or five, and not {given}"),
        };
        ensure!(!game.is_over(), "the game is over");
        let time = MoveTime {
            asked,
            limit: self.clock.move_limit(),
        };
        // A side that is taken may need a move too, which gets the rest of the time.
        let time_to_decide = if given == 0 { time } else { time.halved() };
        let mut own_mark = game.opener();
        for action in self.player.play_swap2(&game, swap2, time_to_decide) {
            match action {
                Action::Place(cell) => game.play(cell)?,
                Action::Choose(Swap2Choice::Stay) => {
                    own_mark = game.turn();
                    game.play(
                        self.player
                            .choose(&game, time)
                            .context("the board is full")?,
                    )?;
                }
                Action::Choose(_) => {}
            }
        }
        let mut stones = self.empty_board()?;
        for &cell in game.moves() {
            let is_own = game.mark_at(cell) == Some(own_mark);
            stones.add(cell, if is_own { Owner::Bot } else { Owner::Opponent })?;
        }
        self.stones = Some(stones);
        self.clock.charge(asked.elapsed());
        let cells = Vec::from_iter(game.moves()[given..].iter().copied().map(coordinates));
        Ok(if cells.is_empty() {
            "SWAP".to_owned()
        } else {
            cells.join(" ")
        })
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
        let rules = self.rules()?;
        let stones = self.stones.as_mut().context(NOT_STARTED)?;
        let cell = stones.choose_move(&mut self.player, rules, MoveTime { asked, limit })?;
        stones.add(cell, Owner::Bot)?;
        self.clock.charge(asked.elapsed());
        Ok(coordinates(cell))
    }

    fn stones(&mut self) -> anyhow::Result<&mut Stones> {
        self.stones.as_mut().context(NOT_STARTED)
    }

    /// `INFO rule` may come before or after `START`.
    fn rules(&mut self) -> anyhow::Result<Rules> {
        let rules = self.stones()?.rules();
        Ok(if parse_is_exact(&self.rule)? {
            rules.exact()
        } else {
            rules
        })
    }

    fn empty_game(&mut self) -> anyhow::Result<Game> {
        Ok(Game::new(self.rules()?, Mark::X))
    }

    fn empty_board(&mut self) -> anyhow::Result<Stones> {
        Ok(Stones::new(self.stones()?.rules()))
    }
}

const NOT_STARTED: &str = "there is no board yet; send START first";

/// Fails for a rule that we do not play.
fn parse_is_exact(rule: &str) -> anyhow::Result<bool> {
    let [sum] = parse_numbers(rule, "a number from 0 up after INFO rule")?;
    if sum == FREESTYLE || sum == EXACT {
        return Ok(sum == EXACT);
    }
    let parts = RULE_NAMES.into_iter().filter(|(part, _)| sum & part != 0);
    let mut names: Vec<&str> = parts.map(|(_, name)| name).collect();
    if names.is_empty() {
        names.push("unknown");
    }
    bail!(
        "cannot play rule {sum} ({}), only rule 0 (five or more) and rule 1 (exactly five)",
        names.join(", ")
    )
}

/// Adds the lines up to `DONE` to `list`. It reads them all even after a bad one, so that the whole
/// command gets one answer. `None` if the manager has gone.
fn read_list<T>(
    lines: &mut RequestLines<impl BufRead>,
    mut list: anyhow::Result<T>,
    with_line: fn(T, &str) -> anyhow::Result<T>,
) -> io::Result<Option<anyhow::Result<T>>> {
    while let Some(line) = lines.read()? {
        match split_word(&line).0.as_str() {
            "done" => return Ok(Some(list)),
            "end" => break,
            _ => list = list.and_then(|list| with_line(list, &line)),
        }
    }
    Ok(None)
}

fn with_mark(mut game: Game, line: &str) -> anyhow::Result<Game> {
    game.play(parse_cell(line)?).with_context(|| quoted(line))?;
    Ok(game)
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
