//! Solving puzzles, failing to, and coming back to them.

use std::time::Duration;

use tictactoe::{Cell, Game, Level, Mark, PuzzleKind, Rules, Variant};

use super::{Tester, drawing::text, tester::TODAY};
use crate::{
    control::{Effect, EngineResult, LaunchTarget, MistakeSearch, Phase, PuzzleAnswer},
    matches::{
        Round, RoundRecord, Seat,
        progress::{DayResult, Progress, PuzzleGame, PuzzleSeed, PuzzleSpec, Series},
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

/// `progress` with all that `game` has asked the store to save.
fn saved_over(mut progress: Progress, game: &Tester) -> Progress {
    for effect in &game.effects {
        if let Effect::Store(StoreRequest::UpdateProgress(updates)) = effect {
            updates
                .iter()
                .for_each(|update| progress.apply(update.clone()));
        }
    }
    progress
}

fn saved(game: &Tester) -> Progress {
    saved_over(Progress::default(), game)
}

/// Today's puzzle in a new process, which finds `progress` and the finished `rounds` on the disk.
fn launch_with(progress: Progress, rounds: Vec<RoundRecord>) -> Tester {
    let target = LaunchTarget::Puzzles {
        first: PuzzleSpec::of_day(TODAY),
        last_settings: None,
    };
    Tester::start(target)
        .store_answers(StoreEvent::Progress(Box::new(progress), rounds))
        .engine_answers()
}

fn relaunch(game: &Tester) -> Tester {
    launch_with(saved(game), Vec::new())
}

fn next(game: Tester) -> Tester {
    game.next_puzzle().engine_answers()
}

fn record_of(game: &Tester) -> Vec<RoundRecord> {
    vec![game.controller().match_().record().unwrap().clone()]
}

#[test]
fn a_success_is_counted_once_and_a_harder_puzzle_is_ready() {
    let game = Tester::at_puzzle(3, 1);
    assert_eq!(game.headline(), "X to move and win in 3");
    assert!(game.detail().starts_with("Make 4 in a row within 3 moves"));
    let solved = solve(game);
    assert_eq!(solved.headline(), "Solved! X wins in 3");
    assert_eq!(saved(&solve(solved.clone().restart())).solved, 1);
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
    assert_eq!(
        (saved(&solved).solved, solved.detail().as_str()),
        (1, "With 1 slip")
    );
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
    assert_eq!(
        relaunch(&helped).headline(),
        "Solved, with help. X wins in 3"
    );
    assert_eq!(
        saved(&helped).last_days(TODAY)[6].1,
        Some(DayResult::Helped)
    );
}

#[test]
fn todays_puzzle_stays_solved_and_has_a_line_to_share() {
    assert!(text(&daily(), 40, 12).contains("2026-12-25"));
    let solved = solve(daily());
    let progress = saved(&solved);
    assert_eq!(
        progress.last_days(TODAY)[6],
        (TODAY, Some(DayResult::Solved))
    );

    let (later, line) = (relaunch(&solved), "tictactoe 2026-12-25: win in 3, solved");
    assert_eq!(
        (later.headline(), later.detail()),
        (solved.headline(), line.to_owned())
    );
    assert!(
        later
            .clone()
            .types("c")
            .effects
            .contains(&Effect::Copy(line.to_owned()))
    );
    assert_eq!(
        saved_over(progress.clone(), &solve(later.restart())),
        progress
    );
}

#[test]
fn a_half_solved_puzzle_goes_on_even_if_its_seed_now_gives_another() {
    let half_solved = play_rightly(Tester::at_puzzle(3, 1)).hint();
    let mut progress = saved(&half_solved);
    progress.attempts[0].spec = PuzzleSpec::of_day(TODAY);

    let later = launch_with(progress.clone(), Vec::new());
    assert_eq!(later.attempt().game(), half_solved.attempt().game());
    assert_eq!(later.detail(), half_solved.detail());
    assert!(solve(later).detail().ends_with("solved with a hint"));

    // The disk may also answer after the engine.
    let event = StoreEvent::Progress(Box::new(progress), Vec::new());
    let slow = daily().store_answers(event).engine_answers();
    assert_eq!(slow.attempt().game(), half_solved.attempt().game());
}

#[test]
fn a_saved_position_that_is_no_puzzle_gives_way_to_the_days_own() {
    let mut progress = saved(&daily().hint());
    progress.attempts[0].start = Game::new(Rules::CLASSIC, Mark::X);
    let later = launch_with(progress, Vec::new());
    assert_eq!(later.attempt().game(), daily().attempt().game());
}

#[test]
fn the_level_and_a_puzzle_begun_at_it_are_kept_between_launches() {
    let at_level_5 = solve(next(solve(daily())));
    assert_eq!(
        next(relaunch(&at_level_5)).headline(),
        "X to move and win in 5"
    );

    let begun = play_rightly(next(at_level_5));
    assert_eq!(
        next(relaunch(&begun)).attempt().game(),
        begun.attempt().game()
    );
}

#[test]
fn a_puzzle_does_not_count_once_its_solution_has_been_shown() {
    let shown = daily().show_solution();
    assert_eq!(shown.attempt().line_to_show().len(), 5);
    for again in [shown.clone().restart(), relaunch(&shown)] {
        assert_eq!(saved(&solve(again)).solved, 0);
    }
    assert_eq!(shown.press(Key::Enter).headline(), "X to move and win in 2");
}

#[test]
fn every_series_is_one_key_away_and_can_be_solved() {
    let mut game = daily();
    for task in [
        "Stop O from making",
        "Win 3 small boards in a row within 3 moves",
        "Stop O from winning 3 small boards in a row within 2 moves",
        "Make 4 in a row",
    ] {
        game = game.types("o").engine_answers();
        assert!(game.detail().starts_with(task), "{}", game.detail());
        game = solve(play_wrongly(game).press(Key::Enter));
        assert!(game.detail().ends_with("solved with 1 slip"));
    }
    assert_eq!(saved(&game).solved, 4);
}

#[test]
fn a_puzzle_that_is_too_large_for_the_window_can_be_skipped() {
    let ultimate = of_series(PuzzleKind::Win, PuzzleGame::ULTIMATE);
    assert!(text(&ultimate, 40, 12).contains("n skip"));
    let skipped = next(ultimate.gets(Event::Drawn(WindowFit::TooSmall)));
    assert_eq!(skipped.headline(), "X to move and win in 2");
}

#[test]
fn a_mistake_comes_back_in_every_sitting_until_it_is_solved() {
    // Ben's first move loses, and he has no defence after it.
    let rounds = record_of(&Tester::ann_and_ben().opener_wins());
    let mistake = next(launch_with(Progress::default(), rounds));
    assert_eq!(mistake.headline(), "X to move: find the only defence");
    assert!(mistake.detail().ends_with("In your round you played 2"));

    let given_up = next(next(mistake.show_solution()));
    assert!(!text(&given_up, 80, 24).contains("you played"));
    let progress = saved(&given_up);
    assert_eq!(progress.mistakes.len(), 1);

    let solved = solve(next(relaunch(&given_up)));
    assert_eq!(solved.headline(), "Solved! O is stopped");
    assert_eq!(saved_over(progress, &solved).mistakes, []);
}

#[test]
fn only_the_next_few_mistakes_are_looked_for_and_the_latest_comes_first() {
    let lost_by = |digits| record_of(&Tester::ann_and_ben().plays(digits));
    let rounds = ["12569", "14589", "32547", "36587", "98541", "78543"]
        .map(lost_by)
        .concat();
    let game = launch_with(Progress::default(), rounds);
    assert_eq!(saved(&game).mistakes.len(), 3);
    let game = next(game);
    assert!(game.detail().ends_with("In your round you played 2"));
    assert_eq!(saved(&game).mistakes.len(), 4);
}

#[test]
fn the_search_for_mistakes_rests_after_two_seconds_and_goes_on_where_it_stopped() {
    let rounds = record_of(&Tester::ann_and_ben().ends_in_a_draw());
    let mut game = daily().store_answers(StoreEvent::Progress(Box::default(), rounds.clone()));
    for moves_left in [7, 5] {
        let (query, took) = (game.query().unwrap(), Duration::from_secs(1));
        let search = MistakeSearch {
            found: None,
            moves_left,
            took,
        };
        game = game.engine_returns(
            &query,
            &EngineResult::Puzzle(PuzzleAnswer::Searched(search)),
        );
    }
    let game = game.engine_answers();
    assert_eq!(saved(&game).unsearched_moves(&rounds[0]), 5);
    assert!(saved(&next(game)).unsearched_moves(&rounds[0]) < 5);
}

#[test]
fn the_mistakes_of_every_game_can_be_solved_and_the_computers_do_not_count() {
    for (variant, digits) in [(Variant::Misere, "142739"), (Variant::Vanishing, "14273")] {
        let played = Tester::ann_and_ben_at(variant).plays(digits);
        let mut game = launch_with(Progress::default(), record_of(&played));
        let count = saved(&game).mistakes.len();
        assert!(count > 0);
        for _ in 0..count {
            game = next(solve(play_wrongly(next(game)).press(Key::Enter)));
        }
        assert_eq!(saved(&game).mistakes, []);
    }

    let mut rounds = record_of(&Tester::ann_and_ben().opener_wins());
    let settings = Tester::ann_against(Level::Easy, Seat::First)
        .controller()
        .round()
        .settings()
        .clone();
    rounds[0].round = Round::of_game(settings, rounds[0].round.game().clone());
    assert_eq!(
        saved(&launch_with(Progress::default(), rounds)).mistakes,
        []
    );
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
