//! A game of self-play, as it is kept in a file and as the training reads it.
//!
//! One line holds one game: `standard 15 15 5 false h8 i9 j10:j10:540 k3:i10:470`. After the variant, its rows,
//! its columns, k and whether the rules are exact come the moves. A move that was searched has the engine's choice
//! after it, and then the score that the engine expected, in thousandths.

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use anyhow::{bail, ensure};

use super::player::play;
use crate::{Cell, Game, Mark, Rules, Variant};

/// How much of a position's target comes from the rest of the game, and not from its own search.
const LAMBDA: f32 = 0.75;

#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    pub variant: Variant,
    pub opening: Vec<Cell>,
    pub moves: Vec<SearchedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchedMove {
    pub played: Cell,
    pub best: Cell,
    /// For the side that moves: 1 for a proved win, and 0 for a proved loss.
    pub expected_score: f32,
}

impl GameRecord {
    /// The score that the network should learn for the position before each of the `moves`.
    ///
    /// This is TD(λ): a blend of the position's own search and the later ones, which saw further, down to
    /// the result. A move that was not the engine's choice says nothing about the positions before it.
    pub fn targets(&self) -> Vec<f32> {
        let mut targets: Vec<f32> = self
            .moves
            .iter()
            .map(|searched| searched.expected_score)
            .collect();
        for (index, searched) in self.moves.iter().enumerate().rev().skip(1) {
            let is_decided = searched.expected_score <= 0.01 || searched.expected_score >= 0.99;
            if searched.played == searched.best && !is_decided {
                let later = 1.0 - targets[index + 1];
                targets[index] += LAMBDA * (later - searched.expected_score);
            }
        }
        targets
    }

    /// The position after the opening.
    pub fn start(&self) -> Game {
        let mut game = Game::new(self.variant, Mark::X);
        for &cell in &self.opening {
            play(&mut game, cell);
        }
        game
    }
}

impl Hash for GameRecord {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.variant.rules();
        write!(
            f,
            "{} {} {} {} {}",
            self.variant,
            grid.rows(),
            grid.cols(),
            grid.k(),
            grid.is_exact()
        )?;
        for cell in &self.opening {
            write!(f, " {cell}")?;
        }
        for SearchedMove {
            played,
            best,
            expected_score,
        } in &self.moves
        {
            write!(f, " {played}:{best}:{:.0}", 1000.0 * expected_score)?;
        }
        Ok(())
    }
}

impl FromStr for GameRecord {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        let words: Vec<&str> = line.split(' ').collect();
        let [variant, rows, cols, k, is_exact, moves @ ..] = &words[..] else {
            bail!("it names no board");
        };
        let grid = Rules::new(rows.parse()?, cols.parse()?, k.parse()?)?;
        let grid = if is_exact.parse()? {
            grid.exact()
        } else {
            grid
        };
        let mut record = Self {
            variant: variant.parse::<Variant>()?.on(grid),
            opening: Vec::new(),
            moves: Vec::new(),
        };
        for word in moves {
            match word.split(':').collect::<Vec<_>>()[..] {
                [cell] => record.opening.push(cell.parse()?),
                [played, best, thousandths] => record.moves.push(SearchedMove {
                    played: played.parse()?,
                    best: best.parse()?,
                    expected_score: f32::from(thousandths.parse::<u16>()?) / 1000.0,
                }),
                _ => bail!("'{word}' is no move"),
            }
        }
        let mut game = Game::new(record.variant, Mark::X);
        for &cell in &record.opening {
            game.play(cell)?;
        }
        for searched in &record.moves {
            ensure!(
                grid.contains(searched.best),
                "{} is off the board",
                searched.best
            );
            game.play(searched.played)?;
        }
        Ok(record)
    }
}
