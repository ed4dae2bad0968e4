//! What is saved of puzzles, and which one comes next.

use std::time::Duration;

use tictactoe::{Cell, Game, Mark, PuzzleKind, Rules, Swap2, Swap2Choice, Variant};

use super::*;
use crate::{
    control::{
        Attempt, Effect, FirstPuzzle, Origin, Phase, PuzzleCommand, PuzzleController,
        puzzle::{MistakeSearch, PuzzleAnswer},
    },
    matches::{
        Round, RoundRecord,
        progress::{DayResult, Habit, HintStep, Progress, PuzzleSeed, PuzzleSpec},
    },
    store::{StoreEvent, StoreRequest},
};

#[derive(Clone)]
struct Solver {
    controller: PuzzleController,
    cx: Context,
    /// What the store would have on the disk.
    saved: Progress,
}

impl Solver {
    /// Today's puzzle, before the store or the engine has answered.
    fn opening() -> Self {
        let mut cx = context();
        Self {
            controller: PuzzleController::new(
                FirstPuzzle::Chosen(PuzzleSpec::of_day(TODAY)),
                &mut cx,
            ),
            cx,
            saved: Progress::default(),
        }
    }

    fn launch(saved: Progress, rounds: Vec<RoundRecord>) -> Self {
        Self::opening()
            .store_answers(saved, rounds)
            .engine_answers()
    }

    fn daily() -> Self {
        Self::launch(Progress::default(), Vec::new())
    }

    fn relaunch(&self) -> Self {
        Self::launch(self.saved.clone(), Vec::new())
    }

    fn store_answers(mut self, saved: Progress, rounds: Vec<RoundRecord>) -> Self {
        self.controller
            .on_store(&StoreEvent::Progress(Box::new(saved.clone()), rounds));
        Self { saved, ..self }
    }

    fn engine_answers(mut self) -> Self {
        while let Some(task) = self.controller.engine_task() {
            self.controller
                .on_engine(&task, &search(&task), &mut self.cx);
        }
        for effect in self.cx.take_effects() {
            if let Effect::Store(StoreRequest::UpdateProgress(updates)) = effect {
                updates
                    .into_iter()
                    .for_each(|update| self.saved.apply(update));
            }
        }
        self
    }

    fn command(mut self, command: PuzzleCommand) -> Self {
        self.controller.apply(command, &mut self.cx);
        self.engine_answers()
    }

    fn next(self) -> Self {
        self.command(PuzzleCommand::Next)
    }

    fn hint(self) -> Self {
        self.command(PuzzleCommand::Play(MatchCommand::Hint))
    }

    fn plays(self, cell: Cell) -> Self {
        self.command(PuzzleCommand::Play(MatchCommand::Place(cell)))
    }

    /// Reads the move off a copy, so that the puzzle itself has had no hint.
    fn plays_rightly(self) -> Self {
        let cell = self.clone().hint().attempt().hint().unwrap().1.cell;
        self.plays(cell)
    }

    fn slips(self) -> Self {
        let puzzle = &self.attempt().puzzle;
        let mut moves = puzzle.game().legal_moves().into_iter();
        let wrong = moves.find(|cell| !puzzle.solutions().contains(cell));
        self.plays(wrong.unwrap()).command(PuzzleCommand::TryAgain)
    }

    fn solves(mut self) -> Self {
        while self.attempt().phase == Phase::Solving {
            self = self.plays_rightly();
        }
        self
    }

    fn attempt(&self) -> &Attempt {
        self.controller.attempt().unwrap()
    }

    fn length(&self) -> u32 {
        self.attempt().puzzle.length()
    }

    /// The move of the player's own that the puzzle on show comes from.
    fn own_move(&self) -> Option<String> {
        match self.controller.origin() {
            Origin::Mistake(mistake) => Some(mistake.played.to_string()),
            Origin::Generated(_) => None,
        }
    }
}

