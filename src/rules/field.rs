//! The winner of any grid of tokens, whether or not a legal game could lead to it.

use std::{error::Error, fmt};

use super::{Cell, Line, LineKind, Outcome, Win};

/// Finds who has `k` or more in a row on `field`.
///
/// A field is a slice of equally long rows. A cell is `None` when empty, and otherwise any token
/// that can be compared. The time is linear in the number of cells, whatever `k` is.
///
/// ```
/// use tictactoe::{Cell, LineKind, Outcome, find_winner};
///
/// let (cat, dog) = (Some("cat"), Some("dog"));
/// let field = [
///     [dog, dog, cat, None],
///     [None, cat, None, None],
///     [cat, None, None, dog],
/// ];
/// let Outcome::Win(win) = find_winner(&field, 3)? else { panic!("cat has a line") };
/// assert_eq!(**win.symbol(), "cat");
/// assert_eq!(win.lines()[0].kind(), LineKind::DiagonalUpRight);
/// assert_eq!(win.lines()[0].last_point(), Cell::new(2, 0));
///
/// assert_eq!(find_winner(&field, 4)?, Outcome::Open);
/// # Ok::<(), tictactoe::FieldError>(())
/// ```
///
/// # Errors
/// The field is empty or ragged, `k` is below 2 or longer than both sides, or two different
/// symbols have lines.
pub fn find_winner<T: PartialEq, R: AsRef<[Option<T>]>>(
    field: &[R],
    k: usize,
) -> Result<Outcome<&T>, FieldError> {
    outcome(field, k, |_| true)
}

/// As [`find_winner`], but a line of more than `k` does not win.
///
/// # Errors
/// As for [`find_winner`].
pub fn find_exact_winner<T: PartialEq, R: AsRef<[Option<T>]>>(
    field: &[R],
    k: usize,
) -> Result<Outcome<&T>, FieldError> {
    outcome(field, k, |line| line.length() == k)
}

/// Of the runs of `k` or more, those count that `wins` accepts.
fn outcome<T: PartialEq, R: AsRef<[Option<T>]>>(
    field: &[R],
    k: usize,
    wins: impl Fn(&Line) -> bool,
) -> Result<Outcome<&T>, FieldError> {
    let (rows, cols) = (field.len(), width(field)?);
    if k < 2 || k > rows.max(cols) {
        return Err(FieldError::WinLength {
            k,
            longest: rows.max(cols),
        });
    }
    let mut lines = Vec::new();
    // Each call is inlined with its direction as a constant, which takes a third fewer instructions
    // than a loop over the directions.
    collect_runs(field, k, LineKind::Row, &mut lines);
    collect_runs(field, k, LineKind::Column, &mut lines);
    collect_runs(field, k, LineKind::DiagonalUpLeft, &mut lines);
    collect_runs(field, k, LineKind::DiagonalUpRight, &mut lines);
    lines.retain(wins);

    let owner = |line: &Line| token(field, line.last_point());
    let winner = lines.first().and_then(owner);
    if let Some(&second) = lines.iter().find(|line| owner(line) != winner) {
        return Err(FieldError::TwoWinners {
            first: lines[0],
            second,
        });
    }
    Ok(match winner.and_then(|symbol| Win::new(symbol, lines)) {
        Some(win) => Outcome::Win(win),
        None if field
            .iter()
            .all(|row| row.as_ref().iter().all(Option::is_some)) =>
        {
            Outcome::Draw
        }
        None => Outcome::Open,
    })
}

fn token<'a, T: 'a>(field: &'a [impl AsRef<[Option<T>]>], cell: Cell) -> Option<&'a T> {
    field.get(cell.row)?.as_ref().get(cell.col)?.as_ref()
}

/// Adds each whole run of `k` or more to `lines`. Such a run crosses a k-th row or, if it lies in a
/// row, a k-th column, so only those are probed.
#[inline(always)] // See the calls in `outcome`.
fn collect_runs<T: PartialEq>(
    field: &[impl AsRef<[Option<T>]>],
    k: usize,
    kind: LineKind,
    lines: &mut Vec<Line>,
) {
    let (down, across) = if kind == LineKind::Row {
        (1, k)
    } else {
        (k, 1)
    };
    for row in (down - 1..field.len()).step_by(down) {
        let tokens = field[row].as_ref();
        for col in (across - 1..tokens.len()).step_by(across) {
            let probed = &tokens[col];
            let probe = Cell::new(row, col);
            let same = |cell| token(field, cell) == probed.as_ref();
            let is_from_earlier_probe = || {
                (1..=k.cast_signed())
                    .rev()
                    .all(|back| same(kind.advance(probe, -back)))
            };
            // Half of the run lies on one side of the probe, so two look-ups rule out most probes.
            let half = (k / 2).cast_signed();
            let may_reach = || same(kind.advance(probe, half)) || same(kind.advance(probe, -half));
            if probed.is_some() && may_reach() && !is_from_earlier_probe() {
                let line = Line::through(probe, kind, same);
                if line.length() >= k {
                    lines.push(line);
                }
            }
        }
    }
}

fn width<T>(field: &[impl AsRef<[T]>]) -> Result<usize, FieldError> {
    let lengths = field.iter().map(|row| row.as_ref().len());
    let expected = lengths.clone().next().unwrap_or(0);
    match lengths.enumerate().find(|&(_, length)| length != expected) {
        Some((row, length)) => Err(FieldError::Ragged {
            row,
            length,
            expected,
        }),
        None if expected == 0 => Err(FieldError::Empty),
        None => Ok(expected),
    }
}

/// Why [`find_winner`] gives no outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldError {
    /// The field has no cells.
    Empty,
    /// A row differs in length from the first.
    Ragged {
        /// Which row, counted from 0.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// `k` is below 2, or longer than both sides.
    WinLength {
        /// The length asked for.
        k: usize,
        /// The field's longer side.
        longest: usize,
    },
    /// Two different symbols have lines.
    TwoWinners {
        /// A line of one symbol.
        first: Line,
        /// A line of another.
        second: Line,
    },
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the board has no cells"),
            Self::Ragged {
                row,
                length,
                expected,
            } => {
                write!(
                    f,
                    "row {} has length {length}, but row 1 has {expected}",
                    row + 1
                )
            }
            Self::WinLength { k, longest } => {
                write!(
                    f,
                    "the line to win must be at least 2 and at most the longer side ({longest}), not {k}"
                )
            }
            Self::TwoWinners { .. } => f.write_str("two different symbols have winning lines"),
        }
    }
}

impl Error for FieldError {}
