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
        .prints("The round turned on move 2\nFrom the start: a draw, proved\nFrom move 2: a win for Ann, proved\n")
        .prints("Move 2: Ben played 2, which threw away the draw. Better was 5")
        .prints("  The line: X ")
        .prints("Ben played 5, centre")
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
