//! Launch time, key latency, memory and idle cost, beside a bare ratatui program. Reads Linux's /proc.
//! It fails if any of them is over its budget.

#[path = "../../tests/support/pty.rs"]
mod pty;

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use pty::Window;

const QUIET: Duration = Duration::from_millis(20);
/// A launch or a key may take this many times as long as in the bare program.
const TIME_BUDGET: f64 = 4.0;
const MEMORY_BUDGET_MIB: f64 = 16.0;

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The milliseconds from `start` until `terminal` has drawn its footer.
fn first_frame(terminal: &mut Window, start: Instant) -> f64 {
    while !terminal.output.windows(4).any(|bytes| bytes == b"quit") {
        assert!(terminal.readable(Duration::from_secs(5)), "no frame");
        terminal.settle(Duration::ZERO);
    }
    start.elapsed().as_secs_f64() * 1e3
}

/// The milliseconds from `key` to the first byte of its answer.
fn latency(terminal: &mut Window, key: &str) -> f64 {
    let start = Instant::now();
    assert!(
        terminal.send(key).readable(Duration::from_secs(5)),
        "no answer"
    );
    let elapsed = start.elapsed();
    terminal.settle(QUIET);
    elapsed.as_secs_f64() * 1e3
}

fn resident_mib(terminal: &Window) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", terminal.pid())).unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmRSS"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

fn cpu_ticks(terminal: &Window) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", terminal.pid())).unwrap();
    stat.rsplit_once(')')
        .unwrap()
        .1
        .split_whitespace()
        .skip(11)
        .take(2)
        .map(|n| n.parse::<u64>().unwrap())
        .sum()
}

/// Samples the two programs in turn, so that both meet the same noise. Returns the two medians.
fn compare(what: &str, samples: usize, mut measure: impl FnMut(usize, usize) -> f64) -> (f64, f64) {
    let (bare, game) = (0..samples)
        .map(|sample| (measure(0, sample), measure(1, sample)))
        .unzip();
    let (bare, game) = (median(bare), median(game));
    println!(
        "  {what:<14} {game:6.2} against {bare:6.2}: {:.2}x",
        game / bare
    );
    (game, bare)
}

/// Opens the records of 100,000 rounds: one real round, copied under new ids.
fn records(game: &Path) {
    let home = tempfile::tempdir().unwrap();
    let launch = || Window::start(pty::command(game, home.path()).args(["--size", "3"]));
    launch().shows("quit").send("12569q").exit();
    let log = home.path().join("rounds.jsonl");
    let mut round: serde_json::Value = serde_json::from_slice(&fs::read(&log).unwrap()).unwrap();
    let copy = |id: u64| {
        round["id"] = format!("{id:016x}").into();
        format!("{round}\n")
    };
    fs::write(&log, (0..100_000).map(copy).collect::<String>()).unwrap();

    let mut terminal = launch();
    terminal.shows("quit").send("m").shows("History");
    let start = Instant::now();
    terminal.click("History").send("r").shows("100000 rounds");
    println!(
        "records of 100,000 rounds: {:.0} ms",
        start.elapsed().as_secs_f64() * 1e3
    );
}

/// Launches with 10,000 kept matches, beside launches with one, and opens their list.
fn many_matches(game: &Path) {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let launch = |which: usize| Window::start(pty::command(game, homes[which].path()));
    for which in [0, 1] {
        launch(which).shows("quit").send("\r5q").exit();
    }
    let matches = homes[1].path().join("matches");
    let kept = fs::read_dir(&matches)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    for id in 1..10_000 {
        fs::copy(&kept, matches.join(format!("{id:016x}.json"))).unwrap();
    }
    println!("10,000 matches against one");
    compare("launch, ms", 41, |which, _| {
        let start = Instant::now();
        first_frame(&mut launch(which), start)
    });

    let mut window = launch(1);
    window.shows("quit").send("m").shows("History");
    let start = Instant::now();
    window.click("History").shows("10000 matches");
    println!(
        "  their list: {:.0} ms",
        start.elapsed().as_secs_f64() * 1e3
    );
}

pub fn main() {
    let game = Path::new(env!("CARGO_BIN_EXE_tictactoe"));
    let programs = [&game.with_file_name("examples/bare"), game];
    for size in ["3", "19"] {
        println!("--size {size}");
        let home = tempfile::tempdir().unwrap();
        let launch = |which: usize| {
            Window::start(pty::command(programs[which], home.path()).args(["--size", size]))
        };
        let launches = compare("launch, ms", 41, |which, _| {
            let start = Instant::now();
            first_frame(&mut launch(which), start)
        });

        let mut both = [0, 1].map(launch);
        for terminal in &mut both {
            terminal.shows("quit").settle(QUIET);
        }
        let arrows = compare("arrow key, ms", 100, |which, n| {
            latency(&mut both[which], ["\x1b[D", "\x1b[C"][n % 2])
        });
        let moves = compare("move, ms", 100, |which, n| {
            latency(&mut both[which], [" ", "u"][n % 2])
        });
        // Where the system loads a program changes how many of its pages are resident.
        let (resident, _) = compare("resident, MiB", 21, |which, _| {
            let mut terminal = launch(which);
            terminal.shows("quit").settle(QUIET);
            for key in ["\x1b[D", "\x1b[C", " ", "u"] {
                latency(&mut terminal, key);
            }
            resident_mib(&terminal)
        });

        let idle = &mut both[1];
        let (ticks, bytes) = (cpu_ticks(idle), idle.output.len());
        idle.settle(Duration::from_secs(3));
        let (ticks, bytes) = (cpu_ticks(idle) - ticks, idle.output.len() - bytes);
        println!("  idle for 3 s: {ticks} CPU ticks, {bytes} bytes");

        for (game, bare) in [launches, arrows, moves] {
            assert!(game <= TIME_BUDGET * bare, "over the time budget");
        }
        assert!(resident <= MEMORY_BUDGET_MIB, "over the memory budget");
        assert_eq!((ticks, bytes), (0, 0), "it is not idle");
    }
    records(game);
    many_matches(game);
}
