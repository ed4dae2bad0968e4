//! Defences, Ultimate's puzzles and the puzzles made of mistakes, against a search that tries every move.

use fastrand::Rng;
use tictactoe::{
    Budget, Cell, Game, Mark, MoveTheme, Outcome, Puzzle,
    PuzzleKind::{self, Defend, Win},
    Rules, Variant,
};

fn ample() -> Budget<'static> {
    Budget::steps(u64::MAX)
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut game = game.clone();
    game.play(cell).unwrap();
    game
}

/// Whether `attacker` wins within so many moves of its own.
fn wins(game: &Game, attacker: Mark, moves: u32) -> bool {
    match game.outcome() {
        Outcome::Win(win) => return *win.symbol() == attacker,
        Outcome::Draw => return false,
        Outcome::Open => {}
    }
    let mut nexts = game.legal_moves().into_iter().map(|cell| after(game, cell));
    if game.turn() == attacker {
        moves > 0 && nexts.any(|next| wins(&next, attacker, moves - 1))
    } else {
        nexts.all(|next| wins(&next, attacker, moves))
    }
}

/// The moves with which the side to move does what `kind` asks.
fn solutions(game: &Game, kind: PuzzleKind, length: u32) -> Vec<Cell> {
    let solves = |&cell: &Cell| match kind {
        Win => wins(&after(game, cell), game.turn(), length - 1),
        _ => !wins(&after(game, cell), game.turn().other(), length),
    };
    let mut cells: Vec<Cell> = game.legal_moves().into_iter().filter(solves).collect();
    cells.sort_unstable();
    cells
}

#[track_caller]
fn assert_is_proved(puzzle: &Puzzle) {
    let (game, kind, length) = (puzzle.game(), puzzle.kind(), puzzle.length());
    let mut claimed = puzzle.solutions().to_vec();
    claimed.sort_unstable();
    assert_eq!(game.turn(), Mark::X);
    assert_eq!(claimed, solutions(game, kind, length), "{puzzle:?}");
    match kind {
        Win => assert!(!wins(game, Mark::X, length - 1), "{puzzle:?}"),
        _ => assert!(claimed.len() < game.legal_moves().len(), "{puzzle:?}"),
    }
}

type Generator = fn(PuzzleKind, u32, u64, Budget<'_>) -> Option<Puzzle>;

/// Of the first 12 seeds, the `count` that leave the fewest moves to try.
fn puzzles(generate: Generator, kind: PuzzleKind, length: u32, count: usize) -> Vec<Puzzle> {
    let puzzle = |seed| generate(kind, length, seed, ample()).unwrap();
    let mut all: Vec<Puzzle> = (0..12).map(puzzle).collect();
    all.sort_by_key(|puzzle| puzzle.game().legal_moves().len());
    all.truncate(count);
    all
}

#[test]
fn a_generated_puzzle_has_one_solution_and_it_is_the_one_claimed() {
    let all = [
        puzzles(Puzzle::k_in_a_row, Defend, 2, 12),
        puzzles(Puzzle::k_in_a_row, Defend, 3, 3),
        puzzles(ultimate, Win, 2, 12),
        puzzles(ultimate, Win, 3, 12),
        puzzles(ultimate, Win, 4, 3),
        puzzles(ultimate, Defend, 2, 12),
        puzzles(ultimate, Defend, 3, 3),
    ];
    for puzzle in all.concat() {
        assert_eq!(puzzle.solutions().len(), 1);
        assert_is_proved(&puzzle);
    }
}

#[test]
fn best_play_accepts_the_solution_and_refutes_every_other_move() {
    let all = [
        puzzles(Puzzle::k_in_a_row, Win, 2, 4),
        puzzles(Puzzle::k_in_a_row, Defend, 2, 4),
        puzzles(ultimate, Win, 3, 3),
        puzzles(ultimate, Defend, 2, 3),
    ];
    for puzzle in all.concat() {
        for cell in puzzle.game().legal_moves() {
            let played = after(puzzle.game(), cell);
            let best = puzzle.best_play(&played, ample()).unwrap();
            assert_eq!(best.succeeds, puzzle.solutions() == [cell]);

            let moves_left = puzzle.moves_left(&played);
            let attacker = if puzzle.kind() == Win {
                Mark::X
            } else {
                Mark::O
            };
            if best.succeeds == (attacker == Mark::X) {
                let play = |game, &cell| after(&game, cell);
                let end = best.line.iter().fold(played, play);
                assert!(wins(&end, attacker, 0) && best.line.len() <= 2 * moves_left as usize);
            } else if let Some(&reply) = best.line.first().filter(|_| !best.succeeds) {
                assert!(!wins(&after(&played, reply), Mark::X, moves_left));
            }
        }
    }
}

#[test]
fn a_win_that_comes_a_move_late_does_not_solve_a_puzzle() {
    let game = |moves: &str| {
        let cells = moves.split(' ').map(|cell| cell.parse().unwrap());
        Game::from_moves(Rules::CLASSIC, Mark::X, cells).unwrap()
    };
    let puzzle = Puzzle::prove(&game("a1 a2 b1 b2"), Win, 1, ample()).unwrap();
    let succeeds = |moves| puzzle.best_play(&game(moves), ample()).unwrap().succeeds;
    assert!(succeeds("a1 a2 b1 b2 c1"));
    assert!(!succeeds("a1 a2 b1 b2 c2 a3 c1"));
}

#[test]
fn a_seed_repeats_its_puzzle_which_can_be_proved_again_from_its_position() {
    for generate in [Puzzle::k_in_a_row as Generator, ultimate] {
        for kind in [Win, Defend] {
            for length in kind.lengths() {
                let puzzle = generate(kind, length, 1, ample());
                assert_eq!(generate(kind, length, 1, ample()), puzzle);
                let game = puzzle.as_ref().unwrap().game();
                assert_eq!(Puzzle::prove(game, kind, length, ample()), puzzle);
            }
            assert_eq!(generate(kind, kind.lengths().end() + 1, 1, ample()), None);
            assert_eq!(generate(kind, 4, 1, Budget::steps(1)), None);
        }
    }
    let puzzle = Puzzle::k_in_a_row(Win, 3, 1, ample()).unwrap();
    assert_eq!(
        puzzle.solutions()[0].to_string(),
        "b4",
        "a seed names the same puzzle on every machine"
    );
}

#[test]
fn a_mistake_in_any_game_gives_a_puzzle_that_the_move_fails() {
    let square = |side, k| Variant::Standard(Rules::new(side, side, k).unwrap());
    let games = [
        (square(3, 3), 30),
        (square(4, 3), 4),
        (Variant::Misere, 30),
        (Variant::Vanishing, 10),
        (Variant::Ultimate, 3),
    ];
    for (variant, rounds) in games {
        let (mut rng, mut found) = (Rng::with_seed(1), 0);
        for _ in 0..rounds {
            let mut game = Game::new(variant, Mark::X);
            while let Some(cell) = rng.choice(game.legal_moves()) {
                let puzzle = Puzzle::from_mistake(&game, cell, ample());
                if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.length() <= 3) {
                    assert!(!puzzle.solutions().contains(&cell));
                    assert_is_proved(&puzzle);
                    found += 1;
                }
                game = after(&game, cell);
            }
        }
        assert!(found > 0, "{variant}");
    }
}

