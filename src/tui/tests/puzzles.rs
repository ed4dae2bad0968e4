//! What the puzzle screen says and shows.

use tictactoe::{Cell, Level, PuzzleKind};

use super::{Tester, drawing::text};
use crate::{
    control::{Effect, Phase, tests::TODAY},
    matches::{
        Seat,
        progress::{PuzzleGame, PuzzleSeed, PuzzleSpec, Series},
    },
    store::{StoreEvent, StoreRequest},
    tui::event::{ClickTarget, Event, Input, Key, WindowFit},
};

fn daily() -> Tester {
    Tester::at_puzzle_of(PuzzleSpec::of_day(TODAY))
}

pub fn of_series(kind: PuzzleKind, game: PuzzleGame) -> Tester {
    let series = Series::new(kind, game);
    Tester::at_puzzle_of(PuzzleSpec::new(series, PuzzleSeed::Day(TODAY)))
}

fn play(game: Tester, cell: Cell) -> Tester {
    game.input(Input::Click(ClickTarget::Cell(cell)))
        .engine_answers()
}

/// Reads the move off a copy, so that the game itself has had no hint.
fn play_rightly(game: Tester) -> Tester {
    let cell = game.clone().hint().hint().hint().cursor();
    play(game, cell)
}

pub fn solve(mut game: Tester) -> Tester {
    while game.attempt().phase == Phase::Solving {
        game = play_rightly(game);
    }
    game
}

pub fn play_wrongly(game: Tester) -> Tester {
    let puzzle = &game.attempt().puzzle;
    let mut moves = puzzle.game().legal_moves().into_iter();
    let wrong = moves.find(|cell| !puzzle.solutions().contains(cell));
    play(game, wrong.unwrap())
}

fn next(game: Tester) -> Tester {
    game.next_puzzle().engine_answers()
}

#[test]
fn after_a_success_a_harder_puzzle_is_ready() {
    let game = Tester::at_puzzle(3, 1);
    assert_eq!(game.headline(), "X to move and win in 3");
    assert!(game.detail().starts_with("Make 4 in a row within 3 moves"));
    let solved = solve(game);
    assert_eq!(solved.headline(), "Solved! X wins in 3");
    assert_eq!(
        solved.waits(1000).press(Key::Enter).headline(),
        "X to move and win in 4"
    );
}

#[test]
fn a_wrong_move_is_refuted_and_tried_again_and_the_next_is_easier() {
    let game = Tester::at_puzzle(3, 1);
    let refuted = play_wrongly(game.clone());
    assert!(refuted.headline().ends_with("does not win in 3"));

    let again = refuted.press(Key::Enter);
    assert_eq!(
        (again.moves(), again.headline()),
        (game.moves(), game.headline())
    );
    let solved = solve(again);
    assert_eq!(solved.detail(), "With 1 slip");
    assert_eq!(next(solved).headline(), "X to move and win in 2");
}

#[test]
fn a_refutation_plays_out_one_move_at_a_time_until_an_arrow_takes_over() {
    let refuted = play_wrongly(of_series(PuzzleKind::Defend, PuzzleGame::KInARow));
    assert!(refuted.detail().starts_with("It ") && refuted.is_animating());
    let second = refuted.clone().waits(2000);
    assert!(second.detail().starts_with("O answers ") && second.detail().contains(", which "));
    let end = refuted.waits(60_000);
    assert!(end.detail().ends_with("O has won") && !end.is_animating());

    let stepped = second.press(Key::Right).waits(60_000);
    assert!(stepped.detail().starts_with("X tries ") && !stepped.is_animating());
    let first = stepped.press(Key::Left).press(Key::Left).press(Key::Left);
    assert!(first.detail().starts_with("It "));
}

#[test]
fn a_hint_gives_the_theme_then_the_line_then_the_cell_and_only_the_last_is_help() {
    let theme = daily().hint();
    let solution = theme.attempt().puzzle.solutions()[0];
    assert!(theme.detail().starts_with("Hint 1 of 3: look for "));
    assert!(!text(&theme, 80, 24).contains(['◇', '◆']));

    let line = theme.hint();
    assert!(line.detail().starts_with("Hint 2 of 3: play on the "));
    assert!(line.attempt().hint().unwrap().1.line.contains(&solution));
    for (width, height) in [(80, 24), (40, 12)] {
        assert!(text(&line, width, height).contains("◇ marks the line"));
    }
    assert!(solve(line.clone()).detail().ends_with("solved with a hint"));

    let cell = line.hint();
    assert_eq!(cell.cursor(), solution);
    let helped = solve(cell.restart());
    assert_eq!(helped.headline(), "Solved, with help. X wins in 3");
}

#[test]
fn todays_puzzle_has_a_line_to_share() {
    assert!(text(&daily(), 40, 12).contains("2026-12-25"));
    let (solved, line) = (solve(daily()), "tictactoe 2026-12-25: win in 3, solved");
    assert_eq!(solved.detail(), line);
    assert!(
        solved
            .types("c")
            .effects
            .contains(&Effect::Copy(line.to_owned()))
    );
}

#[test]
fn an_own_mistake_names_the_move_that_was_played() {
    let lost = Tester::ann_and_ben().opener_wins();
    let rounds = Vec::from_iter(lost.controller().match_().record().cloned());
    let game = daily().store_answers(StoreEvent::Progress(Box::default(), rounds));
    let mistake = next(game.engine_answers());
    assert_eq!(mistake.headline(), "X to move: find the only defence");
    assert!(mistake.detail().ends_with("In your round you played 2"));
    assert_eq!(solve(mistake).headline(), "Solved! O is stopped");
}

#[test]
fn every_series_is_one_key_away_and_can_be_solved() {
    let mut game = daily();
    for task in [
        "Stop O from making",
        "Win 3 small boards in a row within 3 moves",
        "Stop O from winning 3 small boards in a row within 2 moves",
        "Make 5 in a row",
        "Stop O from making 5 in a row",
        "Make 4 in a row",
    ] {
        game = game.types("o").engine_answers();
        assert!(game.detail().starts_with(task), "{}", game.detail());
        game = solve(play_wrongly(game).press(Key::Enter));
        assert!(game.detail().ends_with("solved with 1 slip"));
    }
}

#[test]
fn a_puzzle_that_is_too_large_for_the_window_can_be_skipped() {
    let ultimate = of_series(PuzzleKind::Win, PuzzleGame::ULTIMATE);
    assert!(text(&ultimate, 40, 12).contains("n skip"));
    let skipped = next(ultimate.gets(Event::Drawn(WindowFit::TooSmall)));
    assert_eq!(skipped.headline(), "X to move and win in 2");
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
            .any(|effect| matches!(effect, Effect::Store(StoreRequest::SaveMatch(..))))
    );
    let back = solved.back().back().back();
    assert_eq!((back.moves(), back.score()), (1, [0, 0, 0]));
    assert_eq!(back.engine_answers().moves(), 2);
}
