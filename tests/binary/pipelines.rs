//! What one command prints, the next one reads.

use serde_json::Value;

use crate::pipe;

const GAMES: [&str; 9] = [
    "classic",
    "ultimate",
    "vanishing",
    "misere",
    "gomoku",
    "5x5",
    "custom",
    "standard",
    "ultimate-most-boards",
];

fn json(args: &str, input: &str) -> Value {
    let run = pipe(args, input);
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{args}: {}", run.err))
}

#[test]
fn analyze_solves_the_puzzle_of_every_game() {
    for game in GAMES {
        let printed = pipe(
            &format!("puzzle --variant {game} --in 2 --seed 3 --json"),
            "",
        )
        .out;
        let (puzzle, analysis) = (
            serde_json::from_str::<Value>(&printed).unwrap(),
            json("analyze --json", &printed),
        );
        assert_eq!(
            [&analysis["toMove"], &analysis["best"], &analysis["in"]],
            [&puzzle["toMove"], &puzzle["solution"], &puzzle["in"]],
            "{game}"
        );
        assert_eq!(json("check --json", &printed)["type"], "", "{game}");
    }
}

#[test]
fn a_puzzle_is_refused_if_the_flags_or_its_own_board_contradict_it() {
    let printed = pipe("puzzle --variant classic --seed 3 --json", "").out;
    pipe("analyze --variant misere", &printed).is_refused_with("the flags ask for another");
    pipe("analyze", printed.replacen(r#""X""#, r#""""#, 1))
        .is_refused_with("do not lead to its board");
    pipe("puzzle --variant classic --in 5", "").is_refused_with("from 2 to 3");
}

#[test]
fn check_judges_each_game_by_its_own_rules() {
    for (game, winner) in [
        ("classic", "X"),
        ("misere", "O"),
        ("vanishing", "X"),
        ("gomoku", ""),
    ] {
        let verdict = json(
            &format!("check --variant {game} --moves a1,a2,b1,b2,c1 --json"),
            "",
        );
        assert_eq!(verdict["winnerSymbol"], winner, "{game}");
    }
    pipe("check --variant gomoku", "XO./.XO/..X").is_refused_with("--variant says 15x15");
}

#[test]
fn a_printed_position_is_read_back_with_its_rules_and_its_turn() {
    for flags in [
        "--moves b2,a1",
        "--moves b2,a1 --all",
        "--moves b2,a1 --to-move o",
        "--variant misere --moves 5",
        "--variant ultimate --most-boards --moves 55",
        "--size 6 --win 4 --moves c3",
        "--size 15 --moves h8,i9",
    ] {
        let printed = pipe(&format!("analyze {flags} --time 0"), "").out;
        let mover = |text: &str| {
            text.lines()
                .find(|line| line.contains(" to move "))
                .map(str::to_owned)
        };
        assert_eq!(
            mover(&pipe("analyze --time 0", &printed).out),
            mover(&printed),
            "{flags}"
        );
        let marks = |text: &str| {
            text.split("\n\n")
                .next()
                .unwrap()
                .matches(['X', 'O'])
                .count()
        };
        assert_eq!(
            marks(&pipe("check", &printed).out),
            marks(&printed),
            "{flags}"
        );
    }
}

#[test]
fn an_illegal_list_of_moves_is_not_taken_for_a_board_of_one_row() {
    pipe("check", "a1 b2 a1").is_refused_with("move 3 (a1) is illegal");
    pipe("check", "h8 i9 h9").is_refused_with("unless --size says more");
}

#[test]
fn a_position_that_needs_no_search_counts_as_one_node() {
    assert_eq!(json("analyze --json --moves 1,4,2,5", "")["nodes"], 1);
}

#[test]
fn every_printed_list_of_moves_is_read() {
    let expected = json("analyze --json --moves b2,a1,c1", "");
    for list in [
        "b2 a1 c1",
        "Moves: 1. X 5, 2. O 1, 3. X 3",
        "Expected line: b2 a1 c1 ...",
        r#"tictactoe --size 3 --moves "b2 a1 c1""#,
        r#"{"opener":1,"moves":[[1,1],[0,0],[0,2]]}"#,
    ] {
        assert_eq!(json("analyze --json", list), expected, "{list}");
    }
    for list in ["[[1,1],[0,0],[0,2]]", "1.X,5,2.O,1,3.X,3"] {
        assert_eq!(
            json(&format!("analyze --json --moves {list}"), ""),
            expected
        );
    }
    assert_eq!(json("analyze --json --moves O,5", "")["toMove"], "X");
    pipe("check --moves X,5,X,1", "").is_refused_with("move 2 is not X's");
}

#[test]
fn the_rule_that_check_was_given_reaches_the_next_command() {
    let three = "...../.XXX./.OO../.O.../.....";
    let checked = pipe("check --win 4", three).out;
    assert_eq!(json("analyze --json", &checked)["in"], 1);
    assert_eq!(json("analyze --json --win 5", &checked)["value"], "draw");
    let won = pipe("check --win 3", three).out;
    pipe("analyze", won).is_refused_with("the game is over");

    let too_long = pipe("check --win 3 --exact", "XXXX./OO.O./O..../...../.....").out;
    pipe("check", too_long).prints("Nobody has exactly 3 in a row");
}

#[test]
fn a_flat_board_with_numbered_cells_is_no_list_of_moves() {
    pipe("check", "X234O6789").prints("still open");
    pipe("check --size 15", "h8 i99").is_refused_with("not on the board");
}

#[test]
fn x_opens_against_any_other_symbol() {
    let mover = |flags, board| json(&format!("analyze --json{flags}"), board)["toMove"].clone();
    assert_eq!(mover("", "@../.X./..."), "X");
    assert_eq!(mover(" --to-move o", "@../.X./..."), "@");
    assert_eq!(mover("", "O../.@./..."), "O");
    assert_eq!(mover(" --to-move x", "O../.@./..."), "@");
}
