//! The coach in the line-by-line game.

use crate::{ANN_AND_BEN, pipe};

#[test]
fn values_says_what_each_move_leads_to() {
    let out = pipe(ANN_AND_BEN, "5\nvalues\n2\n").out;
    assert!(
        out.contains("1, 3, 7, 9: draws\n2, 4, 6, 8: loses in 3\n"),
        "{out}"
    );
    assert!(out.contains("Ben played 2"), "{out}");
}

#[test]
fn review_names_the_mistake_and_its_punishment_and_retry_goes_back_to_it() {
    let out = pipe(
        ANN_AND_BEN,
        "1\n2\n5\n6\n9\nreview\nretry\n5\nback\nscore\n",
    )
    .out;
    for words in [
        "The round turned on move 2\nFrom the start: a draw, proved\nFrom move 2: a win for Ann, proved\n",
        "Move 2: Ben played 2, which threw away the draw. Better was 5",
        "  The line: X ",
        "Ben played 5, centre",
    ] {
        assert!(out.contains(words), "{out}");
    }
    assert!(out.contains("Score. Ann: 1, Ben: 0"), "{out}");
}

#[test]
fn a_review_in_the_middle_of_a_round_asks_first() {
    let refused = pipe(ANN_AND_BEN, "1\n2\nreview\nno\n5\n").out;
    assert!(
        refused.contains("Review now? (yes or no)") && refused.contains("Ann played 5"),
        "{refused}"
    );
    assert!(!refused.contains("threw away"));
    assert!(
        pipe(ANN_AND_BEN, "1\n2\nreview\nyes\n")
            .out
            .contains("threw away the draw")
    );
}

#[test]
fn check_and_hints_call_a_diagonal_the_same() {
    assert!(
        pipe("check", "XO./.XO/..X")
            .out
            .contains("falling diagonal")
    );
    assert!(
        pipe(ANN_AND_BEN, "1\n2\n5\nhint\n")
            .out
            .contains("blocks the falling diagonal")
    );
}
