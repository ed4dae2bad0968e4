//! Ultimate, Vanishing and Misère, against known counts, naive rules and plain negamax.

use std::collections::HashMap;

use fastrand::Rng;
use tictactoe::{Budget, Cell, Game, Level, Mark, Outcome, Variant, analyze, choose_move};

use crate::oracle::{DRAW, LOSS, WIN, sign};

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

fn after(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant, Mark::X);
    for name in moves.split_whitespace() {
        game.play(name.parse().unwrap()).unwrap();
    }
    game
}

/// The sequences of `length` moves from here.
fn sequences(game: &mut Game, length: usize) -> u64 {
    let moves = game.legal_moves();
    if length == 1 {
        return moves.len() as u64;
    }
    let below = |cell| {
        game.play(cell).unwrap();
        let count = sequences(game, length - 1);
        game.undo();
        count
    };
    moves.into_iter().map(below).sum()
}

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    let known: [(Variant, &[u64]); 2] = [
        (
            Variant::Ultimate,
            &[81, 720, 6_336, 55_080, 473_256, 4_020_960],
        ),
        (
            Variant::Vanishing,
            &[
                9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984,
            ],
        ),
    ];
    for (variant, counts) in known {
        for (&count, length) in counts.iter().zip(1..) {
            assert_eq!(
                sequences(&mut Game::new(variant, Mark::X), length),
                count,
                "{variant}, {length} moves"
            );
        }
    }
}

/// What the rules say after some moves, worked out in the plainest way.
#[derive(Debug, PartialEq)]
struct NaiveState {
    marks: Vec<Option<Mark>>,
    legal: Vec<Cell>,
    winner: Option<Mark>,
}

fn line_owner(cells: &[Option<Mark>]) -> Option<Mark> {
    LINES
        .iter()
        .find_map(|&[a, b, c]| cells[a].filter(|_| cells[a] == cells[b] && cells[b] == cells[c]))
}

fn with_marks(moves: &[Cell]) -> impl Iterator<Item = (Cell, Mark)> {
    moves
        .iter()
        .copied()
        .zip([Mark::X, Mark::O].into_iter().cycle())
}

fn free_cells(marks: &[Option<Mark>], side: usize) -> Vec<Cell> {
    (0..marks.len())
        .filter(|&place| marks[place].is_none())
        .map(|place| Cell::new(place / side, place % side))
        .collect()
}

fn naive_misere(moves: &[Cell]) -> NaiveState {
    let mut marks = vec![None; 9];
    with_marks(moves).for_each(|(cell, mark)| marks[3 * cell.row + cell.col] = Some(mark));
    let winner = line_owner(&marks).map(Mark::other);
    NaiveState {
        legal: if winner.is_some() {
            Vec::new()
        } else {
            free_cells(&marks, 3)
        },
        marks,
        winner,
    }
}

fn naive_vanishing(moves: &[Cell]) -> NaiveState {
    let (mut queues, mut stood, mut times) = ([Vec::new(), Vec::new()], HashMap::new(), 0);
    for (number, &cell) in moves.iter().enumerate() {
        queues[number % 2].push(cell);
        if queues[number % 2].len() > 3 {
            queues[number % 2].remove(0);
        }
        times = *stood
            .entry((queues.clone(), number % 2))
            .and_modify(|times| *times += 1)
            .or_insert(1);
    }
    let mut marks = vec![None; 9];
    for (queue, mark) in queues.iter().zip([Mark::X, Mark::O]) {
        queue
            .iter()
            .for_each(|cell| marks[3 * cell.row + cell.col] = Some(mark));
    }
    let winner = line_owner(&marks);
    NaiveState {
        legal: if winner.is_some() || times == 3 {
            Vec::new()
        } else {
            free_cells(&marks, 3)
        },
        marks,
        winner,
    }
}

