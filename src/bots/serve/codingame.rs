//! CodinGame's protocol. A turn is the opponent's move and a list of legal moves, and the answer is a move.

use std::{
    io::{BufRead, Write},
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use tictactoe::{Cell, Game, Mark, Variant};

use super::{
    EnginePlayer, MoveTime,
    input::{RequestLines, quoted},
};
use crate::bots::session::FIRST_MOVE_FACTOR;

/// Plays one game, until the input ends. The protocol has no answer but a move, so bad input is an error.
pub fn serve(
    variant: Variant,
    mut player: EnginePlayer,
    time: Duration,
    input: impl BufRead,
    mut output: impl Write,
) -> anyhow::Result<()> {
    let mut lines = RequestLines::new(input);
    let mut game = Game::new(variant, Mark::X);
    let mut limit = time.saturating_mul(FIRST_MOVE_FACTOR);
    while let Some(line) = lines.read()? {
        let asked = Instant::now();
        play_opponents_move(&mut game, &line)?;
        let allowed = read_legal_moves(&mut lines, &game)?;
        let cell = player
            .choose_among(&game, &allowed, MoveTime { asked, limit })
            .context("the game is over")?;
        game.play(cell)?;
        writeln!(output, "{} {}", cell.row, cell.col)?;
        output.flush()?;
        limit = time;
    }
    Ok(())
}

fn play_opponents_move(game: &mut Game, line: &str) -> anyhow::Result<()> {
    if line.split_whitespace().eq(["-1", "-1"]) {
        ensure!(
            game.moves().is_empty(),
            "'-1 -1' opens a game, but this one has begun"
        );
        return Ok(());
    }
    game.play(parse_cell(line)?)
        .with_context(|| illegal_move("the opponent's", line, game))?;
    ensure!(
        !game.is_over(),
        "the opponent's move {} has ended the game",
        quoted(line)
    );
    Ok(())
}

/// The moves that the manager allows, which may be fewer than the rules do.
fn read_legal_moves(
    lines: &mut RequestLines<impl BufRead>,
    game: &Game,
) -> anyhow::Result<Vec<Cell>> {
    let mut next_line = || {
        let line = lines.read()?;
        line.context("the input ended in the middle of a turn")
    };
    let line = next_line()?;
    let Ok(count @ 1..) = line.parse::<usize>() else {
        bail!(
            "expected the number of legal moves, from 1 up, but got {}",
            quoted(&line)
        );
    };
    let mut allowed = Vec::new();
    for _ in 0..count {
        let line = next_line()?;
        let cell = parse_cell(&line)?;
        game.clone()
            .play(cell)
            .with_context(|| illegal_move("the listed", &line, game))?;
        if !allowed.contains(&cell) {
            allowed.push(cell);
        }
    }
    Ok(allowed)
}

fn parse_cell(line: &str) -> anyhow::Result<Cell> {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[row, col]) => Ok(Cell::new(row, col)),
        _ => bail!(
            "expected a row and a column, such as '1 2', but got {}",
            quoted(line)
        ),
    }
}

/// It names the game, because the likeliest cause is a wrong `--variant`.
fn illegal_move(whose: &str, line: &str, game: &Game) -> String {
    let name = game.variant().guide().name;
    format!(
        "{whose} move {} is illegal in {name}, which --variant chose",
        quoted(line)
    )
}
