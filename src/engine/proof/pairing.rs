//! Pairing strategies. If disjoint pairs of free cells can be chosen so that each of the attacker's
//! lines holds a pair, the defender answers one cell of a pair with the other and never loses.

use std::ops::Range;

use super::{
    cells::{LiveCell, LiveCells},
    room,
};
use crate::engine::budget::{Meter, Spent};

/// How many of the defender's best replies get this test before any is searched.
const PAIRED_REPLIES: usize = 8;
const PAIRING_TRIES: u32 = 60;
/// What work costs in steps of the budget: a pair that is tried costs its lines and this many more, and
/// this many of those are one step.
const PAIR_OVERHEAD: u64 = 16;
const PAIRED_LINES_A_STEP: u64 = 256;

/// A line that a pair serves counts this many times more than one that only loses a cell to it.
const SERVED: i32 = 4;

/// One of the first `replies` after which the defender can pair off the attacker's `lines`, and the cells
/// of those pairs. That is a proof, and `None` is not.
pub fn after_a_reply(
    lines: &[LiveCells],
    replies: &[LiveCell],
    meter: &mut Meter,
) -> Result<Option<(LiveCell, LiveCells)>, Spent> {
    let (rivals, mut left) = (room::rivals(lines), Vec::with_capacity(4 * lines.len()));
    for &cell in replies.iter().take(PAIRED_REPLIES) {
        if !room::is_enough(&rivals, cell) {
            continue;
        }
        left.clear();
        left.extend(lines.iter().filter(|line| !line.contains(cell)));
        let (cost_of_a_try, mut tries) = (left.len() as u64 + PAIR_OVERHEAD, PAIRING_TRIES);
        let paired = pair_from(&mut left, 0, &mut tries);
        meter.spend(1 + u64::from(PAIRING_TRIES - tries) * cost_of_a_try / PAIRED_LINES_A_STEP)?;
        if let Some(paired) = paired {
            return Ok(Some((cell, paired)));
        }
    }
    Ok(None)
}

/// `stack[start..]` are the lines without a pair yet, less the cells that are paired already.
fn pair_from(stack: &mut Vec<LiveCells>, start: usize, tries: &mut u32) -> Option<LiveCells> {
    let end = stack.len();
    let Some(&tightest) = stack[start..].iter().min_by_key(|line| line.len()) else {
        return Some(LiveCells::NONE);
    };
    for pair in best_pairs(tightest, &stack[start..]).into_iter().flatten() {
        if *tries == 0 {
            break;
        }
        *tries -= 1;
        if push_unserved(stack, start..end, pair)
            && let Some(rest) = pair_from(stack, end, tries)
        {
            return Some(pair | rest);
        }
        stack.truncate(end);
    }
    None
}

/// Pushes what `pair` leaves of the `lines` that it does not serve. Returns whether each still has
/// room for a pair of its own.
fn push_unserved(stack: &mut Vec<LiveCells>, lines: Range<usize>, pair: LiveCells) -> bool {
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

/// The two pairs in `line` that serve the most lines and take cells from the fewest.
fn best_pairs(line: LiveCells, lines: &[LiveCells]) -> [Option<LiveCells>; 2] {
    // For each cell of `line`, a bit for each line that meets it there. Past 64 of those lines the
    // counts blur, which only affects the order of the tries.
    let mut through = [0_u64; LiveCell::MOST];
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
            let score = SERVED * count(via_a & via_b) - count(via_a) - count(via_b);
            let scored = (score, Some(LiveCells::only(a) | LiveCells::only(b)));
            if score > best[0].0 {
                best = [scored, best[0]];
            } else if score > best[1].0 {
                best[1] = scored;
            }
        }
    }
    best.map(|(_, pair)| pair)
}
