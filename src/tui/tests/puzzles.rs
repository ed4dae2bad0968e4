//! Solving puzzles, and failing to.

use tictactoe::{Cell, Level};

use super::Tester;
use crate::{
    control::{Effect, Phase},
    matches::Seat,
    progress::{Day, Progress, Solved},
    store::StoreRequest,
    tui::event::{ClickTarget, Input, Key},
};

fn play(game: Tester, cell: Cell) -> Tester {
    game.input(Input::Click(ClickTarget::Cell(cell)))
        .engine_answers()
}

/// Reads each move off a copy, so that the game itself has had no hint.
fn solve(mut game: Tester) -> Tester {
    while game.attempt().phase == Phase::Solving {
        let cell = game.clone().hint().cursor();
        game = play(game, cell);
    }
    game
}

fn play_wrongly(game: Tester) -> Tester {
    let puzzle = &game.attempt().puzzle;
    let wrong = puzzle
        .game()
        .free_cells()
        .find(|&cell| cell != puzzle.solution());
    play(game, wrong.unwrap())
}

fn counted(game: &Tester) -> usize {
    let is_count = |effect: &&Effect| matches!(effect, Effect::Store(StoreRequest::CountPuzzle(_)));
    game.effects.iter().filter(is_count).count()
}

#[test]
fn a_success_is_counted_once_and_a_harder_puzzle_is_ready() {
    let game = Tester::at_puzzle(3, 1);
    assert_eq!(game.headline(), "X to move and win in 3");
    let solved = solve(game);
    assert_eq!(
        (solved.headline().as_str(), counted(&solved)),
        ("Solved! X wins in 3", 1)
    );
    assert_eq!(counted(&solve(solved.clone().restart())), 1);
    assert_eq!(
        solved.waits(1000).press(Key::Enter).headline(),
        "X to move and win in 4"
    );
}

#[test]
fn a_wrong_move_is_refuted_and_tried_again_and_the_next_is_easier() {
    let game = Tester::at_puzzle(3, 1);
    let refuted = play_wrongly(game.clone());
    assert!(
        refuted.headline().ends_with("does not win in 3")
            && refuted.detail().starts_with("O answers ")
    );
    assert!(refuted.attempt().shown_line().len() >= 2);

    let again = refuted.press(Key::Enter);
    assert_eq!(
        (again.moves(), again.headline()),
        (game.moves(), game.headline())
    );
    let solved = solve(again);
    assert_eq!(counted(&solved), 1);
    assert_eq!(solved.next_puzzle().headline(), "X to move and win in 2");
}

#[test]
fn a_puzzle_does_not_count_once_its_solution_has_been_shown() {
    let shown = Tester::at_puzzle(2, 1).show_solution();
    assert_eq!(shown.attempt().shown_line().len(), 3);
    assert_eq!(counted(&solve(shown.clone().restart())), 0);
    assert_eq!(shown.press(Key::Enter).headline(), "X to move and win in 2");
}

#[test]
fn the_match_beneath_stands_still() {
    let mut game = Tester::ann_against(Level::Easy, Seat::First)
        .plays("5")
        .menu();
    game.effects.clear();
    let solved = solve(
        game.choose("New match")
            .choose("Today's puzzle")
            .engine_answers(),
    );
    assert!(
        !solved
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Store(StoreRequest::SaveMatch(_))))
    );
    let back = solved.back().back().back();
    assert_eq!((back.moves(), back.score()), (1, [0, 0, 0]));
    assert_eq!(back.engine_answers().moves(), 2);
}

#[test]
fn a_run_of_days_lasts_until_a_day_is_missed() {
    let mut progress = Progress::default();
    for (day, is_daily) in [
        (10, true),
        (10, true),
        (10, false),
        (11, false),
        (12, true),
        (9, false),
        (14, false),
    ] {
        progress.add(Solved {
            on: Day(day),
            is_daily,
        });
    }
    assert_eq!(
        (progress.solved, progress.streak, progress.best_streak),
        (6, 1, 3)
    );
    assert_eq!(
        [14, 15, 16].map(|day| progress.streak_on(Day(day))),
        [1, 1, 0]
    );
}
