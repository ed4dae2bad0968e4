//! `tictactoe puzzle`.

use serde_json::Value;
use tictactoe::Cell;

use crate::pipe;

fn json(args: &str, input: &str) -> Value {
    serde_json::from_str(&pipe(args, input).out).unwrap()
}

#[test]
fn json_is_a_board_that_analyze_solves_the_same_way() {
    let puzzle = json("puzzle --in 3 --seed 5 --json", "");
    assert_eq!((&puzzle["toMove"], &puzzle["in"]), (&"X".into(), &3.into()));
    let args = format!("analyze --json --to-move x --win {}", puzzle["win"]);
    let analysis = json(&args, &puzzle["board"].to_string());
    assert_eq!(
        (&analysis["in"], &analysis["best"]),
        (&puzzle["in"], &puzzle["solution"])
    );
}

#[test]
fn a_length_that_has_no_puzzles_is_refused() {
    for length in ["1", "7", "-2", "many"] {
        pipe(&format!("puzzle --in {length}"), "").is_refused_with("from 2 to 6");
    }
}

#[test]
fn it_is_played_line_by_line() {
    let args = "puzzle --in 2 --seed 5";
    let [row, col]: [usize; 2] =
        serde_json::from_value(json(&format!("{args} --json"), "")["solution"].clone()).unwrap();
    let out = pipe(
        args,
        format!("z9\n{}\nhint\nsolution\nyes\nback\n", Cell::new(row, col)),
    )
    .out;
    for words in [
        "X to move and win in 2",
        "z9 is not a cell",
        "X to move and win in 1\nRight so far",
        "Hint: ",
        "The solution\nX ",
        "Another puzzle?",
    ] {
        assert!(out.contains(words), "{out}");
    }
    assert_eq!(out.matches("Puzzle: ").count(), 2, "{out}");
}

#[test]
fn a_match_goes_on_after_a_puzzle() {
    let out = pipe("--name Ann --name Ben", "5\npuzzle\nback\n1\n").out;
    assert!(
        out.contains("Today's puzzle: ") && out.contains("Ben played 1"),
        "{out}"
    );
}