fn naive_ultimate(moves: &[Cell]) -> NaiveState {
    let board_of = |cell: Cell| cell.row / 3 * 3 + cell.col / 3;
    let place_of = |cell: Cell| cell.row % 3 * 3 + cell.col % 3;
    let (mut marks, mut boards) = (vec![None; 81], [[None; 9]; 9]);
    for (cell, mark) in with_marks(moves) {
        marks[9 * cell.row + cell.col] = Some(mark);
        boards[board_of(cell)][place_of(cell)] = Some(mark);
    }
    let is_open =
        |board: usize| line_owner(&boards[board]).is_none() && boards[board].contains(&None);
    let winner = line_owner(&boards.map(|board| line_owner(&board)));
    let sent_to = moves
        .last()
        .map(|&last| place_of(last))
        .filter(|&board| is_open(board));
    let mut legal = free_cells(&marks, 9);
    legal.retain(|&cell| {
        winner.is_none()
            && is_open(board_of(cell))
            && sent_to.is_none_or(|board| board == board_of(cell))
    });
    NaiveState {
        marks,
        legal,
        winner,
    }
}

fn naive_most_boards(moves: &[Cell]) -> NaiveState {
    let mut state = naive_ultimate(moves);
    let owner = |board: usize| {
        let at =
            |place: usize| state.marks[9 * (board / 3 * 3 + place / 3) + board % 3 * 3 + place % 3];
        line_owner(&Vec::from_iter((0..9).map(at)))
    };
    let [x, o] =
        [Mark::X, Mark::O].map(|mark| (0..9).filter(|&board| owner(board) == Some(mark)).count());
    if state.legal.is_empty() && state.winner.is_none() && x != o {
        state.winner = Some(if x > o { Mark::X } else { Mark::O });
    }
    state
}

fn winner(game: &Game) -> Option<Mark> {
    if let Outcome::Win(win) = game.outcome() {
        Some(*win.symbol())
    } else {
        None
    }
}

#[test]
fn seeded_games_agree_with_naive_rules() {
    type Naive = fn(&[Cell]) -> NaiveState;
    let oracles: [(Variant, Naive); 4] = [
        (Variant::Misere, naive_misere),
        (Variant::Vanishing, naive_vanishing),
        (Variant::Ultimate, naive_ultimate),
        (Variant::UltimateMostBoards, naive_most_boards),
    ];
    let mut rng = Rng::with_seed(1);
    for (variant, naive) in oracles {
        let mut draws = 0;
        for round in 0..200 {
            let mut game = Game::new(variant, Mark::X);
            loop {
                let marks = game
                    .rules()
                    .cells()
                    .map(|cell| game.mark_at(cell))
                    .collect();
                let legal = game.legal_moves();
                assert_eq!(
                    NaiveState {
                        marks,
                        legal: legal.clone(),
                        winner: winner(&game)
                    },
                    naive(game.moves())
                );
                assert_eq!(legal.is_empty(), game.outcome() != Outcome::Open);
                let any = Cell::new(rng.usize(..10), rng.usize(..10));
                assert_eq!(game.clone().play(any).is_ok(), legal.contains(&any));
                // Always playing the first legal move leads to repetitions.
                let first_legal = legal
                    .first()
                    .copied()
                    .filter(|_| round % 4 == 0 && game.moves().len() > 5);
                let Some(cell) = first_legal.or(rng.choice(legal)) else {
                    break;
                };
                let could_be_won = game.can_be_won();
                game.play(cell).unwrap();
                assert!(could_be_won || winner(&game).is_none());
            }
            draws += usize::from(winner(&game).is_none());
        }
        assert!(draws > 0, "{variant} was never drawn");
    }
}

#[test]
fn a_move_in_the_wrong_board_names_the_right_one() {
    let error = |moves, cell: &str| {
        after(Variant::Ultimate, moves)
            .play(cell.parse().unwrap())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error("c1", "e5"), "the move must be in the top right board");
    assert_eq!(
        error("e5 d4 b2 e4 e2 f4 h2", "d5"),
        "the centre board is closed"
    );
}

/// 1, 0 or -1 for the side to move. Where the game is not over within `depth` moves, that counts as 0.
pub fn negamax(game: &mut Game, depth: usize) -> i32 {
    if let Some(mark) = winner(game) {
        return if mark == game.turn() { 1 } else { -1 };
    }
    let mut best = None;
    for cell in game.legal_moves().into_iter().filter(|_| depth > 0) {
        game.play(cell).unwrap();
        best = best.max(Some(-negamax(game, depth - 1)));
        game.undo();
        if best == Some(1) {
            break;
        }
    }
    best.unwrap_or(0)
}

