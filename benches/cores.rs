//! How much faster two cores are than one, for each kind of work that is spread over them. It runs the
//! real game under `taskset`, so it needs Linux.

use std::{
    io::{self, Write},
    iter,
    process::{Child, Command, Stdio},
    time::Instant,
};

const RUNS: usize = 25;
const GOMOKU_ROUND: &str = "h8 i8 i7 j6 i9 h9 g7 j10 j7 h7 g6 g8 f6 e5 f7 i6 f9 f8 e8 d9 d7 c6 e7 c7 \
    g5 h4 f4 j5 k4 h6 f5 f3 g4 g3 e6 c8 h3";
const ULTIMATE_ROUND: &str = "b2 e5 d4 c2 h5 d5 a5 c5 g4 c3 i7 i3 g9 b8 e4 d2 b5 f4 h2 d6 c8 i6 h8 c1 g3 b7 \
    f2 h6 e9 f9 i2 g6 a9 c9 g2 a6 a8 c6 f3 b6";

/// Each has the game's arguments.
#[derive(Clone, Copy)]
enum Work {
    /// The review of the round with these moves.
    Review(&'static str, &'static str),
    /// A command that ends when its work is done.
    Fixed(&'static str),
    /// An analysis that uses all of its time, so that its work is the nodes that it reports.
    Timed(&'static str),
}

const WORKS: [Work; 6] = [
    Work::Review("--plain --no-save --vs human --size 15", GOMOKU_ROUND),
    Work::Review(
        "--plain --no-save --vs human --variant ultimate",
        ULTIMATE_ROUND,
    ),
    Work::Fixed("arena expert hard --size 9 --time 30 --games 16 --seed 1"),
    Work::Timed("analyze --all --json --size 15 --moves=h8,i9"),
    Work::Timed("analyze --all --json --variant ultimate --moves=e5"),
    Work::Fixed("analyze --all --size 8x4 --win 4 --time 20000 --moves="),
];

impl Work {
    fn arguments(self) -> &'static str {
        let (Self::Review(arguments, _) | Self::Fixed(arguments) | Self::Timed(arguments)) = self;
        arguments
    }

    fn start(self, cores: &str) -> io::Result<Child> {
        let mut child = Command::new("taskset")
            .args(["-c", cores, env!("CARGO_BIN_EXE_tictactoe")])
            .args(self.arguments().split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut input = child.stdin.take().unwrap();
        if let Self::Review(_, moves) = self {
            writeln!(input, "quiet\n{}\nreview", moves.replace(' ', "\n"))?;
        }
        Ok(child)
    }

    /// The work done in a second, by one copy of the game on each of the `core_sets`.
    fn speed(self, core_sets: &[&str]) -> f64 {
        let started = Instant::now();
        let start = |cores: &&str| self.start(cores).unwrap();
        let copies: Vec<Child> = core_sets.iter().map(start).collect();
        let work_done = |copy: Child| {
            let output = copy.wait_with_output().unwrap();
            assert!(output.status.success(), "{}", self.arguments());
            let Self::Timed(_) = self else { return 1.0 };
            let analysis: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            analysis["nodes"].as_f64().unwrap()
        };
        copies.into_iter().map(work_done).sum::<f64>() / started.elapsed().as_secs_f64()
    }
}

/// The speeds of one work, with one entry for each run.
#[derive(Default)]
struct Speeds {
    one_core: Vec<f64>,
    two_cores: Vec<f64>,
    separate_copies: Vec<f64>,
}

impl Speeds {
    /// Whatever else the machine does can only slow a run down, so the fastest runs are the least
    /// disturbed. The median shows what a run gains in spite of it.
    fn gain(&self, speeds: &[f64]) -> String {
        let fastest = |speeds: &[f64]| speeds.iter().copied().fold(0.0, f64::max);
        let of_fastest = fastest(speeds) / fastest(&self.one_core);
        let mut gains =
            Vec::from_iter(iter::zip(speeds, &self.one_core).map(|(two, one)| two / one));
        gains.sort_by(f64::total_cmp);
        let median = gains[gains.len() / 2];
        format!("{of_fastest:.2}x between the fastest runs, {median:.2}x in the median")
    }
}

fn main() {
    let second_core = Command::new("taskset").args(["-c", "1", "true"]).status();
    if !second_core.is_ok_and(|status| status.success()) {
        return println!("This benchmark needs taskset and two cores.");
    }
    let mut all_speeds = WORKS.map(|_| Speeds::default());
    // The works take turns, so that a slow minute of the machine's does not fall on one alone.
    for _ in 0..RUNS {
        for (work, speeds) in iter::zip(WORKS, &mut all_speeds) {
            speeds.two_cores.push(work.speed(&["0,1"]));
            speeds.one_core.push(work.speed(&["0"]));
            speeds.separate_copies.push(work.speed(&["0", "1"]));
        }
    }
    for (work, speeds) in iter::zip(WORKS, all_speeds) {
        println!("{}", work.arguments());
        println!("  two cores: {}", speeds.gain(&speeds.two_cores));
        println!(
            "  separate copies: {}",
            speeds.gain(&speeds.separate_copies)
        );
    }
}
