//! The winner of any field, against the oracle.

use std::cell::Cell as Counter;

use fastrand::Rng;
use tictactoe::{FieldError, Outcome, find_winner};

use crate::oracle::{classic_positions, field, runs, runs_of};

#[test]
fn random_fields_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(2);
    let mut verdicts = [0; 4];
    for _ in 0..30_000 {
        let (rows, cols) = (rng.usize(1..12), rng.usize(2..12));
        let (k, filled, bias) = (rng.usize(2..=rows.max(cols)), rng.f32() * 1.5, rng.f32());
        let mut cell =
            || (rng.f32() < filled).then(|| if rng.f32() < bias { 0 } else { rng.u8(1..3) });
        let field: Vec<Vec<_>> = (0..rows)
            .map(|_| (0..cols).map(|_| cell()).collect())
            .collect();
        let expected = runs(&field, k);
        let is_full = field.iter().flatten().all(Option::is_some);
        let (verdict, agrees) = match find_winner(&field, k) {
            Ok(Outcome::Open) => (0, expected.is_empty() && !is_full),
            Ok(Outcome::Draw) => (1, expected.is_empty() && is_full),
            Ok(Outcome::Win(win)) => (
                2,
                runs_of(&win)
                    .into_iter()
                    .map(|(&symbol, run)| (symbol, run))
                    .eq(expected),
            ),
            Err(FieldError::TwoWinners { .. }) => (
                3,
                expected.iter().any(|(symbol, _)| *symbol != expected[0].0),
            ),
            Err(error) => panic!("{error}"),
        };
        assert!(agrees, "k = {k}: {field:?}");
        verdicts[verdict] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn it_agrees_with_the_game_and_finds_the_22_double_wins() {
    let mut doubles = 0;
    for game in classic_positions() {
        let field = field(&game);
        match (game.outcome(), find_winner(&field, 3).unwrap()) {
            (Outcome::Win(played), Outcome::Win(found)) => {
                assert_eq!(
                    (played.symbol(), played.lines()),
                    (*found.symbol(), found.lines())
                );
                doubles += usize::from(found.lines().len() == 2);
            }
            outcomes => {
                assert!(matches!(
                    outcomes,
                    (Outcome::Open, Outcome::Open) | (Outcome::Draw, Outcome::Draw)
                ))
            }
        }
    }
    assert_eq!(doubles, 22);
}

#[test]
fn bad_fields_are_typed_errors() {
    let x = Some('x');
    assert_eq!(find_winner::<char, Vec<_>>(&[], 3), Err(FieldError::Empty));
    assert_eq!(find_winner::<char, _>(&[[], []], 2), Err(FieldError::Empty));
    assert_eq!(
        find_winner(&[vec![x, x], vec![x]], 2),
        Err(FieldError::Ragged {
            row: 1,
            length: 1,
            expected: 2
        })
    );
    for k in [0, 1, 4, usize::MAX] {
        assert_eq!(
            find_winner(&[[x, x, x]], k),
            Err(FieldError::WinLength { k, longest: 3 })
        );
    }
}

#[test]
fn comparisons_are_linear_in_the_cells_whatever_k_is() {
    struct Counted<'a>(&'a Counter<usize>);
    impl PartialEq for Counted<'_> {
        fn eq(&self, _: &Self) -> bool {
            self.0.set(self.0.get() + 1);
            true
        }
    }
    for k in [2, 5, 50, 199, 200] {
        let count = Counter::new(0);
        let field: Vec<Vec<_>> = (0..200)
            .map(|_| (0..200).map(|_| Some(Counted(&count))).collect())
            .collect();
        assert!(matches!(find_winner(&field, k), Ok(Outcome::Win(_))));
        assert!(count.get() <= 12 * 200 * 200, "k = {k}: {}", count.get());
    }
}