fn record(settings: MatchSettings, cells: &str) -> Vec<RoundRecord> {
    let played = MatchTester::new(settings).plays(cells);
    vec![played.controller.match_().record().unwrap().clone()]
}

fn classic_record(cells: &str) -> Vec<RoundRecord> {
    record(MatchSettings::default(), cells)
}

/// The second move loses, and there is no defence after it.
const LOST_ROUND: &str = "a1 b1 b2 c2 c3";

#[test]
fn todays_puzzle_stays_solved_and_counts_once() {
    let solved = Solver::daily().solves();
    assert_eq!(solved.saved.solved, 1);
    assert_eq!(
        solved.saved.last_days(TODAY)[6],
        (TODAY, Some(DayResult::Solved))
    );

    let later = solved.relaunch();
    assert!(later.attempt().is_done());
    assert_eq!(
        later.command(PuzzleCommand::StartOver).solves().saved,
        solved.saved
    );
}

#[test]
fn the_last_step_of_a_hint_counts_as_help_even_after_a_restart() {
    let hinted = Solver::daily().hint().hint().hint();
    let helped = hinted.command(PuzzleCommand::StartOver).solves();
    assert_eq!(helped.saved.last_days(TODAY)[6].1, Some(DayResult::Helped));
}

#[test]
fn a_half_solved_puzzle_goes_on_even_if_its_seed_now_gives_another() {
    let half_solved = Solver::daily()
        .hint()
        .solves()
        .next()
        .plays_rightly()
        .hint();
    let mut saved = Progress {
        attempts: half_solved.saved.attempts.clone(),
        ..Progress::default()
    };
    saved.attempts[0].spec.seed = PuzzleSeed::Day(TODAY);

    let later = Solver::launch(saved.clone(), Vec::new());
    assert_eq!(later.attempt().game(), half_solved.attempt().game());
    assert_eq!(later.attempt().hint().unwrap().0, HintStep::Theme);

    // The disk may also answer after the engine.
    let slow = Solver::opening()
        .engine_answers()
        .store_answers(saved, Vec::new());
    assert_eq!(
        slow.engine_answers().attempt().game(),
        half_solved.attempt().game()
    );
}

#[test]
fn a_saved_position_that_is_no_puzzle_gives_way_to_the_days_own() {
    let mut saved = Solver::daily().hint().saved;
    saved.attempts[0].start = Game::new(Rules::CLASSIC, Mark::X);
    let later = Solver::launch(saved, Vec::new());
    assert_eq!(later.attempt().game(), Solver::daily().attempt().game());
}

#[test]
fn the_level_and_a_puzzle_begun_at_it_are_kept_between_launches() {
    let at_level_5 = Solver::daily().solves().next().solves();
    assert_eq!(at_level_5.relaunch().next().length(), 5);

    let begun = at_level_5.next().plays_rightly();
    assert_eq!(
        begun.relaunch().next().attempt().game(),
        begun.attempt().game()
    );
}

#[test]
fn a_puzzle_does_not_count_once_its_solution_has_been_shown() {
    let shown = Solver::daily().command(PuzzleCommand::ShowSolution);
    assert_eq!(shown.attempt().line_to_show().len(), 5);
    for again in [
        shown.clone().command(PuzzleCommand::StartOver),
        shown.relaunch(),
    ] {
        assert_eq!(again.solves().saved.solved, 0);
    }
    assert_eq!(shown.next().length(), 2);
}

#[test]
fn a_mistake_comes_back_in_every_sitting_until_it_is_solved() {
    let mistake = Solver::launch(Progress::default(), classic_record(LOST_ROUND)).next();
    assert_eq!(mistake.own_move().unwrap(), "b1");

    let given_up = mistake.command(PuzzleCommand::ShowSolution).next().next();
    assert_eq!(
        (given_up.own_move(), given_up.saved.mistakes.len()),
        (None, 1)
    );
    assert_eq!(given_up.relaunch().next().solves().saved.mistakes, []);
}

