//! `tictactoe analyze`.

use crate::pipe;

#[test]
fn json_gives_the_value_the_move_and_the_reason() {
    let out = pipe("analyze --json", "XX.\n.O.\n...").out;
    let expected =
        r#"{"toMove":"O","value":"draw","best":[0,2],"reason":"blocks the top row","nodes":"#;
    assert!(out.starts_with(expected), "{out}");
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
fn without_time_nothing_is_claimed() {
    assert!(
        pipe("analyze --size 15 --time 0 --json", "")
            .out
            .contains(r#""value":"unknown","best":[7,7]"#)
    );
}

#[test]
fn finished_and_impossible_positions_are_refused() {
    pipe("analyze", "XXX/OO./...").is_refused_with("the game is over. X wins");
    pipe("analyze", "XOO/OXX/XOO").is_refused_with("the game is over");
    pipe("analyze", "XX./.../...").is_refused_with("impossible");
    pipe("analyze --to-move x", "X../.../...").is_refused_with("not X's turn");
    pipe("analyze", "AB./.../...").is_refused_with("only X and O");
    pipe("analyze", "X./..").is_refused_with("from 3 to 19");
    pipe("analyze --size 3 --time soon", "").is_refused_with("milliseconds");
}
