//! How long a puzzle of each length takes to make.

use std::{collections::HashSet, time::Instant};

use tictactoe::{Budget, Puzzle};

const SEEDS: usize = 200;

fn main() {
    for length in Puzzle::LENGTHS {
        let (mut times, mut boards) = (Vec::new(), HashSet::new());
        for seed in 0..SEEDS as u64 {
            let start = Instant::now();
            let puzzle = Puzzle::new(length, seed, Budget::steps(u64::MAX)).unwrap();
            times.push(start.elapsed().as_millis());
            boards.insert(puzzle.game().to_string());
        }
        times.sort_unstable();
        let [median, most, slowest] = [50, 95, 100].map(|percent| times[SEEDS * percent / 100 - 1]);
        println!(
            "win in {length}: half within {median} ms, 95% within {most} ms, all within {slowest} ms; {} different of {SEEDS}",
            boards.len()
        );
    }
}
