//! The line-by-line game.

use crate::{ANN_AND_BEN, pipe};

/// Ann and Ben type each word of `input` on a line of its own, and must be told `phrases` in order.
#[track_caller]
fn says_in_order(args: &str, input: &str, phrases: &[&str]) {
    let run = pipe(&format!("{ANN_AND_BEN} {args}"), input.replace(' ', "\n"));
    assert_eq!(run.status, Some(0));
    let mut rest = run.out.as_str();
    for phrase in phrases {
        rest = rest
            .split_once(phrase)
            .unwrap_or_else(|| panic!("no {phrase:?} in its place:\n{}", run.out))
            .1;
    }
}

#[test]
fn a_piped_match_shows_the_score_and_offers_another_round() {
    let phrases = [
        "[X]| O | 3",
        "Congratulations Ann, you have won!",
        "Score. Ann: 1, Ben: 0, draws: 0",
        "another round",
        "Ben's turn (O)",
        "This is a draw game",
        "Score. Ann: 1, Ben: 0, draws: 1",
    ];
    let (ann_wins, draw) = ("1 2 B2 6 c3", "2 1 3 5 4 6 8 7 9");
    says_in_order("", &format!("{ann_wins} y {draw}"), &phrases);
}

#[test]
fn anything_else_is_an_invalid_move() {
    let phrases = [
        "This is an invalid move, enter another number: 5 is taken by Ann\nBen's turn (O)",
        "10 is not a cell",
        "d1 is not a cell",
        r"\u{1b}[2J is not a cell",
        "xxx... is not a cell",
        "Ann's turn (X)",
    ];
    says_in_order(
        "",
        &format!("5 5 10 d1 \x1b[2J {} 1", "x".repeat(5000)),
        &phrases,
    );
    says_in_order(
        "--size 4x5",
        "5 e4",
        &["pick another cell: 5 is not a cell from a1 to e4", ".  X\n"],
    );
}

#[test]
fn undo_swap_help_restart_and_quit_work() {
    let phrases = [
        "Ben's turn (O)",
        "Ann's turn (X)",
        "Ann is O",
        "Commands:",
        "Board cleared",
    ];
    says_in_order("", "5 undo swap help 1 restart", &phrases);
    pipe("", "quit\n5\n").does_not_print("Player 2's turn");
}

