//! Ultimate where most boards win: the expert against itself playing as if a round without a line were drawn.

use fastrand::Rng;
use tictactoe::{Budget, Level, Mark, Outcome, Variant};

/// Each is played twice, with the sides exchanged.
const OPENINGS: u64 = 200;
const OPENING_MOVES: usize = 4;
const STEPS_PER_MOVE: u64 = 3_000;

/// One seeded game, in which only `aware` knows the rule.
fn play(aware: Mark, seed: u64) -> Outcome<Mark> {
    let mut rng = Rng::with_seed(seed);
    let mut game = Variant::UltimateMostBoards.start(Mark::X);
    // The same moves are legal in both games, which differ only in their result.
    let mut plain = Variant::Ultimate.start(Mark::X);
    while game.outcome() == Outcome::Open {
        let cell = if game.moves().len() < OPENING_MOVES {
            rng.choice(game.legal_moves())
        } else {
            let seen = if game.turn() == aware { &game } else { &plain };
            seen.choose_move(Level::Expert, rng.u64(..), Budget::steps(STEPS_PER_MOVE))
        };
        let cell = cell.unwrap();
        game.play(cell).unwrap();
        plain.play(cell).unwrap();
    }
    game.outcome()
}

#[derive(Default)]
struct Wins {
    all: u32,
    by_count: u32,
}

fn main() {
    let (mut won, mut lost, mut drawn) = (Wins::default(), Wins::default(), 0);
    for seed in 0..OPENINGS {
        for aware in [Mark::X, Mark::O] {
            let Outcome::Win(win) = play(aware, seed) else {
                drawn += 1;
                continue;
            };
            let wins = if *win.symbol() == aware {
                &mut won
            } else {
                &mut lost
            };
            wins.all += 1;
            wins.by_count += u32::from(win.is_by_count());
        }
    }
    let points = f64::from(won.all) + f64::from(drawn) / 2.0;
    let score = 100.0 * points / f64::from(won.all + drawn + lost.all);
    println!(
        "won {} ({} by count), drew {drawn}, lost {} ({} by count): {score:.1}%",
        won.all, won.by_count, lost.all, lost.by_count
    );
}
