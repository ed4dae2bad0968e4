//! Pairing strategies. If disjoint pairs of free cells can be chosen so that each of the attacker's
//! lines holds a pair, the defender answers one cell of a pair with the other and never loses.

use std::ops::Range;

use super::{
    cells::{LiveCell, LiveCellSet},
    matching,
};
use crate::engine::budget::{OutOfBudget, TimeManager};

/// How many of the defender's best replies get this test before any is searched.
const MAX_REPLIES: usize = 8;
/// The backtracking search for a pairing gives up after trying this many pairs.
const MAX_TRIES: u32 = 60;
/// Trying a pair costs as much as reading the lines and this many more.
const PAIR_OVERHEAD: u64 = 16;
/// One step of the budget pays for reading this many lines.
const LINES_PER_STEP: u64 = 256;

/// A pair covers the lines that hold both of its cells. Such a line counts this many times more than one
/// that only loses a cell to it.
const COVERED_WEIGHT: i32 = 4;

/// One of the first `replies` after which the defender has a pairing for the attacker's `lines`, and the
/// cells of the pairs. The search is incomplete, so `None` proves nothing.
pub fn find_after_a_move(
    lines: &[LiveCellSet],
    replies: &[LiveCell],
    manager: &mut TimeManager,
) -> Result<Option<(LiveCell, LiveCellSet)>, OutOfBudget> {
    let (independent, mut left) = (
        matching::independent_lines(lines),
        Vec::with_capacity(4 * lines.len()),
    );
    for &cell in replies.iter().take(MAX_REPLIES) {
        if !matching::has_enough_cells(&independent, cell) {
            continue;
        }
        left.clear();
        left.extend(lines.iter().filter(|line| !line.contains(cell)));
        let (cost_of_a_try, mut tries) = (left.len() as u64 + PAIR_OVERHEAD, MAX_TRIES);
        let paired = pair_from(&mut left, 0, &mut tries);
        manager.spend(1 + u64::from(MAX_TRIES - tries) * cost_of_a_try / LINES_PER_STEP)?;
        if let Some(paired) = paired {
            return Ok(Some((cell, paired)));
        }
    }
    Ok(None)
}

/// Covers the shortest line with a pair, and recurses. Returns the cells of all the pairs.
/// `stack[start..]` are the lines without a pair yet, less the cells that are paired already.
fn pair_from(stack: &mut Vec<LiveCellSet>, start: usize, tries: &mut u32) -> Option<LiveCellSet> {
    let end = stack.len();
    let Some(&shortest) = stack[start..].iter().min_by_key(|line| line.len()) else {
        return Some(LiveCellSet::NONE);
    };
    for pair in best_pairs(shortest, &stack[start..]).into_iter().flatten() {
        if *tries == 0 {
            break;
        }
        *tries -= 1;
        if push_uncovered(stack, start..end, pair)
            && let Some(rest) = pair_from(stack, end, tries)
        {
            return Some(pair | rest);
        }
        stack.truncate(end);
    }
    None
}

/// Pushes what `pair` leaves of the `lines` that it does not cover. Returns whether each still has
/// room for a pair of its own.
fn push_uncovered(stack: &mut Vec<LiveCellSet>, lines: Range<usize>, pair: LiveCellSet) -> bool {
    for index in lines {
        let line = stack[index];
        if line & pair != pair {
            if (line - pair).has_at_most_one() {
                return false;
            }
            stack.push(line - pair);
        }
    }
    true
}

/// The two pairs in `line` that cover the most lines and take cells from the fewest.
fn best_pairs(line: LiveCellSet, lines: &[LiveCellSet]) -> [Option<LiveCellSet>; 2] {
    // For each cell of `line`, a bit for each line that meets it there. Past 64 of those lines the
    // counts are approximate, which only affects the order of the tries.
    let mut through = [0_u64; LiveCell::MAX_COUNT];
    let meeting = lines
        .iter()
        .map(|&other| other & line)
        .filter(|shared| !shared.is_empty());
    for (number, shared) in meeting.enumerate() {
        shared
            .iter()
            .for_each(|cell| through[cell.index()] |= 1 << (number % 64));
    }
    let count = |lines: u64| lines.count_ones().cast_signed();
    let mut best = [(i32::MIN, None); 2];
    for a in line.iter() {
        for b in line.iter().take_while(|&b| b != a) {
            let (via_a, via_b) = (through[a.index()], through[b.index()]);
            let score = COVERED_WEIGHT * count(via_a & via_b) - count(via_a) - count(via_b);
            let scored = (score, Some(LiveCellSet::only(a) | LiveCellSet::only(b)));
            if score > best[0].0 {
                best = [scored, best[0]];
            } else if score > best[1].0 {
                best[1] = scored;
            }
        }
    }
    best.map(|(_, pair)| pair)
}
