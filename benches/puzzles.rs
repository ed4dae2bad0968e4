//! How long a puzzle of each game, kind and length takes to make. An argument keeps to that game.

use std::{collections::HashSet, time::Instant};

use tictactoe::{Budget, Puzzle, PuzzleKind};

const SEEDS: usize = 200;

type Generator = fn(PuzzleKind, u32, u64, Budget<'_>) -> Option<Puzzle>;

fn main() {
    let games: [(&str, Generator); 3] = [
        ("k in a row", Puzzle::k_in_a_row),
        ("gomoku", |kind, length, seed, budget| {
            Puzzle::generate(
                tictactoe::Rules::new(15, 15, 5).ok()?.into(),
                kind,
                length,
                seed,
                budget,
            )
        }),
        ("Ultimate", |kind, length, seed, budget| {
            Puzzle::generate(tictactoe::Variant::Ultimate, kind, length, seed, budget)
        }),
    ];
    let wanted = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    for (game, generate) in games {
        if wanted.as_ref().is_some_and(|wanted| wanted != game) {
            continue;
        }
        for kind in [PuzzleKind::Win, PuzzleKind::Defend] {
            let lengths = match (game, kind) {
                ("gomoku", PuzzleKind::Win) => 2..=5,
                ("gomoku", _) => 3..=4,
                _ => kind.lengths(),
            };
            for length in lengths {
                println!(
                    "{game}, {kind} in {length}: {}",
                    measure(generate, kind, length)
                );
            }
        }
    }
}

fn measure(generate: Generator, kind: PuzzleKind, length: u32) -> String {
    let (mut times, mut boards) = (Vec::new(), HashSet::new());
    for seed in 0..SEEDS as u64 {
        let start = Instant::now();
        let puzzle = generate(kind, length, seed, Budget::steps(u64::MAX)).unwrap();
        times.push(start.elapsed().as_millis());
        let game = puzzle.game();
        let marks: Vec<_> = game
            .rules()
            .cells()
            .map(|cell| game.mark_at(cell))
            .collect();
        boards.insert(marks);
    }
    times.sort_unstable();
    let [median, most, slowest] = [50, 95, 100].map(|percent| times[SEEDS * percent / 100 - 1]);
    format!(
        "half within {median} ms, 95% within {most} ms, all within {slowest} ms; {} different of {SEEDS}",
        boards.len()
    )
}