/// Checks the value of `game`, and that the best move keeps it.
fn agrees_with_negamax(game: &mut Game, depth: usize) -> Option<i32> {
    let analysis = analyze(game, Budget::steps(200_000)).unwrap();
    let exact = negamax(game, depth);
    let expected = [LOSS, DRAW, WIN][usize::try_from(exact + 1).unwrap()];
    assert_eq!(sign(analysis.value), expected, "{:?}", game.moves());
    game.play(analysis.best).unwrap();
    assert_eq!(-negamax(game, depth - 1), exact, "{}", analysis.best);
    game.undo();
    expected
}

pub fn random_game(
    variant: Variant,
    rng: &mut Rng,
    is_far_enough: impl Fn(&Game) -> bool,
) -> Option<Game> {
    let mut game = Game::new(variant, Mark::X);
    while !is_far_enough(&game) {
        let cell = rng.choice(game.legal_moves())?;
        game.play(cell).unwrap();
    }
    (game.outcome() == Outcome::Open).then_some(game)
}

#[test]
fn misere_is_solved() {
    let mut rng = Rng::with_seed(2);
    for length in (2..9).cycle().take(150) {
        if let Some(mut game) = random_game(Variant::Misere, &mut rng, |game| {
            game.moves().len() == length
        }) {
            agrees_with_negamax(&mut game, 9);
        }
    }
    let value = |moves| {
        sign(
            analyze(&after(Variant::Misere, moves), Budget::steps(0))
                .unwrap()
                .value,
        )
    };
    assert_eq!(["", "b2", "a1", "b1"].map(value), [DRAW, DRAW, WIN, WIN]);
}

#[test]
fn ultimate_claims_only_what_negamax_finds() {
    claims_only_what_negamax_finds(Variant::Ultimate);
}

#[test]
fn ultimate_for_most_boards_claims_only_what_negamax_finds() {
    claims_only_what_negamax_finds(Variant::UltimateMostBoards);
}

#[test]
fn a_win_by_count_has_the_winners_boards_for_its_lines() {
    let mut rng = Rng::with_seed(7);
    let mut last_mover_won = Vec::new();
    for _ in 0..100 {
        let mut game = Game::new(Variant::UltimateMostBoards, Mark::X);
        while let Some(cell) = rng.choice(game.legal_moves()) {
            game.play(cell).unwrap();
        }
        let Outcome::Win(win) = game.outcome() else {
            continue;
        };
        let boards_of = |mark| {
            let boards = game.small_boards().into_iter();
            Vec::from_iter(
                boards
                    .filter(|it| it.winner == Some(mark))
                    .map(|it| it.place),
            )
        };
        let (mark, first_line) = (*win.symbol(), win.lines()[0]);
        assert_eq!(first_line.cells().len() == 1, win.is_by_count());
        if win.is_by_count() {
            let (more, fewer) = (boards_of(mark), boards_of(mark.other()));
            assert_eq!(Vec::from_iter(win.cells()), more);
            let words = format!("{mark} wins {} boards to {}", more.len(), fewer.len());
            assert_eq!(game.describe_line(first_line), words);
            last_mover_won.push(mark != game.turn());
        }
    }
    assert!(last_mover_won.contains(&true) && last_mover_won.contains(&false));
}

/// The free cells of Ultimate's open boards.
pub fn cells_left(game: &Game) -> usize {
    let open = game
        .small_boards()
        .into_iter()
        .filter(|board| !board.is_closed);
    let cells =
        open.flat_map(|board| (0..9).map(move |place| board.cell(Cell::new(place / 3, place % 3))));
    cells.filter(|&cell| game.mark_at(cell).is_none()).count()
}

fn claims_only_what_negamax_finds(variant: Variant) {
    let mut rng = Rng::with_seed(3);
    let games =
        (0..250).filter_map(|_| random_game(variant, &mut rng, |game| cells_left(game) <= 10));
    let values: Vec<_> = games
        .map(|mut game| agrees_with_negamax(&mut game, 10))
        .collect();
    assert!([WIN, DRAW, LOSS].iter().all(|value| values.contains(value)));
    assert_eq!(
        sign(
            analyze(&after(variant, "e5"), Budget::steps(5_000))
                .unwrap()
                .value
        ),
        None
    );
}

