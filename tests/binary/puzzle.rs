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
        "Hint 1 of 3: ",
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

#[test]
fn a_date_gives_the_puzzle_of_its_day_number_as_in_0_2_0() {
    let (dated, seeded) = (
        json("puzzle --date 2026-12-25 --json", ""),
        json("puzzle --seed 20812 --json", ""),
    );
    assert_eq!(
        (&dated["date"], &seeded["date"]),
        (&"2026-12-25".into(), &Value::Null)
    );
    assert_eq!(
        (&dated["board"], &dated["in"]),
        (&seeded["board"], &3.into())
    );
    pipe("puzzle --date 2020-02-29", "").prints("Daily puzzle: 2020-02-29, ");
}

#[test]
#[cfg(unix)]
fn today_is_the_local_day() {
    use std::process::{Command, Stdio};

    use jiff::{Timestamp, tz::Offset};

    use crate::{BINARY, piped::run};

    // In this notation the sign is that of the way from local time to UTC.
    for (zone, hours) in [("EAST-14", 14), ("WEST+12", -12)] {
        let local_date = || {
            Offset::constant(hours)
                .to_datetime(Timestamp::now())
                .date()
                .to_string()
        };
        let mut command = Command::new(BINARY);
        command
            .args(["puzzle", "--json"])
            .env("TZ", zone)
            .stdout(Stdio::piped());
        let (before, out, after) = (local_date(), run(command, b"").out, local_date());
        assert!(
            out.contains(&before) || out.contains(&after),
            "{zone}: {out}"
        );
    }
}

#[test]
fn flags_that_name_no_puzzle_are_refused() {
    pipe("puzzle --date 2026-02-30", "").is_refused_with("YYYY-MM-DD");
    pipe("puzzle --date 2026-12-25 --seed 1", "").is_refused_with("cannot be used with");
    pipe("puzzle --kind draw", "").is_refused_with("win, defend");
    pipe("puzzle --variant chess", "").is_refused_with("classic, ultimate");
    pipe("puzzle --kind defend --in 5", "").is_refused_with("from 2 to 4");
}

#[test]
fn a_defence_is_refuted_move_by_move_and_then_solved_and_shared() {
    for variant in ["standard", "ultimate"] {
        let args = format!("puzzle --kind defend --variant {variant} --date 2026-12-25");
        let puzzle = json(&format!("{args} --json"), "");
        assert_eq!(
            (&puzzle["kind"], &puzzle["variant"]),
            (&"defend".into(), &variant.into())
        );
        let [row, col]: [usize; 2] = serde_json::from_value(puzzle["solution"].clone()).unwrap();
        let solution = Cell::new(row, col);
        // One of these is a legal move, even if Ultimate allows only the solution's small board.
        let nearby =
            (0..9).map(|place| Cell::new(row / 3 * 3 + place / 3, col / 3 * 3 + place % 3));
        let wrong: String = nearby
            .filter(|&cell| cell != solution)
            .map(|cell| format!("{cell}\n"))
            .collect();
        pipe(&args, format!("{wrong}{solution}\n"))
            .prints("find the only defence\nStop O from ")
            .prints("does not stop O\nIt ")
            .prints("\nO answers ")
            .prints("O has won\nThat move is taken back")
            .prints("Solved! O is stopped\ntictactoe 2026-12-25: ")
            .prints("Days in a row: 1");
    }
}
