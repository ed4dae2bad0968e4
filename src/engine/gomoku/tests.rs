//! The search's proofs, on boards so small that the prover would otherwise answer first.

use fastrand::Rng;

use super::{GomokuConfig, GomokuSearch};
use crate::{
    Budget, Game, Level, Mark, Outcome, RatedMove, Rules, Value, analyze, choose_move,
    engine::{budget::TimeManager, prover::Prover, search_table::SearchTable, side::Side},
};

fn with_search<T>(game: &Game, steps: u64, work: impl FnOnce(&mut GomokuSearch) -> T) -> T {
    with_table(game, &mut SearchTable::new(steps), steps, work)
}

fn with_table<T>(
    game: &Game,
    table: &mut SearchTable,
    steps: u64,
    work: impl FnOnce(&mut GomokuSearch) -> T,
) -> T {
    let config = GomokuConfig::full_strength(1);
    let manager = &mut TimeManager::new(Budget::steps(steps));
    work(&mut GomokuSearch::new(game, config, table, manager))
}

fn best_move(game: &Game, steps: u64) -> RatedMove {
    let cells: Vec<_> = game.free_cells().collect();
    with_search(game, steps, |search| search.best_move(&cells)).unwrap()
}

/// The open positions of seeded games between careless players, from the third move on.
fn positions(games: usize, rules: impl Fn(&mut Rng) -> Rules) -> Vec<Game> {
    let (mut rng, mut positions) = (Rng::with_seed(12), Vec::new());
    for _ in 0..games {
        let mut game = Game::new(rules(&mut rng), Mark::X);
        while let Some(sensible) = choose_move(&game, Level::Medium, rng.u64(..), Budget::steps(0))
        {
            positions.extend((game.moves().len() >= 2).then(|| game.clone()));
            let any = rng.choice(game.free_cells().collect::<Vec<_>>()).unwrap();
            game.play(if rng.bool() { sensible } else { any }).unwrap();
        }
    }
    positions
}

/// Plain negamax with a limit: whether `winner` wins within `moves` of its own.
fn wins_within(game: &mut Game, winner: Mark, moves: u32) -> bool {
    if let Outcome::Win(win) = game.outcome() {
        return *win.symbol() == winner;
    }
    if moves == 0 || game.outcome() == Outcome::Draw {
        return false;
    }
    let is_winners_turn = game.turn() == winner;
    let mut cells: Vec<_> = game.free_cells().collect();
    // Only the order is clever: a cell that completes a line for either side comes first.
    let completes = |cell, mark| game.lines_made(cell, mark).next().is_some();
    cells.sort_by_cached_key(|&cell| {
        (
            !completes(cell, game.turn()),
            !completes(cell, game.turn().other()),
        )
    });
    let is_won_after = |cell| {
        game.play(cell).unwrap();
        let is_won = wins_within(game, winner, moves - u32::from(is_winners_turn));
        game.undo();
        is_won
    };
    let mut results = cells.into_iter().map(is_won_after);
    if is_winners_turn {
        results.any(|is_won| is_won)
    } else {
        results.all(|is_won| is_won)
    }
}

/// Every other board has exact rules.
fn either_rule(rows: usize, cols: usize, k: usize, rng: &mut Rng) -> Rules {
    let rules = Rules::new(rows, cols, k).unwrap();
    if rng.bool() { rules.exact() } else { rules }
}

#[test]
fn wins_claimed_without_search_hold_against_plain_negamax() {
    let mut claimed = 0;
    for mut game in positions(150, |rng| either_rule(6, rng.usize(5..7), 4, rng)) {
        let (RatedMove { cell, value }, mover) = (best_move(&game, 0), game.turn());
        if let Value::WinsIn(moves) = value {
            claimed += usize::from(moves == 3);
            game.play(cell).unwrap();
            assert!(wins_within(&mut game, mover, moves - 1), "{game}");
        }
    }
    assert!(claimed >= 20, "{claimed}");
}

#[test]
fn every_rated_move_of_an_ending_holds_against_plain_negamax() {
    let mut proofs = 0;
    let shape = |rng: &mut Rng| either_rule(rng.usize(3..6), 4, rng.usize(3..5), rng);
    for mut game in positions(60, shape)
        .into_iter()
        .filter(|game| game.free_cells().count() < 10)
    {
        let (cells, mover) = (game.free_cells().collect::<Vec<_>>(), game.turn());
        for RatedMove { cell, value } in with_search(&game, 2000, |search| {
            crate::engine::root::rate_moves(search, &cells)
        }) {
            game.play(cell).unwrap();
            match value {
                Value::WinsIn(moves) => assert!(wins_within(&mut game, mover, moves - 1), "{game}"),
                Value::LosesIn(moves) => {
                    assert!(wins_within(&mut game, mover.other(), moves), "{game}")
                }
                _ => {}
            }
            proofs += usize::from(value.is_proved());
            game.undo();
        }
    }
    assert!(proofs >= 200, "{proofs}");
}

#[test]
fn the_prover_confirms_its_long_proofs() {
    let mut long_proofs = 0;
    let shape = |rng: &mut Rng| either_rule(rng.usize(4..7), rng.usize(5..7), 4, rng);
    for game in positions(90, shape) {
        let value = best_move(&game, 3000).value;
        if let Some(moves) = value.distance() {
            long_proofs += usize::from(moves > 3);
            let proved = analyze(&game, Budget::steps(2_000_000)).unwrap();
            assert_eq!(proved.value.score(), value.score(), "{game}");
        }
    }
    assert!(long_proofs >= 50, "{long_proofs}");
}