#[test]
fn a_win_at_ultimate_that_is_proved_early_holds_against_a_longer_think() {
    let (mut rng, mut proofs) = (Rng::with_seed(4), 0);
    for _ in 0..40 {
        let Some(mut game) =
            random_game(Variant::Ultimate, &mut rng, |game| game.moves().len() == 44)
        else {
            continue;
        };
        if analyze(&game, Budget::steps(3_000)).unwrap().value.is_win() {
            let prover = game.turn();
            while let Some(analysis) = analyze(&game, Budget::steps(30_000)) {
                game.play(analysis.best).unwrap();
            }
            assert_eq!(winner(&game), Some(prover));
            proofs += 1;
        }
    }
    assert!(proofs >= 3, "{proofs}");
}

#[test]
fn the_expert_wins_vanishing_from_an_edge_with_its_seventh_move() {
    let mut game = Game::new(Variant::Vanishing, Mark::X);
    while let Some(cell) = choose_move(
        &game,
        Level::Expert,
        game.moves().len() as u64,
        Budget::steps(0),
    ) {
        game.play(cell).unwrap();
    }
    assert_eq!((winner(&game), game.moves().len()), (Some(Mark::X), 13));
    assert_eq!(
        (game.moves()[0].row + game.moves()[0].col) % 2,
        1,
        "an edge"
    );
    let value = |moves| {
        sign(
            analyze(&after(Variant::Vanishing, moves), Budget::steps(0))
                .unwrap()
                .value,
        )
    };
    assert_eq!(["b2", "a1", "b1"].map(value), [DRAW, DRAW, LOSS]);
}

#[test]
fn vanishing_counts_a_third_repetition_as_the_draw_that_it_is() {
    let mut rng = Rng::with_seed(5);
    let mut checked = 0;
    while checked < 12 {
        // Both sides repeat the first legal move, and stop one move short of the draw.
        let Some(mut game) =
            random_game(Variant::Vanishing, &mut rng, |game| game.moves().len() == 6)
        else {
            continue;
        };
        while let Some(&cell) = game.legal_moves().first() {
            game.play(cell).unwrap();
        }
        if winner(&game).is_none() {
            game.undo();
            let analysis = analyze(&game, Budget::steps(0)).unwrap();
            assert_ne!(
                sign(analysis.value),
                LOSS,
                "the draw is there to be taken: {:?}",
                game.moves()
            );
            // No quick win is missed, and none is claimed that a repetition would cut short.
            assert!(negamax(&mut game, 7) < 1 || analysis.value.is_win());
            while let Some(next) =
                analyze(&game, Budget::steps(0)).filter(|_| analysis.value.is_win())
            {
                game.play(next.best).unwrap();
            }
            assert_eq!(winner(&game).is_some(), analysis.value.is_win());
            checked += 1;
        }
    }
}

#[test]
fn every_level_plays_every_game_to_its_end_and_a_seed_repeats_it() {
    for (&variant, level) in Variant::ALL
        .iter()
        .flat_map(|variant| Level::ALL.map(|level| (variant, level)))
    {
        let play = || {
            let mut game = Game::new(variant, Mark::O);
            let level_of = |mark| if mark == Mark::O { level } else { Level::Easy };
            while let Some(cell) = choose_move(
                &game,
                level_of(game.turn()),
                game.moves().len() as u64,
                Budget::steps(500),
            ) {
                game.play(cell).unwrap();
            }
            game
        };
        let game = play();
        assert_ne!(game.outcome(), Outcome::Open);
        assert_eq!(game, play(), "{variant}, {level}");
    }
}

#[test]
fn variants_read_back_from_their_names() {
    for &variant in Variant::ALL {
        assert_eq!(variant.to_string().parse(), Ok(variant));
        assert_eq!(variant.to_string().to_uppercase().parse(), Ok(variant));
    }
    for text in ["", "gomoku", " ultimate", "standard 15x15"] {
        let message = text.parse::<Variant>().unwrap_err().to_string();
        let is_offered = |variant: &Variant| message.contains(&variant.to_string());
        assert!(Variant::ALL.iter().all(is_offered), "{message}");
    }
}
