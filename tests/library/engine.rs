//! The engine against plain negamax, on budgets of steps and never on clocks.

use std::{collections::HashSet, sync::atomic::AtomicBool};

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Level, Mark, Outcome, Rules, analyze, choose_move};

use crate::{
    negamax::Negamax,
    oracle::{DRAW, LOSS, WIN, after, classic_positions, random_game, sign},
};

fn ample() -> Budget<'static> {
    Budget::steps(2_000_000)
}

impl Negamax {
    /// The value is right, and the moves are the quickest wins and the slowest losses.
    #[track_caller]
    fn agrees_with_engine(&mut self, game: &Game, seed: u64, budget: Budget) {
        let (analysis, score) = (analyze(game, budget).unwrap(), self.score(game));
        assert_eq!(sign(analysis.value), value_of(score), "{game:?}");
        assert_eq!(
            self.score_of(game, analysis.best),
            score,
            "{analysis:?} {game:?}"
        );
        assert_eq!(
            self.score_of(
                game,
                choose_move(game, Level::Expert, seed, budget).unwrap()
            ),
            score,
            "{game:?}"
        );
    }
}

/// The sign of a negamax score.
fn value_of(score: i32) -> Option<i32> {
    Some(score.signum())
}

/// The 3x3 game after `moves`, such as "a1 b2".
fn classic(moves: &str) -> Game {
    let cells = moves.split_whitespace().map(|name| name.parse().unwrap());
    Game::from_moves(Rules::CLASSIC, Mark::X, cells).unwrap()
}

fn winning_cells(game: &Game) -> Vec<Cell> {
    game.free_cells()
        .filter(|&cell| matches!(after(game, cell).outcome(), Outcome::Win(_)))
        .collect()
}

/// The cells on which the opponent would win, found by letting it move twice.
fn threats(game: &Game) -> Vec<Cell> {
    let passes: Vec<Cell> = game.free_cells().take(2).collect();
    let mut cells: Vec<Cell> = passes
        .iter()
        .flat_map(|&pass| winning_cells(&after(game, pass)))
        .collect();
    cells.sort();
    cells.dedup();
    cells
}

#[test]
fn all_4520_open_classic_positions_are_right() {
    let open: Vec<Game> = classic_positions()
        .into_iter()
        .filter(|game| game.outcome() == Outcome::Open)
        .collect();
    assert_eq!(open.len(), 4520);
    let mut negamax = Negamax::default();
    open.iter()
        .zip(0..)
        .for_each(|(game, seed)| negamax.agrees_with_engine(game, seed, ample()));
}

#[test]
fn expert_loses_to_no_sequence_of_moves() {
    fn explore(game: &Game, expert: Mark, rng: &mut Rng) {
        match game.outcome() {
            Outcome::Win(win) => assert_eq!(*win.symbol(), expert, "{game:?}"),
            Outcome::Draw => {}
            Outcome::Open if game.turn() == expert => {
                explore(
                    &after(
                        game,
                        choose_move(game, Level::Expert, rng.u64(..), ample()).unwrap(),
                    ),
                    expert,
                    rng,
                );
            }
            Outcome::Open => game
                .free_cells()
                .for_each(|cell| explore(&after(game, cell), expert, rng)),
        }
    }
    let mut rng = Rng::with_seed(5);
    for expert in [Mark::X, Mark::O].repeat(5) {
        explore(&classic(""), expert, &mut rng);
    }
}

