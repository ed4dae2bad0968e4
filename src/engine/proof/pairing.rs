//! Pairing strategies. If disjoint pairs of free cells can be chosen so that each of the attacker's
//! lines holds a pair, the defender answers one cell of a pair with the other and never loses.

use std::ops::Range;

use super::cells::{LiveCell, LiveCells};

/// A line that a pair serves counts this many times more than one that only loses a cell to it.
const SERVED: i32 = 4;

/// Looks for a pairing of `lines`, giving up after `tries` pairs. A `true` is a proof; a `false` is not.
pub fn exists(lines: &mut Vec<LiveCells>, tries: &mut u32) -> bool {
    pair_from(lines, 0, tries)
}

/// `stack[start..]` are the lines without a pair yet, less the cells that are paired already.
fn pair_from(stack: &mut Vec<LiveCells>, start: usize, tries: &mut u32) -> bool {
    let end = stack.len();
    let Some(&tightest) = stack[start..].iter().min_by_key(|line| line.len()) else {
        return true;
    };
    for pair in best_pairs(tightest, &stack[start..]).into_iter().flatten() {
        if *tries == 0 {
            break;
        }
        *tries -= 1;
        if push_unserved(stack, start..end, pair) && pair_from(stack, end, tries) {
            return true;
        }
        stack.truncate(end);
    }
    false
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
