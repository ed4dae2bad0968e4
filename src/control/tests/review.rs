//! The review of a round, and the retry of its mistake.

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Mark, Rules, Value, Variant, analyze, choose_move};

use super::*;
use crate::{
    coach::{MistakeKind, RetryResult, RoundAnalysis, after_line},
    control::{Effect, ReviewCommand, ReviewController, ReviewEvent, analyse_round},
    matches::{
        Round,
        progress::{Habit, ProgressUpdate},
    },
    store::StoreRequest,
};

fn analysed(game: Game) -> RoundAnalysis {
    let settings = MatchSettings {
        variant: game.variant(),
        ..MatchSettings::default()
    };
    analyse_round(Round::of_game(settings, game))
}

fn gomoku(moves: &str) -> RoundAnalysis {
    let cells = moves.split(' ').map(|cell| cell.parse().unwrap());
    analysed(Game::from_moves(Rules::GOMOKU, Mark::X, cells).unwrap())
}

/// Ben answers the corner with an edge, which loses.
fn reviewed() -> ReviewController {
    let mut game = MatchTester::new(ann_against(PlayerKind::Human)).plays("a1 b1 b2 c3 a2 a3 c2");
    let mut review = game.controller.review(&mut game.cx);
    while let Some(task) = review.engine_task() {
        review.on_engine(&task, &search(&task), &mut game.cx);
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

#[test]
fn an_ignored_open_three_is_the_lesson_and_the_open_four_after_it_is_no_mistake() {
    let analysis = gomoku("g9 h7 h10 g8 f8 i6 e7 f9 d6");
    assert_eq!(analysis.turning_point().unwrap().number, 6);
    assert_eq!(
        analysis.summary(Mark::O).habit,
        Some(Habit::IgnoringOpenThree)
    );
    assert_eq!(
        (analysis.mistake(8), analysis.lost_since(8)),
        (None, Some(4))
    );
}

#[test]
fn a_review_of_a_recorded_round_saves_the_habits_that_it_finds() {
    let mut game = MatchTester::new(ann_against(PlayerKind::Human)).plays("a1 b1 b2 c2 c3");
    let mut review = game.controller.review(&mut game.cx);
    while let Some(task) = review.engine_task() {
        review.on_engine(&task, &search(&task), &mut game.cx);
    }
    let Some(Effect::Store(StoreRequest::UpdateProgress(updates))) = game.cx.take_effects().pop()
    else {
        panic!("nothing was saved");
    };
    let slips = updates.into_iter().map(|update| match update {
        ProgressUpdate::NoteSlip(slip) => (slip.number, slip.habit),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        Vec::from_iter(slips),
        [(2, Habit::AllowingFork), (4, Habit::IgnoringThreat)]
    );
}

fn beginners_game(variant: Variant, max_moves: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(variant, Mark::X), Rng::with_seed(seed));
    while game.moves().len() < max_moves
        && let Some(cell) = choose_move(&game, Level::Easy, rng.u64(..), Budget::steps(1_000))
    {
        game.play(cell).unwrap();
    }
    game
}

/// What `cell` is worth to the side that plays it, by a deeper search than the review's.
fn deeper_score(game: &Game, cell: Cell) -> f64 {
    let after = after_line(game, &[cell]);
    match (analyze(&after, Budget::steps(300_000)), after.outcome()) {
        (Some(analysis), _) => 1.0 - analysis.value.score(),
        (None, tictactoe::Outcome::Win(win)) => f64::from(*win.symbol() == game.turn()),
        (None, _) => Value::Draws.score(),
    }
}

#[test]
fn in_every_game_the_advice_holds_against_a_deeper_analysis() {
    let five_by_five = Rules::new(5, 5, 4).unwrap().into();
    let small = [
        Rules::CLASSIC.into(),
        Variant::Misere,
        Variant::Vanishing,
        five_by_five,
    ];
    let small = small
        .into_iter()
        .flat_map(|variant| (0..5).map(move |seed| (variant, 25, seed)));
    let large = [
        (Rules::GOMOKU.into(), 16, 1),
        (Variant::Ultimate, 24, 2),
        (Variant::UltimateMostBoards, 24, 3),
    ];
    let mut checked = 0;
    for (variant, max_moves, seed) in small.chain(large) {
        let analysis = analysed(beginners_game(variant, max_moves, seed));
        for mistake in analysis.mistakes_by_severity().take(2) {
            let (number, comparison) = (mistake.number, &mistake.comparison);
            let (game, what) = (
                analysis.game_at(number - 1),
                format!("{variant} {seed}, move {number}"),
            );
            let [played, better] =
                [comparison.played, comparison.better].map(|it| deeper_score(&game, it));
            match mistake.kind {
                MistakeKind::QuickerLoss => {
                    assert!(analysis.lost_since(number).is_some(), "{what}")
                }
                MistakeKind::SlowerWin => {
                    assert!(after_line(&game, &[comparison.better]).is_over(), "{what}")
                }
                _ => assert!(better > played, "{what}"),
            }
            if let Some(reply) = comparison.reply() {
                let replied = deeper_score(&analysis.game_at(number), reply);
                assert!(replied >= 1.0 - played - 0.1, "{what}");
            }
            checked += 1;
        }
    }
    assert!(checked > 25, "{checked}");
}