#[test]
fn a_mistake_where_most_boards_win_is_proved_by_that_rule() {
    let (mut rng, mut only_by_the_rule) = (Rng::with_seed(2), 0);
    for _ in 0..60 {
        let mut game = Game::new(Variant::UltimateMostBoards, Mark::X);
        let mut plain = Game::new(Variant::Ultimate, Mark::X);
        while let Some(cell) = rng.choice(game.legal_moves()) {
            let open_boards = game.small_boards().into_iter().filter(|it| !it.is_closed);
            if open_boards.count() <= 2
                && let Some(puzzle) = Puzzle::from_mistake(&game, cell, ample())
            {
                assert!(!puzzle.solutions().contains(&cell));
                assert_is_proved(&puzzle);
                only_by_the_rule +=
                    usize::from(Puzzle::from_mistake(&plain, cell, ample()).is_none());
            }
            (game, plain) = (after(&game, cell), after(&plain, cell));
        }
    }
    assert!(only_by_the_rule > 0);
}

#[test]
fn mistakes_are_proved_on_a_board_too_large_for_the_prover() {
    let gomoku = Variant::Standard(Rules::new(15, 15, 5).unwrap());
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    let puzzle = |moves: &str, played| {
        let play = |game, name| after(&game, cell(name));
        let game = moves.split(' ').fold(Game::new(gomoku, Mark::X), play);
        let puzzle = Puzzle::from_mistake(&game, cell(played), ample())?;
        let mut solutions = puzzle.solutions().to_vec();
        solutions.sort_unstable();
        Some((puzzle.kind(), puzzle.length(), solutions))
    };
    let (open_three, ends) = ("f8 a1 g8 a15 h8", vec![cell("e8"), cell("i8")]);
    assert_eq!(puzzle(open_three, "o1"), Some((Defend, 2, ends.clone())));
    assert_eq!(puzzle(open_three, "e8"), None);
    assert_eq!(
        puzzle(&format!("{open_three} o1"), "o15"),
        Some((Win, 2, ends))
    );
}

#[test]
fn a_position_that_is_no_puzzle_is_not_proved() {
    let empty = Game::new(Rules::CLASSIC, Mark::X);
    for (kind, length) in [(Win, 0), (Win, 3), (Defend, 0), (Defend, 3)] {
        assert_eq!(Puzzle::prove(&empty, kind, length, ample()), None);
    }
}

fn ultimate(kind: PuzzleKind, length: u32, seed: u64, budget: Budget) -> Option<Puzzle> {
    Puzzle::generate(Variant::Ultimate, kind, length, seed, budget)
}

#[test]
fn a_solution_takes_just_its_length_and_other_lengths_have_no_puzzle() {
    let win_in = |length| Puzzle::k_in_a_row(PuzzleKind::Win, length, 1, Budget::steps(u64::MAX));
    for length in PuzzleKind::Win.lengths() {
        let puzzle = win_in(length).unwrap();
        let line = puzzle
            .best_play(puzzle.game(), Budget::steps(u64::MAX))
            .unwrap()
            .line;
        assert_eq!(
            (&line[..1], line.len()),
            (puzzle.solutions(), 2 * length as usize - 1)
        );
    }
    assert_eq!([1, 7].map(win_in), [None, None]);
}

#[test]
fn short_gomoku_puzzles_begin_with_a_four_and_longer_ones_with_a_three() {
    for (kind, length, theme) in [
        (PuzzleKind::Win, 3, MoveTheme::Threat),
        (PuzzleKind::Win, 4, MoveTheme::PreparesFork),
        (PuzzleKind::Defend, 4, MoveTheme::StopsFork),
    ] {
        let puzzle = Puzzle::generate(Rules::GOMOKU.into(), kind, length, 1, ample()).unwrap();
        let (game, solution) = (puzzle.game(), puzzle.solutions()[0]);
        assert!(
            game.themes(solution)
                .iter()
                .any(|tactic| tactic.theme == theme)
        );
        assert!(
            puzzle
                .best_play(&after(game, solution), ample())
                .unwrap()
                .succeeds
        );
        assert_eq!(Puzzle::prove(game, kind, length, ample()), Some(puzzle));
    }
}
