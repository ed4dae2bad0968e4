//! The review of a round, and the retry of its mistake.

use super::*;
use crate::{
    coach::{MistakeKind, RetryResult},
    control::{ReviewCommand, ReviewController, ReviewEvent},
};

/// Ben answers the corner with an edge, which loses.
fn reviewed() -> ReviewController {
    let mut game = MatchTester::new(ann_against(PlayerKind::Human)).plays("a1 b1 b2 c3 a2 a3 c2");
    let mut review = ReviewController::new(game.controller.round_to_review(&mut game.cx), false);
    while let Some(task) = review.engine_task() {
        review.on_engine(&task, &search(&task));
    }
    review
}

#[test]
fn the_review_finds_the_move_that_threw_the_draw_away() {
    let review = reviewed();
    let kind_of = |number| Some(review.analysis().mistake(number)?.kind);
    assert_eq!(
        [1, 2, 3].map(kind_of),
        [None, Some(MistakeKind::ThrewAwayTheDraw), None]
    );
}

#[test]
fn a_retry_is_judged_by_its_new_move() {
    let mut review = reviewed();
    review.apply(ReviewCommand::Show(2));
    let Some(ReviewEvent::PracticeStarted(controller)) = review.apply(ReviewCommand::Retry) else {
        panic!("move 2 cannot be retried");
    };
    let practice = MatchTester {
        controller: *controller,
        cx: context(),
    };
    for (cell, is_best) in [("b2", true), ("c3", false)] {
        let tried = practice.clone().plays(cell).engine_answers();
        let result = tried.controller.retried_move().unwrap().result;
        assert_eq!(result == RetryResult::Best, is_best, "{cell}");
    }
}
