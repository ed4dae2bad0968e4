//! The two kinds of program that the referee can ask for a move.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use tictactoe::{Cell, Game};

pub trait Player {
    fn choose(&mut self, game: &Game) -> anyhow::Result<Cell>;
}

fn start(command: &mut Command) -> anyhow::Result<Child> {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    child.with_context(|| format!("cannot start {}", command.get_program().display()))
}

/// Any release of tictactoe. Each move is a fresh `analyze`.
pub struct Build {
    pub program: PathBuf,
    pub ms: u64,
}

impl Player for Build {
    fn choose(&mut self, game: &Game) -> anyhow::Result<Cell> {
        #[derive(Deserialize)]
        struct Reply {
            best: (usize, usize),
        }

        let rules = game.rules();
        let text = |cell| game.mark_at(cell).map(|mark| mark.to_string());
        let cells: Vec<String> = rules
            .cells()
            .map(|cell| text(cell).unwrap_or_default())
            .collect();
        let rows: Vec<&[String]> = cells.chunks(rules.cols()).collect();

        let mut command = Command::new(&self.program);
        command.args([
            "analyze",
            "-",
            "--json",
            "--win",
            "5",
            "--time",
            &self.ms.to_string(),
        ]);
        let mut child = start(&mut command)?;
        child
            .stdin
            .take()
            .context("no input")?
            .write_all(&serde_json::to_vec(&rows)?)?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{} failed", self.program.display());
        let Reply { best: (row, col) } = serde_json::from_slice(&output.stdout)?;
        Ok(Cell::new(row, col))
    }
}

/// An engine for the Gomocup tournament, which names a cell by its column and then its row.
pub struct Gomocup {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    knows_the_board: bool,
}

impl Gomocup {
    pub fn start(program: &Path, side: usize, ms: u64) -> anyhow::Result<Self> {
        let mut child = start(&mut Command::new(program))?;
        let mut engine = Self {
            input: child.stdin.take().context("no input")?,
            output: BufReader::new(child.stdout.take().context("no output")?),
            child,
            knows_the_board: false,
        };
        let reply = engine.ask(&format!("START {side}"))?;
        ensure!(reply == "OK", "the peer answered START with {reply:?}");
        writeln!(engine.input, "INFO timeout_turn {ms}")?;
        // Only the time for a move is limited, and rule 0 lets a longer line win.
        for setting in ["timeout_match 100000000", "time_left 100000000", "rule 0"] {
            writeln!(engine.input, "INFO {setting}")?;
        }
        Ok(engine)
    }

    fn ask(&mut self, question: &str) -> anyhow::Result<String> {
        writeln!(self.input, "{question}")?;
        for line in (&mut self.output).lines() {
            let line = line?.trim().to_owned();
            if !line.is_empty() && !line.starts_with("MESSAGE") && !line.starts_with("DEBUG") {
                return Ok(line);
            }
        }
        bail!("the peer stopped")
    }
}

impl Player for Gomocup {
    fn choose(&mut self, game: &Game) -> anyhow::Result<Cell> {
        let stone = |&cell: &Cell| {
            let owner = if game.mark_at(cell) == Some(game.turn()) {
                1
            } else {
                2
            };
            format!("{},{},{owner}\n", cell.col, cell.row)
        };
        let question = match game.moves().last() {
            Some(last) if self.knows_the_board => format!("TURN {},{}", last.col, last.row),
            _ => format!(
                "BOARD\n{}DONE",
                game.moves().iter().map(stone).collect::<String>()
            ),
        };
        self.knows_the_board = true;
        let reply = self.ask(&question)?;
        let cell = reply.split_once(',').and_then(|(col, row)| {
            Some(Cell::new(
                row.trim().parse().ok()?,
                col.trim().parse().ok()?,
            ))
        });
        cell.with_context(|| format!("the peer's move was {reply:?}"))
    }
}

impl Drop for Gomocup {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
