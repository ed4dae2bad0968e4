//! `tictactoe check`.

use std::process::Command;

use crate::{BINARY, pipe, piped};

#[test]
fn json_has_the_npm_packages_shape() {
    let nobody = r#""winnerDetected":false,"winnerSymbol":"","location":[],"lastPoint":[]"#;
    for (board, expected) in [
        ("XOO/OXX/XOO", format!(r#"{{{nobody},"type":"draw game","lines":[]}}"#)),
        ("X../.../...", format!(r#"{{{nobody},"type":"","lines":[]}}"#)),
        (
            "[[1,1,0],[null,0,null],[0,null,1]]",
            concat!(
                r#"{"winnerDetected":true,"winnerSymbol":0,"location":[[0,2],[1,1],[2,0]],"lastPoint":[2,0],"#,
                r#""type":"diagonal-up-right","lines":[{"type":"diagonal-up-right","location":[[0,2],[1,1],[2,0]]}]}"#
            )
            .to_owned(),
        ),
        (
            "XXXX/XOO./XOO.",
            concat!(
                r#"{"winnerDetected":true,"winnerSymbol":"X","location":[[0,0],[0,1],[0,2]],"lastPoint":[0,2],"#,
                r#""type":"row","lines":[{"type":"row","location":[[0,0],[0,1],[0,2],[0,3]]},"#,
                r#"{"type":"column","location":[[0,0],[1,0],[2,0]]}]}"#
            )
            .to_owned(),
        ),
    ] {
        let run = pipe("check --json", board);
        assert_eq!((run.status, run.out, run.err), (Some(0), expected + "\n", String::new()));
    }
}

#[test]
fn people_get_the_board_and_a_sentence() {
    let expected = "   a  b  c  d\n1  . [O] X  .\n2  X [O] .  .\n\nO wins with 2 in a row, from b1 to b2 (column).\n";
    assert_eq!(pipe("check -", ".ox.\nxo..").out, expected);
}

#[test]
fn a_third_symbol_gets_a_warning() {
    pipe("check", "X?O\nOX?\n.OX")
        .warns("(X, ?, O)")
        .warns("--empty");
    pipe("check", "XX*\n***\n***").warns("--empty");
    pipe("check", "   \nXX.\nO..").warns("if a row is missing");
    pipe("check", "EEE\nEXE\nEEE").warns("--empty");
    assert_eq!(pipe("check --empty ?", "X?O\nOX?\n.OX").err, "");
}

#[test]
fn bad_input_is_refused_in_one_line() {
    pipe("check", "XXX\nOOO\n...").is_refused_with("both X and O have 3 in a row");
    pipe("check", "[[1,2],[1]]").is_refused_with("row 2 has length 1");
    pipe("check --win 4", "XO./.../...").is_refused_with("longer side (3)");
    pipe("check", "XOXOXOXO").is_refused_with("--win");
    pipe("check", "X".repeat(100_000)).is_refused_with("line 1 is too long");
    pipe("check", "[]").is_refused_with("no cells");
    pipe("check", "[".repeat(100_000)).is_refused_with("bad JSON");
    pipe("check", [0x89, b'P', b'N', b'G']).is_refused_with("not text");
    pipe("check no-such-file", "").is_refused_with("cannot read no-such-file");
    pipe("check /dev/zero", "").is_refused_with("64 MiB");
}

#[test]
fn tokens_cannot_carry_escape_codes() {
    let board = r#"[["\u001b[2J\u009b","\u001b[2J\u009b"],["\u007f","\u0007"]]"#;
    pipe("check", board).prints(r"\u{1b}[2J\u{9b} wins");
    pipe("check --json", board).prints(r#""\u001b[2J\u009b""#);
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let board = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&board, "X../.../...").unwrap();
    let board = board.path().to_str().unwrap();
    for args in [
        &["check", board][..],
        &["check", board, "--json"],
        &["--plain"],
        &["analyze", board],
        &["completions", "bash"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command.args(args).stdout(writer);
        let run = piped::run(command, b"");
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_failed_test_into_a_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command
        .args(["arena", "random", "--exhaustive", "--seed", "1"])
        .stdout(writer);
    assert_eq!(piped::run(command, b"").status, Some(1));
}

#[test]
fn reading_0_as_empty_prints_a_note_and_can_be_turned_off() {
    let board = "[[1,0,0],[0,0,0],[0,0,0]]";
    let run = pipe("check", board);
    assert!(
        run.out.contains("still open") && run.err.starts_with("note: 0 is read as an empty cell")
    );
    pipe("check --empty=", board).prints("0 wins");
}

#[test]
fn the_sentence_uses_the_boards_own_labels_and_json_does_not() {
    let board = "  A B C\n3 X X X\n2 O O .\n1 . . .";
    pipe("check", board).prints("from A3 to C3");
    pipe("check --json", board).prints(r#""location":[[0,0],[0,1],[0,2]]"#);
}

#[test]
fn moves_give_a_position_however_they_are_written() {
    for moves in ["a1,b1,B2,c2,c3", "a1b1b2c2c3", "a125,6c3"] {
        pipe(&format!("check --moves {moves}"), "").prints("X wins with 3 in a row, from a1 to c3");
    }
    pipe("check --moves 12569", "")
        .prints("[X]| O | 3")
        .prints("from 1 to 9");
    pipe("check --size 15 --moves h8I9j10", "").prints("Nobody has 5");
    pipe("check --moves 5,1,5", "")
        .is_refused_with("move 3 (5) is illegal: the cell is taken by X");
    pipe("check --moves a1,d1", "")
        .is_refused_with("move 2 (d1) is illegal: the cell is not on the board");
    pipe("check --moves h8,i9,j10", "")
        .is_refused_with("move 1 (h8) is illegal: the cell is not on the board, which is 3x3");
    pipe("check --moves 125694", "").is_refused_with("move 6 (4) is illegal: the game is over");
    pipe("check --size 4 --moves a1,5", "").is_refused_with("move 2 (5) is not a cell");
}

#[test]
fn the_empty_squares_of_a_chat_do_not_win() {
    let board = ":x: :o: :x:\n# # #\n:o: :x: #".replace('#', ":white_large_square:");
    pipe("check", &board)
        .prints("still open")
        .warns(":white_large_square: is read as an empty cell");
    pipe("analyze", &board).prints(":o: to move");
    pipe("check --empty ⬜", &board).prints("still open");
    pipe("analyze", ":o: :x: .\n. . .\n. . .").prints(":x: to move");
}

#[test]
fn empty_can_be_repeated() {
    for board in [
        "X O e\nfree free free\ne e e",
        r#"[["X","O","e"],[7,7,7],["free","free","free"]]"#,
    ] {
        let run = pipe("check --empty e --empty free --empty 7", board);
        assert_eq!(run.prints("still open").err, "");
    }
}

#[test]
fn a_line_is_reported_at_its_own_length() {
    pipe("check --win 5", "XXXXXX/OOOO../O.....").prints("X wins with 6 in a row, from a1 to f1");
    pipe("check", "XXXX/XOO./XOO.").prints("X wins with 3 or more in a row, on 2 lines");
    pipe("check", "XXXX/OOOO/....").is_refused_with("both X and O have 4 in a row");
}
