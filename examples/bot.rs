//! A small bot that wins if it can, blocks if it must, and otherwise stays near the centre. It plays
//! one game against the easy level.

use std::error::Error;

use tictactoe::{Budget, Cell, Game, Level, Mark, Outcome, Rules, choose_move};

/// Whether the side to move wins at once on `cell`.
fn wins_on(game: &Game, cell: Cell) -> bool {
    let mut after = game.clone();
    after.play(cell).is_ok() && matches!(after.outcome(), Outcome::Win(_))
}

/// Whether the opponent has no winning reply to `cell`.
fn is_safe(game: &Game, cell: Cell) -> bool {
    let mut after = game.clone();
    after.play(cell).is_ok() && !after.free_cells().any(|reply| wins_on(&after, reply))
}

fn bots_move(game: &Game) -> Option<Cell> {
    let rules = game.rules();
    let off_centre =
        |cell: Cell| cell.row.abs_diff(rules.rows() / 2) + cell.col.abs_diff(rules.cols() / 2);
    game.free_cells()
        .min_by_key(|&cell| (!wins_on(game, cell), !is_safe(game, cell), off_centre(cell)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let level: Level = "easy".parse()?;
    let mut game = Game::new(Rules::new(5, 5, 4)?, Mark::X);
    while game.outcome() == Outcome::Open {
        let chosen = if game.turn() == game.opener() {
            bots_move(&game)
        } else {
            choose_move(&game, level, 7, Budget::steps(10_000))
        };
        let cell = chosen.ok_or("an open game has a move")?;
        println!("{} plays {cell}", game.turn());
        game.play(cell)?;
    }
    println!("{game}");
    match game.outcome() {
        Outcome::Win(win) => println!("{} wins", win.symbol()),
        _ => println!("A draw"),
    }
    Ok(())
}
