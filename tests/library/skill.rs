//! The adaptive opponent.

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Mark, Outcome, Rules, Skill, Variant};

const CLASSIC: Variant = Variant::Standard(Rules::CLASSIC);

fn board(rows: usize, cols: usize, k: usize) -> Variant {
    Variant::Standard(Rules::new(rows, cols, k).unwrap())
}

fn after(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant, Mark::X);
    for cell in moves.split_whitespace() {
        game.play(cell.parse().unwrap()).unwrap();
    }
    game
}

fn choice(game: &Game, level: u8, seed: u64) -> Option<Cell> {
    Skill::new(level, 0)
        .unwrap()
        .choose_move(game, seed, Budget::steps(2_000))
}

/// In how many of 400 tries `level` does not play `cell`.
fn misses(game: &Game, level: u8, cell: &str) -> usize {
    let is_miss = |&seed: &u64| choice(game, level, seed) != cell.parse().ok();
    (0..400).filter(is_miss).count()
}

/// The winner of a whole game, in which X plays at the first of `levels`.
fn winner(mut game: Game, levels: [u8; 2], rng: &mut Rng) -> Option<Mark> {
    loop {
        let level = levels[usize::from(game.turn() == Mark::O)];
        match (choice(&game, level, rng.u64(..)), game.outcome()) {
            (Some(cell), _) => game.play(cell).unwrap(),
            (None, Outcome::Win(win)) => return Some(*win.symbol()),
            (None, Outcome::Draw) => return None,
            (None, Outcome::Open) => panic!("level {level} has no move in {game:?}"),
        }
    }
}

#[test]
fn the_level_moves_in_large_steps_at_first_and_stays_on_the_scale() {
    let levels_after = |after: fn(Skill) -> Skill| -> Vec<u8> {
        let next = |skill: &Skill| Some(after(*skill));
        let skills = std::iter::successors(Some(Skill::default()), next);
        skills.take(7).map(Skill::level).collect()
    };
    assert_eq!(levels_after(Skill::after_win), [7, 11, 14, 17, 19, 20, 20]);
    assert_eq!(levels_after(Skill::after_loss), [7, 3, 1, 1, 1, 1, 1]);
    assert_eq!(levels_after(Skill::after_draw), [7; 7]);

    let settled = Skill::new(10, u32::MAX).unwrap();
    assert_eq!(settled.after_win().level(), 11);
    assert_eq!(settled.after_loss().level(), 9);
    assert_eq!((Skill::new(0, 0), Skill::new(21, 0)), (None, None));
}

#[test]
fn every_level_plays_every_game_to_its_end() {
    let rng = &mut Rng::with_seed(1);
    let boards = [board(3, 19, 4), board(5, 5, 4), board(19, 19, 3)];
    for &variant in Variant::ALL.iter().chain(&boards) {
        // Each move of Vanishing may solve the game anew.
        let stride = if variant == Variant::Vanishing { 9 } else { 1 };
        let winners: Vec<_> = Skill::LEVELS
            .step_by(stride)
            .map(|level| winner(Game::new(variant, Mark::X), [level, 1], rng))
            .collect();
        assert!(winners.contains(&Some(Mark::X)), "{variant:?}");
    }
}

#[test]
fn a_higher_level_wins_more_often() {
    let rng = &mut Rng::with_seed(1);
    for variant in [CLASSIC, board(9, 9, 5), Variant::Ultimate, Variant::Misere] {
        for levels in [[8, 1], [15, 8]] {
            let winners: Vec<_> = [Mark::X, Mark::O]
                .repeat(15)
                .into_iter()
                .map(|opener| winner(Game::new(variant, opener), levels, rng))
                .collect();
            let wins = |mark| winners.iter().filter(|&&won| won == Some(mark)).count();
            assert!(wins(Mark::X) > wins(Mark::O), "{variant:?} {levels:?}");
        }
    }
}

#[test]
fn no_level_misses_its_own_win() {
    let game = after(CLASSIC, "a1 a2 b1 b2");
    for level in Skill::LEVELS {
        assert_eq!(misses(&game, level, "c1"), 0, "level {level}");
    }
}

#[test]
fn a_threat_is_overlooked_less_as_the_level_rises_and_more_on_a_diagonal() {
    let row = after(CLASSIC, "a1 a3 b1");
    let [first, fourth, eighth, fourteenth] = [1, 4, 8, 14].map(|level| misses(&row, level, "c1"));
    assert!(first > fourth && fourth > eighth && eighth > 0);
    assert_eq!(fourteenth, 0);
    assert!(misses(&after(CLASSIC, "a1 a3 b2"), 4, "c3") > fourth);
}

#[test]
fn even_the_lowest_level_plays_near_the_marks() {
    let game = after(board(15, 15, 5), "h8 i9 g8 h9 f8");
    for seed in 0..50 {
        let cell = choice(&game, 1, seed).unwrap();
        let is_near =
            |mark: &Cell| mark.row.abs_diff(cell.row) <= 2 && mark.col.abs_diff(cell.col) <= 2;
        assert!(game.moves().iter().any(is_near), "{cell}");
    }
}
