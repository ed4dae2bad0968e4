//! How often the coach gives a concrete reason, over games between the lower levels. It types at the
//! real game, and counts what that prints.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use fastrand::Rng;
use tictactoe::{AnyGame, Budget, Level, Mark, Rules, Variant};

const PAIRINGS: [[Level; 2]; 4] = [
    [Level::Easy, Level::Easy],
    [Level::Easy, Level::Medium],
    [Level::Medium, Level::Easy],
    [Level::Medium, Level::Medium],
];
/// A hint is asked for before every third move, which reaches both sides.
const HINT_EVERY: usize = 3;
/// What the coach says where it has no theme to name. A bare proof does not count as a reason either.
const BARE_MISTAKES: [&str; 2] = ["looks like a mistake", "throws away the"];
const BARE_HINTS: [&str; 4] = [
    "looks best",
    "whatever",
    "holds out longest",
    "keeps the draw",
];

fn play(variant: Variant, seed: usize) -> AnyGame {
    let (mut game, mut rng) = (variant.start(Mark::X), Rng::with_seed(seed as u64));
    let mut levels = PAIRINGS[seed % PAIRINGS.len()].into_iter().cycle();
    while let Some(cell) = (levels.next())
        .and_then(|level| game.choose_move(level, rng.u64(..), Budget::steps(30_000)))
    {
        game.play(cell).unwrap();
    }
    game
}

/// What the line-by-line game prints when `game` is typed at it with hints, and then reviewed.
fn transcript(game: &AnyGame, flags: &str) -> String {
    let mut script = "quiet\n".to_owned();
    for (index, cell) in game.moves().iter().enumerate() {
        let hint = if index % HINT_EVERY == 1 {
            "hint\n"
        } else {
            ""
        };
        script += &format!("{hint}{cell}\n");
    }
    let mut child = Command::new(env!("CARGO_BIN_EXE_tictactoe"))
        .args(flags.split(' '))
        .args(["--plain", "--vs", "human", "--seed", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.take().unwrap(), "{script}review").unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn print_share(what: &str, sentences: &[&str], bare: &[&str]) {
    let is_concrete = |sentence: &&&str| !bare.iter().any(|words| sentence.contains(words));
    let (concrete, all) = (
        sentences.iter().filter(is_concrete).count(),
        sentences.len(),
    );
    let share = 100.0 * concrete as f64 / all as f64;
    println!("  {what}: {concrete} of {all} have a concrete reason, {share:.0}%");
}

fn main() {
    let gomoku = Variant::Standard(Rules::new(15, 15, 5).unwrap());
    // A game of Ultimate is about four times as long.
    for (variant, flags, games) in [
        (gomoku, "--size 15", 40),
        (Variant::Ultimate, "--variant ultimate", 12),
    ] {
        let printed: String = (0..games)
            .map(|seed| transcript(&play(variant, seed), flags))
            .collect();
        let first_sentences = || printed.lines().filter_map(|line| line.split(". ").next());
        let is_mistake = |sentence: &&str| sentence.contains("Move ") && sentence.contains("? ");
        let mistakes: Vec<&str> = first_sentences().filter(is_mistake).collect();
        let hints: Vec<&str> = first_sentences()
            .filter(|it| it.contains("Hint: "))
            .collect();
        println!("{flags}");
        print_share("mistakes", &mistakes, &BARE_MISTAKES);
        print_share("hints", &hints, &BARE_HINTS);
    }
}
