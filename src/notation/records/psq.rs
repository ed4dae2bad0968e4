//! Piskvork's .psq: a heading with the size, a line for each move, the players' files, and perhaps the rule.

use anyhow::{Context, bail, ensure};
use tictactoe::Cell;

use super::{RecordedGame, is_exact_rule};

const HEADING: &str = "Piskvorky";

pub fn is_psq(text: &str) -> bool {
    let start = text.trim_start().get(..HEADING.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(HEADING))
}

pub fn read(text: &str) -> anyhow::Result<RecordedGame> {
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let size = lines.next().and_then(size);
    let mut game = RecordedGame {
        size: Some(size.context("the first line has no size, as in Piskvorky 20x20, 11:11, 0")?),
        games_in_file: 1,
        ..RecordedGame::default()
    };
    let (mut names, mut is_past_moves) = (Vec::new(), false);
    for line in lines {
        let number = game.moves.len() + 1;
        let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
        match line.split_once(',') {
            _ if is_psq(line) => bail!("the file has a second game, but a .psq holds only one"),
            // The digit before a rule is not always the winner, so it is not used.
            Some((digit, rule)) if is_number(digit) && is_rule(rule) => {
                game.is_exact = is_exact_rule(rule)?
            }
            Some((first, _)) if is_number(first) => {
                ensure!(
                    !is_past_moves,
                    "move {number} is damaged, since more moves follow a line that is none"
                );
                let cell =
                    cell(line).with_context(|| format!("move {number} is not x,y, each from 1"))?;
                game.moves.push(cell);
                continue;
            }
            _ if is_number(line) => {}
            _ if !is_past_moves && !line.contains(char::is_alphabetic) => {
                bail!("move {number} is damaged: it is not x,y")
            }
            _ => names.push(line),
        }
        is_past_moves = true;
    }
    if let [black, white, ..] = names[..] {
        game.names = [black, white].map(str::to_owned);
    }
    Ok(game)
}

fn is_rule(text: &str) -> bool {
    text.trim().starts_with(char::is_alphabetic) && !text.contains(',')
}

/// The width comes first.
fn size(heading: &str) -> Option<(usize, usize)> {
    let size = heading.get(HEADING.len()..)?.split(',').next()?;
    let (width, height) = size.split_once(['x', 'X'])?;
    Some((height.trim().parse().ok()?, width.trim().parse().ok()?))
}

/// The column comes first. The time follows.
fn cell(line: &str) -> Option<Cell> {
    let mut numbers = line
        .split(',')
        .map(|part| part.trim().parse::<usize>().ok()?.checked_sub(1));
    let (col, row) = (numbers.next()??, numbers.next()??);
    Some(Cell::new(row, col))
}
