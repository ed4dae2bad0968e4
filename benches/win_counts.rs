//! How well "wins in N" holds at gomoku when each move is analysed afresh: in what share of won games the
//! count falls with every move, and the win comes as soon as it was first announced.

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Level, Mark, Rules, Value, analyze, choose_move};

const GAMES: u64 = 200;
/// The search was developed on the seeds below this.
const FIRST_SEED: u64 = 1000;
/// About 300 ms.
const STEPS: u64 = 300_000;
const DEFENDERS: [Level; 2] = [Level::Hard, Level::Expert];

/// Goes back through a seeded game for as long as the analysis still proves the winner's win.
fn won_position(seed: u64) -> Option<Game> {
    let mut game = Game::new(Rules::new(15, 15, 5).unwrap(), Mark::X);
    let mut rng = Rng::with_seed(seed);
    // Two marks at random near the centre make the games differ.
    while game.moves().len() < 2 {
        let _ = game.play(Cell::new(rng.usize(4..11), rng.usize(4..11)));
    }
    while let Some(cell) = choose_move(&game, Level::Expert, rng.u64(..), Budget::steps(5_000)) {
        game.play(cell).unwrap();
    }
    let mut earliest = None;
    while game.undo().is_some() && analyze(&game, Budget::steps(STEPS))?.value == Value::Win {
        earliest = Some(game.clone());
        game.undo();
    }
    earliest
}

/// What the analysis announces before each of the winner's moves. `None` is no proof.
fn counts(mut game: Game, defender: Level) -> Vec<Option<u32>> {
    let mut counts = Vec::new();
    while let Some(analysis) = analyze(&game, Budget::steps(STEPS)) {
        counts.push(analysis.worth.distance());
        game.play(analysis.best).unwrap();
        if let Some(reply) = choose_move(&game, defender, 1, Budget::steps(STEPS)) {
            game.play(reply).unwrap();
        }
    }
    counts
}

fn main() {
    let positions = (FIRST_SEED..).filter_map(won_position).take(GAMES as usize);
    let games = positions.zip(DEFENDERS.into_iter().cycle());
    let games: Vec<_> = games
        .map(|(game, defender)| counts(game, defender))
        .collect();
    let falls = |counts: &&Vec<Option<u32>>| counts.is_sorted_by(|a, b| b.is_some() && b < a);
    let is_on_time = |counts: &&Vec<Option<u32>>| counts[0] >= Some(counts.len() as u32);
    let announced: u32 = games.iter().filter_map(|counts| counts[0]).sum();
    println!(
        "the count always falls in {} of {GAMES}",
        games.iter().filter(falls).count()
    );
    println!(
        "the win comes on time in {} of {GAMES}",
        games.iter().filter(is_on_time).count()
    );
    println!(
        "the first count is {:.1} on average",
        f64::from(announced) / GAMES as f64
    );
}