#[test]
fn the_computer_plays_and_hints_and_a_seed_repeats_it() {
    let phrases = [
        "Computer played 5, centre",
        "Hint: ",
        "Computer played 3",
        "Computer wins",
        "Ann: 0, Computer: 1",
    ];
    says_in_order("--vs expert", "1 hint 2 4", &phrases);
    let game = |seed: u8| {
        pipe(
            &format!("--vs medium --size 9 --seed {seed}"),
            "e5\na1\na9\ni1\nrestart\ne5\n",
        )
        .out
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_dead_round_is_offered_as_a_draw() {
    says_in_order(
        "",
        "1 draw 5 2 3 7 4 6 8 draw",
        &["play on", "No line can be completed", "This is a draw game"],
    );
}

#[test]
fn two_computers_print_one_round_without_any_input() {
    let out = pipe("--as expert --vs expert", "").out;
    assert_eq!(out.matches(" played ").count(), 9);
    assert!(
        out.contains("Computer 1: 0, Computer 2: 0, draws: 1"),
        "{out}"
    );
}

#[test]
fn a_single_name_goes_to_the_human() {
    let out = pipe("--as easy --name Ann", "").out;
    assert!(
        out.contains("Computer played") && out.contains("Ann's turn (O)"),
        "{out}"
    );
}

#[test]
fn resigning_asks_first_and_can_end_a_match() {
    let phrases = [
        "Ben gives up, and Ann wins the round. Resign?",
        "Ben's turn (O)",
        "Congratulations Ann",
        "Ann wins the match, 1-0. Ben resigned the round",
        "Play a rematch?",
        "Ben's turn (O)",
    ];
    says_in_order("--first-to 1", "5 resign no resign yes yes", &phrases);
}

#[test]
fn a_turn_against_the_computer_has_its_moves_in_words_and_one_board() {
    let out = pipe("--name Ann --vs easy --size 15 --seed 1", "h8\nquiet\na1\n").out;
    assert!(
        out.contains("Ann played h8\nComputer played ") && out.contains("Ann played a1\n"),
        "{out}"
    );
    assert_eq!(
        out.matches(" a  b  c ").count(),
        2,
        "one to begin with, and one after the first turn"
    );
}

#[test]
fn it_answers_questions_about_the_round() {
    let input = "quiet\nb2\nc2\nb3\nundo\nrow 2\ncolumn a\nrow 9\nmoves\nscore\nshare\nboard\n";
    let out = pipe(
        &format!("{ANN_AND_BEN} --size 4x5 --win 3 --symbol o"),
        input,
    )
    .out;
    for phrase in [
        "Took back b3",
        "Row 2: X on c2; O on b2",
        "Column a is empty",
        "Row 9 is not on the board",
        "Moves: 1. O b2, 2. X c2",
        "Score. Ann: 0, Ben: 0, draws: 0",
        r#"tictactoe --size 4x5 --win 3 --symbol o --moves "b2 c2""#,
        "2  .  O  X  .  .",
    ] {
        assert!(out.contains(phrase), "no {phrase:?} in:\n{out}");
    }
}

#[test]
fn the_winning_line_is_named() {
    says_in_order(
        "--moves 1425",
        "3",
        &["Congratulations Ann", "X wins on the top row: 1, 2, 3"],
    );
}

#[test]
fn the_other_games_are_played_in_words() {
    let phrases = [
        "Play in any open board",
        "Play in board 5 (centre)",
        "Ann played 55",
        "the move must be in board 5 (centre)",
        "Ben played 53 and won board 5 (centre)",
        "O has won board 5 (centre)",
        "tictactoe --variant ultimate --moves",
    ];
    says_in_order(
        "--variant ultimate",
        "5 5 a1 d4 b2 e4 e2 f4 share",
        &phrases,
    );
    says_in_order(
        "--variant vanishing",
        "1 2 3 5 8 7",
        &["[X]| O | X", "The X on 1 goes with this move"],
    );
    says_in_order(
        "--variant misere",
        "1 4 2 5 3",
        &[
            "Congratulations Ben",
            "X made a line on the top row: 1, 2, 3\nScore",
        ],
    );
}

#[test]
fn a_move_after_the_result_is_told_to_answer_the_question() {
    let answer = "The round is over, so no move can be made. Answer yes or no";
    let phrases = [answer, "Play another round?", answer, "Round 2"];
    says_in_order("", "1 2 5 6 9 4 zzz yes", &phrases);
    says_in_order("--first-to 1", "1 2 5 6 9 b1", &[answer, "Play a rematch?"]);
    pipe("--moves 12569", "4\n").does_not_print("enter another number");
    pipe("puzzle --in 2 --seed 1", "solution\n4\n").prints(answer);
}

#[test]
fn last_repeats_the_last_move() {
    let phrases = [
        "No move has been made yet",
        "Took back 1",
        "Ann played 5, centre",
    ];
    says_in_order("", "last 5 1 undo last", &phrases);
}

#[test]
fn ultimate_names_cells_by_board_and_cell_however_they_are_typed() {
    for moves in ["53\n35\n51", "5\n3\n5\n1", "ec\nCE\ne a", "f4\nh2\nd4"] {
        pipe(
            "--variant ultimate",
            format!("{moves}\nmoves\nshare\nhelp\n"),
        )
        .prints("Moves: 1. X 53, 2. O 35, 3. X 51")
        .prints("+--- 1 ---+--- 2 ---+--- 3 ---+\n| 1  2  3 | .  .  . | .  .  . |")
        .prints(r#"--moves "53 35 51""#)
        .prints("53 is board 5, cell 3");
    }
    pipe("--variant ultimate --numpad", "73\naa\nshare\nlast\n")
        .prints("the move must be in board 3 (bottom right)")
        .prints(r#"--numpad --moves "73""#)
        .prints("played 73");
}

#[test]
fn a_hint_in_ultimate_names_the_one_digit_that_plays_it() {
    let out = pipe("--variant ultimate --moves e5", "hint\n").out;
    let is_hinted = |cell| out.contains(&format!("Hint: cell {cell}"));
    assert!((1..=9).any(is_hinted), "{out}");
}

#[test]
fn board_5_describes_one_of_ultimates_boards() {
    let game = "--variant ultimate --moves e5,d4,b2,e4,e2,f4";
    pipe(game, "board 5\nboard a\nboard9\nboard 10\n")
        .prints("Board 5 (centre): X on 55; O on 51, 52, 53. O has won it")
        .prints("Board 1 (top left): X on 15\n")
        .prints("Board 9 (bottom right) is empty")
        .prints("Name a board from 1 to 9");
    pipe("", "board 5\n")
        .prints("only one board")
        .does_not_print("played");
}
