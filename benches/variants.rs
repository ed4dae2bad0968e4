//! Ultimate, Vanishing and Misère: how long the solver takes, and how far apart the levels are.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tictactoe::{Budget, Level, Mark, Outcome, Variant};

const GAMES: u64 = 100;
/// A sixteenth of what the game allows.
const LADDER_STEPS: u64 = 30_000;

/// The winner of one seeded game, in which `upper` is X.
fn play(variant: Variant, upper: Level, lower: Level, seed: u64) -> Option<Mark> {
    let mut rng = Rng::with_seed(seed);
    let mut game = variant.start(if seed.is_multiple_of(2) {
        Mark::X
    } else {
        Mark::O
    });
    loop {
        let level = if game.turn() == Mark::X { upper } else { lower };
        match (
            game.choose_move(level, rng.u64(..), Budget::steps(LADDER_STEPS)),
            game.outcome(),
        ) {
            (Some(cell), _) => game.play(cell).unwrap(),
            (None, Outcome::Win(win)) => return Some(*win.symbol()),
            (None, _) => return None,
        }
    }
}

fn ladder(variant: Variant) {
    for (lower, upper) in Level::ALL.into_iter().zip(Level::ALL.into_iter().skip(1)) {
        let winners: Vec<Option<Mark>> = (0..GAMES)
            .map(|seed| play(variant, upper, lower, seed))
            .collect();
        let count = |winner| winners.iter().filter(|&&other| other == winner).count();
        let (won, drawn, lost) = (count(Some(Mark::X)), count(None), count(Some(Mark::O)));
        let score = 100.0 * (won as f64 + drawn as f64 / 2.0) / GAMES as f64;
        println!("  {upper} against {lower}: won {won}, drew {drawn}, lost {lost}: {score:.1}%");
    }
}

fn main() {
    for variant in [Variant::Misere, Variant::Vanishing, Variant::Ultimate] {
        let start = Instant::now();
        let analysis = variant
            .start(Mark::X)
            .analyze(Budget::time(Duration::from_millis(100)))
            .unwrap();
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        println!(
            "{variant}: {:?} after {} nodes, {milliseconds:.1} ms",
            analysis.value, analysis.nodes
        );
        ladder(variant);
    }
}
