//! `tictactoe analyze`.

use std::{
    io::{self, Write},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::{BINARY, pipe};

#[test]
fn json_gives_the_value_the_move_and_the_reason() {
    let out = pipe("analyze --json", "XX.\n.O.\n...").out;
    let expected =
        r#"{"toMove":"O","value":"draw","best":[0,2],"reason":"blocks the top row","nodes":"#;
    assert!(out.starts_with(expected), "{out}");
}

#[test]
fn reasons_are_plain() {
    for (moves, words) in [
        ("a1,a2,b1,b2", "wins on the top row"),
        ("a1,b2", "holds the draw"),
        ("a1,b2,c3", "stops a fork"),
        ("a1,b1,b2,c3", "makes a fork, two threats at once"),
        ("b2,b1", "forces a win"),
    ] {
        pipe(&format!("analyze --moves {moves}"), "").prints(words);
    }
}

#[test]
fn people_get_the_board_with_the_move_marked() {
    let out = pipe(
        "analyze --to-move o",
        r#"[["x","x",""],["o","o",""],["","",""]]"#,
    )
    .out;
    assert!(
        out.contains(" O | O |[.]\n") && out.contains("c2, which wins on the middle row"),
        "{out}"
    );
    assert!(out.contains("Value: win (proved"), "{out}");
}

#[test]
fn with_no_time_the_value_is_unknown() {
    pipe("analyze --size 15 --time 0 --json", "").prints(r#""value":"unknown","best":[7,7]"#);
}

#[test]
fn finished_and_impossible_positions_are_refused() {
    pipe("analyze", "XXX/OO./...").is_refused_with("the game is over. X wins");
    pipe("analyze", "XOO/OXX/XOO").is_refused_with("the game is over");
    pipe("analyze", "XX./.../...").is_refused_with("impossible");
    pipe("analyze --to-move x", "X../.../...").is_refused_with("not X's turn");
    pipe("analyze", "AB./C../...").is_refused_with("at most two symbols");
    pipe("analyze", "X./..").is_refused_with("from 3 to 20");
    pipe("analyze --size 3 --time soon", "").is_refused_with("milliseconds");
}

#[test]
fn the_answer_uses_the_boards_own_symbols() {
    let out = pipe("analyze --json", "[[1,0,2],[0,1,0],[2,0,0]]").out;
    assert!(
        out.starts_with(r#"{"toMove":1,"value":"win","best":[2,2]"#),
        "{out}"
    );
    pipe("analyze --to-move -1", "[[1,0,-1],[0,1,0],[-1,0,0]]").prints("-1 to move");
    let out = pipe("analyze", "  A B C\n3 ● ● .\n2 . ○ .\n1 . . .").out;
    assert!(
        out.contains("○ to move") && out.contains("Best move: C3, which blocks row 3"),
        "{out}"
    );
}

#[test]
fn a_size_flag_must_agree_with_the_board() {
    pipe("analyze - --size 4", "X../.../...")
        .is_refused_with("the board is 3x3, but --size says 4x4");
    pipe("analyze - --size 3", "X../.../...").prints("O to move");
}

#[test]
fn moves_are_analysed_in_the_time_that_is_given() {
    let out = pipe(
        "analyze --size 15 --time 50 --moves h8,g8,i8,a1,j8,a3,k8",
        "",
    )
    .out;
    assert!(out.contains("Best move: l8"), "{out}");
    pipe("analyze --size 15 --time 20", "").prints("nothing was proved in time");
}

#[test]
fn the_other_games_are_analysed_by_their_moves() {
    pipe("analyze --variant vanishing --json", "").prints(r#""value":"win""#);
    pipe("analyze --variant misere --moves 1", "").prints("proved: O wins");
    let out = pipe("analyze --variant ultimate --moves a1 --time 20", "").out;
    assert!(
        ["a", "b", "c"]
            .iter()
            .any(|letter| out.contains(&format!("Best move: {letter}"))),
        "{out}"
    );
}

#[test]
fn json_says_how_far_the_win_is_and_rates_every_move() {
    let out = pipe("analyze --all --json", "XO./.X./..O").out;
    assert!(
        out.contains(r#""in":2,"line":[["#) && !out.contains("chance"),
        "{out}"
    );
    assert!(
        out.contains(r#"{"cell":[2,0],"value":"win","in":2,"themes":["fork"]}"#),
        "{out}"
    );
    assert!(
        out.contains(r#"{"cell":[2,1],"value":"draw","themes":[]}"#),
        "{out}"
    );
    pipe("analyze --json", "XO./.X./..O").does_not_print("moves");
}

#[test]
fn all_shows_values_on_the_board_and_labels_estimates() {
    let out = pipe("analyze --all", "XO./.X./..O").out;
    assert!(
        out.contains(" X  | O  | =\n") && out.contains("W2 wins in 2, = draws."),
        "{out}"
    );
    assert!(
        out.contains("X needs at most 2 moves.\nExpected line: "),
        "{out}"
    );
    let open = "analyze --size 15 --moves h8 --time 0";
    pipe(open, "").prints("Estimate: O scores about");
    pipe(&format!("{open} --json"), "").prints(r#""chance":0."#);
}

#[test]
fn a_piped_board_is_read_even_if_the_flags_name_a_game() {
    let board = "XX./.O./...";
    pipe("analyze --size 3", board).prints("Best move: c1");
    pipe("analyze --variant classic", board).prints("Best move: c1");
    pipe("analyze --variant standard", "XX../.O../..../....").prints("O to move on 4x4");
    pipe(
        "analyze --variant 5x5 --time 20",
        "X..../...../...../...../.....",
    )
    .prints("O to move on 5x5, four in a row");
    pipe("analyze --size 4", board).is_refused_with("the board is 3x3, but --size says 4x4");
    pipe("analyze --variant gomoku", board).is_refused_with("--variant says 15x15");
    pipe("analyze --variant misere", board).is_refused_with("from --moves");
    pipe("analyze --size 3", "\n").prints("X to move");
    pipe("analyze --size 3 --moves=", board).prints("X to move");
}

#[test]
fn a_slow_pipe_is_waited_for() {
    let (reader, mut writer) = io::pipe().unwrap();
    let mut command = Command::new(BINARY);
    command.args(["analyze", "--size", "3", "--json"]);
    let running = command
        .stdin(reader)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    thread::sleep(Duration::from_millis(1300));
    writeln!(writer, "XX./OO./...").unwrap();
    drop(writer);
    let out = String::from_utf8(running.wait_with_output().unwrap().stdout).unwrap();
    assert!(out.contains(r#""value":"win","best":[0,2]"#), "{out}");
}

#[test]
fn moves_given_as_digits_are_answered_in_digits() {
    pipe("analyze --moves 1,5,4", "")
        .prints("[7]| 8 | 9")
        .prints("Best move: 7,")
        .prints("Expected line: 7 3 ");
    pipe("analyze --moves a1,b2,a2", "").prints("Best move: a3,");
    for moves in ["53", "ec --all"] {
        pipe(
            &format!("analyze --variant ultimate --time 20 --moves {moves}"),
            "",
        )
        .prints("- 3 -")
        .prints("Best move: 3");
    }
}

#[test]
fn a_levels_move_is_reported_beside_the_best_one() {
    let easy = |seed: u64| {
        let out = pipe(
            &format!("analyze --level easy --seed {seed} --json"),
            "XX./.O./...",
        )
        .out;
        serde_json::from_str::<serde_json::Value>(&out).unwrap()
    };
    let mut has_blocked = Vec::new();
    for json in (0..10).map(easy) {
        assert_eq!(
            (&json["value"], &json["best"]),
            (&"draw".into(), &[0, 2].into())
        );
        assert_eq!(json["plays"]["level"], "easy");
        let blocks = json["plays"]["cell"] == json["best"];
        let theme = if blocks { "blocks" } else { "ignores-threat" };
        assert!(
            json["plays"]["themes"].to_string().contains(theme),
            "{json}"
        );
        has_blocked.push(blocks);
    }
    assert!(has_blocked.contains(&true) && has_blocked.contains(&false));
    assert_eq!(easy(3), easy(3));

    pipe("analyze --level expert", "XX./.O./...")
        .prints("The expert level plays c1 (blocks, threat, prepares-fork).\nBest move: c1");
    pipe("analyze --json", "XX./.O./...").does_not_print("plays");
    pipe("analyze --level adaptive", "").is_refused_with("easy, medium, hard, expert");
    pipe("analyze --seed 1", "").is_refused_with("--level");
}
