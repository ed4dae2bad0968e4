//! `find_winner` and `tictactoe check` on full boards without a line, which have to be read to the end.
//!
//! With `NODE_PATH` set to a `node_modules` that holds tic-tac-toe-detect-winner, that package runs on
//! the same boards.

use std::{env, fs, hint::black_box, path::Path, process::Command, time::Instant};

use tictactoe::{Outcome, find_winner};

const PEER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/peers/detect-winner.js"
);

/// Pairs of X and O, shifted in each row so that no direction has three alike.
fn drawn_field(side: usize) -> Vec<Vec<Option<char>>> {
    let cell = |row: usize, col: usize| {
        Some(if (col / 2 + row).is_multiple_of(2) {
            'X'
        } else {
            'O'
        })
    };
    (0..side)
        .map(|row| (0..side).map(|col| cell(row, col)).collect())
        .collect()
}

fn save(field: &[Vec<Option<char>>], path: &Path) {
    fs::write(path, serde_json::to_vec(field).unwrap()).unwrap();
}

/// The median seconds for one call of `work`, over nine batches of `calls`.
fn time(calls: u32, mut work: impl FnMut()) -> f64 {
    let mut batch = |_| {
        let start = Instant::now();
        (0..calls).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    let mut seconds: Vec<f64> = (0..9).map(&mut batch).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[4]
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn report(what: &str, unit: f64, ours: f64, peer: Option<f64>) {
    let peer = peer.map(|peer| format!(" against {:.2}: {:.1}x faster", peer * unit, peer / ours));
    println!("{what}: {:.2}{}", ours * unit, peer.unwrap_or_default());
}

fn main() {
    let has_peer = env::var_os("NODE_PATH").is_some();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.json");
    let call = |field: &[Vec<Option<char>>], k| {
        assert_eq!(
            find_winner(black_box(field), black_box(k)),
            Ok(Outcome::Draw)
        )
    };

    let field = drawn_field(15);
    save(&field, &file);
    let peer = has_peer.then(|| {
        output(Command::new("node").arg(PEER).arg(&file).arg("warm"))
            .trim()
            .parse()
            .unwrap()
    });
    report(
        "library call, 15x15, µs",
        1e6,
        time(20_000, || call(&field, 5)),
        peer,
    );

    save(&drawn_field(2000), &file);
    let whole = |command: &mut Command| time(1, || assert!(output(command).contains("draw game")));
    let ours = whole(
        Command::new(env!("CARGO_BIN_EXE_tictactoe"))
            .args(["check", "--json"])
            .arg(&file),
    );
    let peer = has_peer.then(|| whole(Command::new("node").arg(PEER).arg(&file)));
    report("whole command, 2000x2000 JSON, ms", 1e3, ours, peer);

    for side in [250, 500, 1000, 2000] {
        let field = drawn_field(side);
        let [short, long] =
            [5, side].map(|k| time(1, || call(&field, k)) * 1e9 / (side * side) as f64);
        println!("{side}x{side}, ns a cell: {short:.2} with k = 5, {long:.2} with k = {side}");
    }
}
