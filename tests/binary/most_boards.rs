//! `--most-boards`.

use crate::{ANN_AND_BEN, pipe};

/// X has four boards and O three, and X closes the last with 17.
const BEFORE_X_WINS: &str = "57 75 52 28 83 31 15 53 34 45 56 69 96 66 63 39 94 46 61 14 47 73 \
    32 25 55 58 85 54 49 98 87 77 95 59 62 22 48 35 51 19 13 18";

#[test]
fn the_flag_or_the_set_up_gives_a_round_without_a_line_to_more_boards() {
    let moves = format!("{BEFORE_X_WINS} 17\n").replace(' ', "\n");
    let ultimate = format!("{ANN_AND_BEN} --variant ultimate");
    pipe(&ultimate, &moves).prints("This is a draw game");
    pipe(&format!("{ultimate} --most-boards"), &moves)
        .prints("Congratulations Ann, you have won")
        .prints("X wins 5 boards to 3");
    pipe("", format!("Ann\nBen\nx\nultimate-most-boards\n{moves}")).prints("X wins 5 boards to 3");
}

#[test]
fn analyze_finds_the_win_by_count() {
    let analyze = format!(
        "analyze --variant ultimate --moves {}",
        BEFORE_X_WINS.replace(' ', ",")
    );
    pipe(&analyze, "").prints("Value: draw");
    pipe(&format!("{analyze} --most-boards"), "")
        .prints("17, which closes the last board and wins with more boards")
        .prints("Themes: wins.");
    pipe(&format!("{analyze},17 --most-boards"), "").fails_with("X wins 5 boards to 3");
}

#[test]
fn another_game_refuses_the_flag() {
    for args in [
        "",
        "--variant misere",
        "--size 9",
        "host --listen 127.0.0.1:0",
        "analyze",
    ] {
        pipe(&format!("{args} --most-boards"), "").fails_with("needs --variant ultimate");
    }
}
