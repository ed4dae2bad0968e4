//! `tictactoe analyze`: finds the best move in a position, and its value.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use clap::Args;
use tictactoe::{Budget, Engine, Game, Level, Mark, Outcome, Scope};

use super::{
    position::{NoInput, Position, PositionFlags},
    report::{AnalysisReport, InputPosition, LevelMove},
    symbols::PlayerSymbols,
};
use crate::{
    bots::serve::{EnginePlayer, MoveTime},
    cli::values,
    notation::{
        boards::{
            Board,
            outcome::{describe_outcome, find_outcome},
        },
        games,
        moves::TypedMoves,
    },
    parallel,
};

/// Reserved out of `--time` for starting up, printing and exiting.
const OVERHEAD: Duration = Duration::from_millis(5);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Args)]
pub struct AnalyzeFlags {
    #[command(flatten)]
    input: PositionFlags,
    /// Who moves: x, o or one of the board's own symbols [default: the side with fewer marks, or X]
    #[arg(long, value_name = "x|o", allow_negative_numbers = true)]
    to_move: Option<String>,
    /// The most milliseconds to take once the board has been read
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = values::milliseconds, allow_negative_numbers = true)]
    time: Duration,
    /// Also give the move that this level would play: easy, medium, hard or expert
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    level: Option<Level>,
    /// Make the move of --level repeat exactly
    #[arg(long, value_name = "N", requires = "level", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Rate every legal move, best first
    #[arg(long)]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl AnalyzeFlags {
    pub fn run(&self) -> anyhow::Result<()> {
        let position = self.position()?;
        let reserve = OVERHEAD.min(self.time / 2) + self.time / 100;
        let time = self.time.saturating_sub(reserve);
        // On one thread, a proof has the same line and the same nodes at every run.
        let (scope, threads) = if self.all {
            (Scope::EveryMove, parallel::cores())
        } else {
            (Scope::BestMove, 1)
        };
        let started = Instant::now();
        let (level_move, analysis) = with_progress(time, || {
            let level_move = self.level_move(&position.game, time);
            let budget = Budget::time(time.saturating_sub(started.elapsed()));
            (
                level_move,
                Engine::new().analyze(&position.game, scope, budget.on_threads(threads)),
            )
        });
        let analysis = analysis.context("the game is over, counting x and X as one player")?;
        let report = AnalysisReport {
            position,
            analysis,
            level_move,
            scope,
            // The search also stops early, if it is exhausted or has no time for another iteration.
            timed_out: started.elapsed() >= time.mul_f64(0.9),
        };
        let out = &mut io::stdout().lock();
        if self.json {
            report.write_json(out)?;
        } else {
            report.write_text(out)?;
        }
        Ok(())
    }

    /// The move of `--level`, which leaves at least half of `time` to the analysis.
    fn level_move(&self, game: &Game, time: Duration) -> Option<LevelMove> {
        let level = self.level?;
        let time = MoveTime {
            asked: Instant::now(),
            limit: time / 2,
        };
        let cell = EnginePlayer::new(level, self.seed).choose(game, time)?;
        Some(LevelMove { level, cell })
    }

    fn position(&self) -> anyhow::Result<InputPosition> {
        match self.input.read(NoInput::IsTheEmptyBoard)? {
            Position::Board {
                board,
                win,
                is_exact,
            } => self.position_from_board(board, win, is_exact),
            Position::Moves(moves) => self.position_from_moves(moves),
        }
    }

    fn position_from_board(
        &self,
        mut board: Board,
        win: Option<usize>,
        is_exact: bool,
    ) -> anyhow::Result<InputPosition> {
        let rules = games::rules(board.size(), win)?;
        let rules = if is_exact { rules.exact() } else { rules };
        let symbols = PlayerSymbols::from_board(&board)?;
        let outcome = find_outcome(&board, rules.k(), is_exact)?;
        ensure!(
            outcome == Outcome::Open,
            "the game is over. {}",
            describe_outcome(&board, &outcome, rules.k(), is_exact, |cell| board
                .labels
                .cell(cell))
        );
        let game = symbols.game(&board, rules, self.to_move(&symbols)?)?;
        // A list may mix x and X. They are one player here, so print them alike.
        if symbols == PlayerSymbols::default() {
            board = Board::from_game(&game).with_labels(board.labels);
        }
        Ok(InputPosition {
            board,
            symbols,
            game,
            uses_digits: false,
        })
    }

    fn position_from_moves(&self, mut moves: TypedMoves) -> anyhow::Result<InputPosition> {
        let symbols = PlayerSymbols::default();
        if let Some(mark) = self.to_move(&symbols)? {
            moves.set_mover(mark).context("--to-move")?;
        }
        let game = moves.play(Mark::X)?;
        match game.outcome() {
            Outcome::Open => Ok(InputPosition {
                board: Board::from_game(&game),
                symbols,
                game,
                uses_digits: moves.uses_digits(),
            }),
            Outcome::Draw => bail!("the game is over. It is a draw."),
            Outcome::Win(win) => bail!("the game is over. {}.", game.describe_line(win.lines()[0])),
        }
    }

    fn to_move(&self, symbols: &PlayerSymbols) -> anyhow::Result<Option<Mark>> {
        let name = self.to_move.as_deref();
        name.map(|name| symbols.parse_mark(name)).transpose()
    }
}

/// Does `work`, and shows the elapsed time meanwhile if standard error is a terminal.
fn with_progress<T>(time: Duration, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let started = Instant::now();
    // Dropping `done` wakes the progress thread and ends it.
    let (done, finished) = mpsc::channel::<()>();
    thread::scope(|threads| {
        threads.spawn(move || {
            let mut line = String::new();
            while finished.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let (elapsed, total) = (started.elapsed().as_secs_f64(), time.as_secs_f64());
                line = format!("Thinking: {elapsed:.1} s of {total:.1} s");
                let _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let result = work();
        drop(done);
        result
    })
}
