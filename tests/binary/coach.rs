//! The coach in the line-by-line game.

use crate::{ANN_AND_BEN, pipe};

#[test]
fn values_says_what_each_move_leads_to() {
    pipe(ANN_AND_BEN, "5\nvalues\n2\n")
        .prints("1, 3, 7, 9: draws\n2, 4, 6, 8: loses in 3\n")
        .prints("Ben played 2");
}

#[test]
fn review_explains_the_mistake_and_retry_goes_back_to_it() {
    let ann_wins = "1\n2\n5\n6\n9\n";
    pipe(ANN_AND_BEN, format!("{ann_wins}review\nretry\n5\nback\nscore\n"))
        .prints("The lesson is move 2\nFrom the start: a draw, proved\nFrom move 2: a win for Ann, proved\n")
        .prints("Move 2, a blunder by Ben: cell 2 allows ")
        .prints("Better is 5: it keeps the draw. Ben threw away the draw")
        .prints("  Look at: ")
        .prints("  The line")
        .prints("Ann: 0 blunders, 0 mistakes\nBen: 1 blunder, 1 mistake. Next time: guard cells where two lines cross\n")
        .prints("Ben played 5, centre\nBest: 5 gives nothing away. It is a draw with best play\nType retry to try again")
        .prints("Score. Ann: 1, Ben: 0");
}

#[test]
fn a_review_in_the_middle_of_a_round_asks_first() {
    pipe(ANN_AND_BEN, "1\n2\nreview\nno\n5\n")
        .prints("Review now? (yes or no)")
        .prints("Ann played 5")
        .does_not_print("threw away");
    pipe(ANN_AND_BEN, "1\n2\nreview\nyes\n").prints("threw away the draw");
}

#[test]
fn check_and_hints_call_a_diagonal_the_same() {
    pipe("check", "XO./.XO/..X").prints("falling diagonal");
    pipe(ANN_AND_BEN, "1\n2\n5\nhint\n").prints("blocks the falling diagonal");
}

#[test]
fn retry_tries_again_and_next_goes_to_the_next_mistake() {
    pipe(ANN_AND_BEN, "1\n2\n5\n6\n9\nretry\n3\nretry\n5\nnext\n9\n")
        .prints("Find a better move than 2")
        .prints("Wrong: 3 allows ")
        .prints("Best: 5 gives nothing away")
        .prints("Find a better move than 6")
        .prints("Too late: no move saves it, nor does 9. The round was already lost, at move 2");
}

#[test]
fn analyze_names_the_themes_of_the_best_move_and_of_every_move() {
    let out = pipe("analyze --json --all", "XX./.O./...").out;
    let json: serde_json::Value = serde_json::from_str(&out).unwrap();
    let has = |of: &serde_json::Value, theme: &str| {
        of["themes"].as_array().unwrap().contains(&theme.into())
    };
    assert!(has(&json, "blocks") && has(&json, "threat"));
    let moves = json["moves"].as_array().unwrap();
    assert!(moves[1..].iter().all(|other| has(other, "ignores-threat")));
}

#[test]
fn the_review_command_prints_text_or_json() {
    pipe("review --moves 12569 --name Ann --name Ben", "")
        .prints("The lesson is move 2\n")
        .prints("Move 2, a blunder by Ben: cell 2 allows 5, which leads to a fork at 7");

    let out = pipe("review --moves 12569 --json", "").out;
    let json: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(json["turningPoint"], 2);
    let nothing = serde_json::json!({"cell": [0, 0], "sign": null, "better": null, "reply": null, "reason": null});
    assert_eq!(json["moves"][0], nothing);
    let second = &json["moves"][1];
    assert_eq!(
        (&second["sign"], &second["better"]),
        (&"??".into(), &[1, 1].into())
    );
    assert!(
        json["moves"][3]["reason"]
            .as_str()
            .unwrap()
            .contains("already lost, at move 2")
    );
}

#[test]
fn a_second_hint_gives_the_line() {
    pipe(ANN_AND_BEN, "1\n2\nhint\nhint\n")
        .prints("and leads to a fork at 7. It wins in 3")
        .prints("The win: X 5, O 9, X 7");
}