#[test]
fn it_proves_no_win_in_a_game_that_is_drawn() {
    for (rows, cols) in [(5, 5), (7, 4), (8, 4)] {
        let game = Game::new(Rules::new(rows, cols, 4).unwrap(), Mark::X);
        assert!(!best_move(&game, 100_000).value.is_proved());
    }
}

#[test]
fn a_kept_table_gives_true_distances_from_earlier_and_later_roots() {
    let (mut table, mut long_proofs) = (SearchTable::new(1 << 16), 0);
    let games = positions(25, |_| Rules::new(6, 5, 4).unwrap());
    for game in games.iter().chain(games.iter().rev()) {
        let cells: Vec<_> = game.free_cells().collect();
        let best = with_table(game, &mut table, 2000, |search| search.best_move(&cells)).unwrap();
        if let Some(moves) = best.value.distance() {
            long_proofs += usize::from(moves > 3);
            let winner = if best.value == Value::WinsIn(moves) {
                Side::Us
            } else {
                Side::Them
            };
            let manager = &mut TimeManager::new(Budget::steps(u64::MAX));
            let mut prover = Prover::new(game, &cells, manager).unwrap();
            let shortest = prover.shortest_win(winner, moves, manager);
            assert!(matches!(shortest, Ok((Some(_), _))), "{game}");
        }
    }
    assert!(long_proofs >= 50, "{long_proofs}");
}

#[test]
fn a_win_that_is_found_is_then_shortened() {
    let moves = "j10 h11 j11 l12 j8 j9 i10 k10 k12 h9 l11 h10 h12 h7 h8 i8 g6 k9 i9 k11 g7 f6 j13 k7 k8 \
                 m10 l13 m14 j12 j14";
    let cells = moves.split(' ').map(|cell| cell.parse().unwrap());
    let game = Game::from_moves(Rules::new(19, 19, 5).unwrap(), Mark::X, cells).unwrap();
    let analysis = analyze(&game, Budget::steps(100_000)).unwrap();
    assert_eq!(
        (analysis.best.to_string().as_str(), analysis.value),
        ("i13", Value::WinsIn(3))
    );
}

#[test]
fn the_prover_confirms_the_move_and_the_length_of_each_shortened_win_and_loss() {
    let mut proofs = [0; 2];
    let shape = |rng: &mut Rng| Rules::new(rng.usize(6..8), 7, rng.usize(4..6)).unwrap();
    for game in positions(150, shape) {
        let cells: Vec<_> = game.free_cells().collect();
        let manager = &mut TimeManager::new(Budget::steps(u64::MAX));
        // As if the main search had found an end in 6 moves.
        for (plies, winner) in [(11, Side::Us), (12, Side::Them)] {
            let Some(proof) = with_search(&game, 3000, |search| search.shorten(plies)) else {
                continue;
            };
            let (cell, moves_left) = (game.rules().cell(proof.cell), proof.plies as u32 / 2);
            if moves_left >= 2 {
                let mut prover = Prover::new(&game, &cells, manager).unwrap();
                let is_true = match winner {
                    Side::Us => prover.wins_after(cell, winner, moves_left, manager),
                    Side::Them => (prover.shortest_win(winner, moves_left, manager))
                        .map(|(moves, _)| moves.is_some()),
                };
                assert!(matches!(is_true, Ok(true)), "{cell} in\n{game}");
                proofs[winner] += usize::from(moves_left >= 3);
            }
        }
    }
    assert!(proofs.iter().all(|&count| count >= 10), "{proofs:?}");
}

#[test]
fn the_evaluation_after_moves_and_undos_is_that_of_a_new_search() {
    let shape = |rng: &mut Rng| Rules::new(rng.usize(7..16), 11, rng.usize(4..7)).unwrap();
    for mut game in positions(4, shape) {
        let rules = game.rules();
        let free: Vec<_> = game.free_cells().collect();
        let [tried, .., played, _] = free[free.len() / 3..] else {
            continue;
        };
        let updated = with_search(&game, 0, |search| {
            search.with_move(rules.index(tried), GomokuSearch::evaluate);
            search.with_move(rules.index(played), GomokuSearch::evaluate)
        });
        game.play(played).unwrap();
        assert_eq!(
            updated,
            with_search(&game, 0, |search| search.evaluate()),
            "{game}"
        );
    }
}

#[test]
fn a_defence_that_is_none_of_the_candidates_is_played() {
    // X threatens two open threes at h8, and O is offered only cells in a corner.
    let cells = "f8 a1 g8 a15 h6 o1 h7"
        .split(' ')
        .map(|cell| cell.parse().unwrap());
    let mut game = Game::from_moves(Rules::new(15, 15, 5).unwrap(), Mark::X, cells).unwrap();
    let useless = ["o15", "o14"].map(|cell| cell.parse().unwrap());
    let best = with_search(&game, 20_000, |search| search.best_move(&useless)).unwrap();
    game.play(best.cell).unwrap();
    assert!(best_move(&game, 0).value < Value::WinsIn(3), "{game}");
}

#[test]
fn in_a_slow_loss_the_move_is_not_one_that_loses_at_once() {
    let mut losses = 0;
    for mut game in positions(40, |_| Rules::GOMOKU) {
        let cells: Vec<_> = game.free_cells().collect();
        let config = GomokuConfig {
            refines_wins: false,
            ..GomokuConfig::full_strength(1)
        };
        let (table, manager) = (
            &mut SearchTable::new(2000),
            &mut TimeManager::new(Budget::steps(2000)),
        );
        let best = GomokuSearch::new(&game, config, table, manager)
            .best_move(&cells)
            .unwrap();
        if let Value::LosesIn(4..) = best.value {
            losses += 1;
            game.play(best.cell).unwrap();
            assert!(best_move(&game, 0).value < Value::WinsIn(3), "{game}");
        }
    }
    assert!(losses >= 5, "{losses}");
}