#[test]
fn random_positions_of_many_shapes_agree_with_negamax() {
    let mut rng = Rng::with_seed(6);
    let mut values = HashSet::new();
    for seed in 0..400 {
        let (rows, cols) = (rng.usize(3..7), rng.usize(3..7));
        let rules = Rules::new(rows, cols, rng.usize(3..=rows.max(cols))).unwrap();
        let game = random_game(rules, rows * cols - rng.usize(5..10), &mut rng);
        if game.free_cells().count() < 10 {
            let mut negamax = Negamax::default();
            negamax.agrees_with_engine(&game, seed, ample());
            values.insert(value_of(negamax.score(&game)));
            // A budget that runs out may know less, but never something false.
            for steps in [0, 3, 300] {
                let hurried = analyze(&game, Budget::steps(steps)).unwrap();
                if hurried.value.is_proved() {
                    assert_eq!(
                        sign(hurried.value),
                        value_of(negamax.score(&game)),
                        "{game}"
                    );
                    let kept = value_of(negamax.score_of(&game, hurried.best));
                    assert_eq!(sign(hurried.value), kept, "{game}");
                }
            }
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn on_several_threads_the_expert_and_the_analysis_still_agree_with_negamax() {
    let (mut rng, budget) = (Rng::with_seed(7), ample().on_threads(3));
    for seed in 0..60 {
        let game = random_game(Rules::new(4, 4, 3).unwrap(), rng.usize(4..8), &mut rng);
        Negamax::default().agrees_with_engine(&game, seed, budget);
    }
}

#[test]
fn known_games_are_proved_from_the_empty_board() {
    for (rows, cols, k, value) in [
        (4, 3, 3, WIN),
        (4, 4, 3, WIN),
        (4, 4, 4, DRAW),
        (5, 5, 4, DRAW),
        (6, 5, 4, WIN),
        (6, 6, 5, DRAW),
        (7, 7, 5, DRAW),
    ] {
        let game = Game::new(Rules::new(rows, cols, k).unwrap(), Mark::X);
        assert_eq!(
            sign(analyze(&game, ample()).unwrap().value),
            value,
            "{rows},{cols},{k}"
        );
    }
}

#[test]
fn on_any_board_moves_are_legal_and_no_win_or_block_is_missed() {
    let mut rng = Rng::with_seed(7);
    for seed in 0..250 {
        let (rows, cols) = (rng.usize(Rules::SIDES), rng.usize(Rules::SIDES));
        let longest = if rng.bool() {
            rows.max(cols)
        } else {
            rows.max(cols).min(6)
        };
        let rules = Rules::new(rows, cols, rng.usize(3..=longest)).unwrap();
        let game = random_game(rules, rng.usize(..rows * cols), &mut rng);
        let urgent = Some(winning_cells(&game))
            .filter(|wins| !wins.is_empty())
            .unwrap_or_else(|| threats(&game));
        let budget = Budget::steps(rng.choice([0, 50, 3000]).unwrap());
        let chosen =
            Level::ALL.map(|level| (level, choose_move(&game, level, seed, budget).unwrap()));
        for (level, cell) in chosen
            .into_iter()
            .chain([(Level::Expert, analyze(&game, budget).unwrap().best)])
        {
            assert_eq!(game.clone().play(cell), Ok(()));
            assert!(
                level == Level::Easy || urgent.is_empty() || urgent.contains(&cell),
                "{level} {game:?}"
            );
        }
    }
}

/// Too large for negamax, so each claim is tested one ply at a time: after the move that is said to
/// win, no reply at all may escape a proof, and the line must end in a win.
#[test]
fn wins_claimed_on_large_boards_survive_every_reply() {
    let mut rng = Rng::with_seed(8);
    let mut claims = 0;
    while claims < 12 {
        let rules = Rules::new(rng.usize(10..13), rng.usize(10..13), rng.usize(4..7)).unwrap();
        let mut game = random_game(rules, 3, &mut rng);
        while analyze(&game, Budget::steps(1500)).is_some_and(|analysis| !analysis.value.is_win()) {
            game = after(
                &game,
                choose_move(&game, Level::Medium, rng.u64(..), ample()).unwrap(),
            );
        }
        let winner = game.turn();
        claims += usize::from(game.outcome() == Outcome::Open);
        while let Some(analysis) = analyze(&game, ample()) {
            assert_eq!(
                sign(analysis.value),
                if game.turn() == winner { WIN } else { LOSS },
                "{game:?}"
            );
            if game.turn() != winner {
                for reply in game.free_cells() {
                    let value = analyze(&after(&game, reply), Budget::steps(200_000))
                        .map(|analysis| sign(analysis.value));
                    assert_eq!(value, Some(WIN), "{reply:?} in {game:?}");
                }
            }
            game = after(&game, analysis.best);
        }
    }
}

#[test]
fn a_cancelled_analysis_still_has_a_move_and_a_finished_game_has_none() {
    let gomoku = Game::new(Rules::new(15, 15, 5).unwrap(), Mark::X);
    let cancelled = AtomicBool::new(true);
    let analysis = analyze(&gomoku, Budget::steps(u64::MAX).cancelled_by(&cancelled)).unwrap();
    assert_eq!(
        (analysis.value.is_proved(), analysis.best),
        (false, Cell::new(7, 7))
    );
    assert_eq!(analyze(&classic("a1 a2 b1 b2 c1"), ample()), None);
}

#[test]
fn expert_sets_a_trap_wherever_a_drawing_move_does() {
    let mut negamax = Negamax::default();
    for game in classic_positions()
        .iter()
        .filter(|game| game.outcome() == Outcome::Open)
    {
        if negamax.score(game) != 0 {
            continue;
        }
        let mut is_trap = |cell| {
            let next = after(game, cell);
            negamax.score(&next) == 0
                && next
                    .free_cells()
                    .any(|reply| negamax.score_of(&next, reply) < 0)
        };
        let traps: Vec<Cell> = game.free_cells().filter(|&cell| is_trap(cell)).collect();
        let chosen = choose_move(game, Level::Expert, 1, ample()).unwrap();
        assert!(traps.is_empty() || traps.contains(&chosen), "{game:?}");
    }
}

#[test]
fn levels_err_as_described() {
    // The percentage of seeds for which `level` plays one of the `good` cells after `moves`.
    let share = |moves: &str, level, good: &[&str]| {
        let chosen =
            (0..200).map(|seed| choose_move(&classic(moves), level, seed, ample()).unwrap());
        chosen
            .filter(|cell| good.contains(&cell.to_string().as_str()))
            .count()
            / 2
    };
    assert_eq!(
        share("a1 a2 b1 b2", Level::Easy, &["c1"]),
        100,
        "easy takes a win"
    );
    assert!(
        (35..65).contains(&share("a1 b2 b1", Level::Easy, &["c1"])),
        "easy misses blocks"
    );
    // Only an edge stops the fork.
    let [medium, hard, expert] = [Level::Medium, Level::Hard, Level::Expert]
        .map(|level| share("a1 b2 c3", level, &["b1", "a2", "c2", "b3"]));
    assert!(
        medium < 60 && (80..100).contains(&hard) && expert == 100,
        "{medium} {hard} {expert}"
    );
}

#[test]
fn seeds_vary_the_play_and_repeat_it() {
    for rules in [Rules::CLASSIC, Rules::new(15, 15, 5).unwrap()] {
        let game = after(
            &Game::new(rules, Mark::X),
            Cell::new(rules.rows() / 2, rules.cols() / 2),
        );
        for level in Level::ALL {
            let replies = || {
                (0..12)
                    .map(|seed| choose_move(&game, level, seed, Budget::steps(2000)))
                    .collect::<Vec<_>>()
            };
            assert_eq!(replies(), replies());
            assert!(
                replies().iter().collect::<HashSet<_>>().len() >= 3,
                "{level}"
            );
        }
    }
}

#[test]
fn a_game_can_be_won_exactly_when_some_order_of_moves_wins_it() {
    fn anyone_wins(game: &Game) -> bool {
        matches!(game.outcome(), Outcome::Win(_))
            || game
                .free_cells()
                .any(|cell| anyone_wins(&after(game, cell)))
    }
    for game in classic_positions() {
        assert_eq!(game.can_be_won(), anyone_wins(&game), "{game:?}");
    }
}

#[test]
fn hard_opens_next_to_the_first_stone_and_survives_the_opening() {
    let first = Cell::new(7, 7);
    for seed in 0..10 {
        let mut game = after(&Game::new(Rules::new(15, 15, 5).unwrap(), Mark::X), first);
        let reply = choose_move(&game, Level::Hard, seed, ample()).unwrap();
        assert!(reply.row.abs_diff(first.row) <= 1 && reply.col.abs_diff(first.col) <= 1);
        game = after(&game, reply);
        while game.moves().len() < 7 {
            let level = if game.turn() == Mark::X {
                Level::Expert
            } else {
                Level::Hard
            };
            game = after(
                &game,
                choose_move(&game, level, seed, Budget::steps(10_000)).unwrap(),
            );
        }
        assert_eq!(
            sign(analyze(&game, Budget::steps(10_000)).unwrap().value),
            None,
            "{game}"
        );
    }
}

#[test]
fn four_in_a_row_is_won_on_large_boards() {
    for side in [9, 12, 19] {
        let game = Game::new(Rules::new(side, side, 4).unwrap(), Mark::X);
        assert_eq!(
            sign(analyze(&game, Budget::steps(200_000)).unwrap().value),
            WIN
        );
    }
}

#[test]
fn a_quiet_win_is_proved_and_holds_against_a_longer_thinking_defence() {
    let moves = "i6 f6 g7 k7 j7 g10 h10 i10"
        .split(' ')
        .map(|name| name.parse().unwrap());
    let mut game = Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, moves).unwrap();
    while let Some(analysis) = analyze(
        &game,
        Budget::steps(if game.turn() == Mark::X {
            2_000_000
        } else {
            4_000_000
        }),
    ) {
        if game.turn() == Mark::X {
            assert_eq!(sign(analysis.value), WIN, "{game}");
        }
        game = after(&game, analysis.best);
    }
    assert!(matches!(game.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X));
}
