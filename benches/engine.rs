//! The engine: proofs from the empty board, and the two small games that it solves outright.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use tictactoe::{Budget, Game, Mark, Rules, Variant, analyze};

fn empty(rows: usize, cols: usize, k: usize) -> Game {
    Game::new(Rules::new(rows, cols, k).unwrap(), Mark::X)
}

/// The peer for the proofs: alpha-beta on 4,4,4 with a transposition table, and nothing else.
#[derive(Default)]
struct PlainAlphaBeta {
    /// The least and the most that each position is known to be worth.
    bounds: HashMap<(u16, u16), (i8, i8)>,
    nodes: u64,
}

impl PlainAlphaBeta {
    const LINES: [u16; 10] = [
        0xf, 0xf0, 0xf00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248,
    ];

    fn value(&mut self, own: u16, other: u16, alpha: i8, beta: i8) -> i8 {
        self.nodes += 1;
        if Self::LINES.iter().any(|&line| line & !other == 0) {
            return -1;
        }
        let (low, high) = if own | other == u16::MAX {
            (0, 0)
        } else {
            *self.bounds.get(&(own, other)).unwrap_or(&(-1, 1))
        };
        if low >= beta || low == high {
            return low;
        }
        if high <= alpha {
            return high;
        }
        let mut best = -1;
        for cell in (0..16)
            .map(|bit| 1 << bit)
            .filter(|cell| (own | other) & cell == 0)
        {
            best = best.max(-self.value(other, own | cell, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        self.bounds.insert(
            (own, other),
            (
                if best > alpha { best } else { low },
                if best < beta { best } else { high },
            ),
        );
        best
    }
}

/// The result and the milliseconds of the median of five runs.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let mut runs: Vec<(T, f64)> = (0..5)
        .map(|_| {
            let start = Instant::now();
            (work(), start.elapsed().as_secs_f64() * 1e3)
        })
        .collect();
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    runs.swap_remove(2)
}

fn proofs() {
    let ((value, plain_nodes), plain_ms) = timed(|| {
        let mut plain = PlainAlphaBeta::default();
        (plain.value(0, 0, -1, 1), plain.nodes)
    });
    println!("4,4,4 by plain alpha-beta: value {value}, {plain_nodes} nodes, {plain_ms:.2} ms");
    for (rows, cols, k) in [
        (4, 4, 4),
        (5, 5, 4),
        (6, 5, 4),
        (6, 6, 5),
        (7, 4, 4),
        (7, 7, 5),
    ] {
        let (analysis, ms) =
            timed(|| analyze(&empty(rows, cols, k), Budget::time(Duration::from_secs(1))).unwrap());
        println!(
            "{rows},{cols},{k}: {:?}, {} nodes, {ms:.2} ms",
            analysis.value, analysis.nodes
        );
        if (rows, cols) == (4, 4) {
            println!("  {:.0}x faster", plain_ms / ms);
        }
    }
}

/// Each call works out every position of the game.
fn retrograde_analysis() {
    for variant in [Variant::Misere, Variant::Vanishing] {
        let (_, ms) = timed(|| analyze(&Game::new(variant, Mark::X), Budget::steps(u64::MAX)));
        println!("{variant}: {ms:.1} ms");
    }
}

fn main() {
    proofs();
    retrograde_analysis();
}