#[test]
fn only_the_next_few_mistakes_are_looked_for_and_the_latest_comes_first() {
    let rounds = [
        LOST_ROUND,
        "a1 a2 b2 b3 c3",
        "c1 b1 b2 a2 a3",
        "c1 c2 b2 b3 a3",
        "c3 b3 b2 a2 a1",
        "a3 b3 b2 a2 c1",
    ];
    let solver = Solver::launch(Progress::default(), rounds.map(classic_record).concat());
    assert_eq!(solver.saved.mistakes.len(), 3);
    let solver = solver.next();
    assert_eq!(solver.own_move().unwrap(), "b1");
    assert_eq!(solver.saved.mistakes.len(), 4);
}

#[test]
fn the_search_for_mistakes_rests_after_two_seconds_and_goes_on_where_it_stopped() {
    let rounds = classic_record("b1 a1 c1 b2 a2 c2 b3 a3 c3");
    let mut solver = Solver::daily().store_answers(Progress::default(), rounds.clone());
    for moves_left in [7, 5] {
        let search = MistakeSearch {
            found: None,
            moves_left,
            took: Duration::from_secs(1),
        };
        let task = solver.controller.engine_task().unwrap();
        let result = EngineResult::Puzzle(PuzzleAnswer::Searched(search));
        solver.controller.on_engine(&task, &result, &mut solver.cx);
    }
    let solver = solver.engine_answers();
    assert_eq!(solver.saved.unsearched_moves(&rounds[0]), 5);
    assert!(solver.next().saved.unsearched_moves(&rounds[0]) < 5);
}

#[test]
fn the_mistakes_of_every_game_can_be_solved() {
    for (variant, cells) in [
        (Variant::Misere, "a1 a2 b1 a3 c1"),
        (Variant::Vanishing, "a1 a2 b1 a3 c1"),
    ] {
        let settings = MatchSettings {
            variant,
            ..MatchSettings::default()
        };
        let mut solver = Solver::launch(Progress::default(), record(settings, cells));
        assert!(!solver.saved.mistakes.is_empty());
        for _ in 0..solver.saved.mistakes.len() {
            solver = solver.next().slips().solves().next();
        }
        assert_eq!(solver.saved.mistakes, []);
    }
}

#[test]
fn the_computers_mistakes_do_not_count() {
    let rounds = record(ann_against(PlayerKind::Computer(Level::Easy)), LOST_ROUND);
    assert_eq!(
        Solver::launch(Progress::default(), rounds).saved.mistakes,
        []
    );
}

#[test]
fn the_puzzles_begin_in_the_game_that_is_played_most_and_take_every_mistake() {
    let vanishing = MatchSettings {
        variant: Variant::Vanishing,
        ..MatchSettings::default()
    };
    let lost = || record(vanishing.clone(), "a1 a2 b1 a3 c1");
    let mut solver = Solver::opening();
    solver.controller = PuzzleController::new(FirstPuzzle::Daily(PuzzleKind::Win), &mut solver.cx);
    let rounds = [classic_record(LOST_ROUND), lost(), lost()].concat();
    let solver = solver
        .store_answers(Progress::default(), rounds)
        .engine_answers();
    assert_eq!(solver.attempt().game().variant(), Variant::Vanishing);
    assert_eq!(solver.saved.slips[0].habit, Habit::AllowingForcedWin);
    assert_eq!(
        solver.next().attempt().game().variant(),
        Rules::CLASSIC.into()
    );
}

#[test]
fn a_mark_of_swap2_is_no_mistake_to_practise() {
    let mut records = classic_record(LOST_ROUND);
    let settings = MatchSettings {
        swap2: true,
        ..MatchSettings::default()
    };
    let swap2 = Swap2::default().assuming(Swap2Choice::Stay, 5);
    records[0].round = Round::of_game(settings, records[0].round.game().clone()).with_swap2(swap2);
    assert_eq!(
        Solver::launch(Progress::default(), records)
            .next()
            .own_move(),
        None
    );
}
