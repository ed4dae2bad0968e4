//! Puzzles against plain negamax with a limit on the moves.

use std::collections::HashMap;

use tictactoe::{Budget, Cell, Game, Mark, Outcome, Puzzle, Worth};

use crate::oracle::after;

fn ample() -> Budget<'static> {
    Budget::steps(u64::MAX)
}

/// Whether X wins within so many moves of its own, by trying every move of both sides.
#[derive(Default)]
struct LimitedNegamax(HashMap<(String, u32), bool>);

impl LimitedNegamax {
    fn x_wins(&mut self, game: &Game, moves: u32) -> bool {
        match game.outcome() {
            Outcome::Win(win) => return *win.symbol() == Mark::X,
            Outcome::Open if moves > 0 => {}
            _ => return false,
        }
        let (key, is_xs_turn) = ((game.to_string(), moves), game.turn() == Mark::X);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut nexts: Vec<Game> = game.free_cells().map(|cell| after(game, cell)).collect();
        nexts.sort_by_key(|next| next.outcome() == Outcome::Open);
        let mut wins = nexts
            .iter()
            .map(|next| self.x_wins(next, moves - u32::from(is_xs_turn)));
        let result = if is_xs_turn {
            wins.any(|wins| wins)
        } else {
            wins.all(|wins| wins)
        };
        self.0.insert(key, result);
        result
    }

    fn winning_moves(&mut self, game: &Game, moves: u32) -> Vec<Cell> {
        game.free_cells()
            .filter(|&cell| self.x_wins(&after(game, cell), moves - 1))
            .collect()
    }
}

/// Of the first 40 seeds, the `count` that leave negamax the fewest cells to try.
fn puzzles(length: u32, count: usize) -> Vec<Puzzle> {
    let mut all: Vec<Puzzle> = (0..40)
        .map(|seed| Puzzle::new(length, seed, ample()).unwrap())
        .collect();
    all.sort_by_key(|puzzle| puzzle.game().free_cells().count());
    all.truncate(count);
    all
}

#[test]
fn a_puzzle_is_won_in_exactly_its_length_by_one_first_move() {
    for puzzle in [puzzles(2, 40), puzzles(3, 8), puzzles(4, 1)].concat() {
        let (game, length, mut negamax) =
            (puzzle.game(), puzzle.length(), LimitedNegamax::default());
        assert_eq!(game.turn(), Mark::X);
        assert!(!negamax.x_wins(game, length - 1), "{game}");
        assert_eq!(
            negamax.winning_moves(game, length),
            [puzzle.solution()],
            "{game}"
        );
    }
}

#[test]
fn every_move_in_time_gets_the_longest_defence_and_every_other_a_refutation() {
    fn explore(puzzle: &Puzzle, game: &Game, negamax: &mut LimitedNegamax) {
        for played in game.free_cells().map(|cell| after(game, cell)) {
            let (Some(study), left) = (puzzle.study(&played, ample()), puzzle.moves_left(&played))
            else {
                continue;
            };
            let answered = after(&played, study.analysis.best);
            match (1..=left).find(|&moves| negamax.x_wins(&played, moves)) {
                Some(moves) => {
                    assert_eq!(study.analysis.worth, Worth::LosesIn(moves), "{played}");
                    assert!(!negamax.x_wins(&answered, moves - 1), "{played}");
                    explore(puzzle, &answered, negamax);
                }
                None => {
                    assert!(study.analysis.worth > Worth::LosesIn(left), "{played}");
                    assert!(!negamax.x_wins(&answered, left), "{played}");
                }
            }
        }
    }
    for puzzle in [puzzles(2, 20), puzzles(3, 2)].concat() {
        explore(&puzzle, puzzle.game(), &mut LimitedNegamax::default());
    }
}

#[test]
fn a_seed_repeats_its_puzzle_and_the_solution_takes_just_its_length() {
    for length in Puzzle::LENGTHS {
        let puzzle = Puzzle::new(length, 1, ample()).unwrap();
        assert_eq!(Puzzle::new(length, 1, ample()).as_ref(), Some(&puzzle));
        let line = puzzle.study(puzzle.game(), ample()).unwrap().line;
        assert_eq!(
            (line[0], line.len()),
            (puzzle.solution(), 2 * length as usize - 1)
        );
        let end = line
            .into_iter()
            .fold(puzzle.game().clone(), |game, cell| after(&game, cell));
        assert!(matches!(end.outcome(), Outcome::Win(win) if *win.symbol() == Mark::X));
    }
    assert_eq!(
        [1, 7].map(|length| Puzzle::new(length, 1, ample())),
        [None, None]
    );
}

/// The puzzle's game after a wrong first move and quiet moves, until X has no moves left.
fn played_too_late(puzzle: &Puzzle) -> Game {
    let mut free_cells = puzzle.game().free_cells();
    let wrong_move = free_cells.find(|&cell| cell != puzzle.solution());
    let mut late = after(puzzle.game(), wrong_move.unwrap());
    while puzzle.moves_left(&late) > 0 {
        let is_quiet = |game: &Game| game.outcome() == Outcome::Open;
        let next = late
            .free_cells()
            .map(|cell| after(&late, cell))
            .find(is_quiet);
        late = next.unwrap();
    }
    late
}

#[test]
fn a_refutation_keeps_to_its_budget() {
    const FEW_NODES: u64 = 170;
    let mut most_without_limit = 0;
    for seed in 0..4 {
        let puzzle = Puzzle::new(5, seed, ample()).unwrap();
        // With its moves used up, X is refuted at once, and all the work is in finding O's best move.
        let late = played_too_late(&puzzle);
        let nodes = |budget| puzzle.study(&late, budget).unwrap().analysis.nodes;
        assert!(nodes(Budget::steps(50)) < FEW_NODES, "seed {seed}");
        most_without_limit = most_without_limit.max(nodes(ample()));
    }
    assert!(most_without_limit > FEW_NODES);
}

/// Players share puzzles by their seeds. Only new weights or a new search may change what a seed gives.
#[test]
fn a_seed_gives_the_same_puzzle_on_every_machine() {
    for (length, moves, solution) in [
        (2, "c2 b3 a2 e4 d2 b2 b4 c3 d3", "d4"),
        (3, "e3 d2 b4 d4 d5 b3 d3 e2 c3 f3 b2", "f2"),
        (4, "c4 b3 c2 c3 e3 b5 b4", "d4"),
        (5, "d5 f3 e6 f4 f6 d4 g4 e3 b6 b3 d3 d7 g6 d6", "f5"),
        (
            6,
            "e4 f4 e5 e3 d4 f6 f3 g2 c6 f5 f7 d7 b7 d5 c4 e6 c3 b2 h3 c2 c1",
            "g5",
        ),
    ] {
        let puzzle = Puzzle::new(length, 1, ample()).unwrap();
        let names: Vec<String> = puzzle.game().moves().iter().map(Cell::to_string).collect();
        assert_eq!(names.join(" "), moves);
        assert_eq!(puzzle.solution().to_string(), solution);
    }
}
