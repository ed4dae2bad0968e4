//! Pairing strategies. If disjoint pairs of free cells can be chosen so that each of the attacker's
//! lines holds a pair, the defender answers one cell of a pair with the other and never loses.

use super::live_lines::{Cells, each, index, is_single};

/// Looks for a pairing of `lines`, giving up after `tries` pairs. A `true` is a proof; a `false` is not.
pub fn exists(lines: &mut Vec<Cells>, tries: &mut u32) -> bool {
    pair_from(lines, 0, tries)
}

/// `stack[start..]` are the lines without a pair yet, less the cells that are paired already.
fn pair_from(stack: &mut Vec<Cells>, start: usize, tries: &mut u32) -> bool {
    let end = stack.len();
    let Some(&tightest) = stack[start..].iter().min_by_key(|line| line.count_ones()) else {
        return true;
    };
    for pair in best_pairs(tightest, &stack[start..]) {
        if pair == 0 || *tries == 0 {
            break;
        }
        *tries -= 1;
        let starves_a_line = (start..end).any(|place| {
            let (line, rest) = (stack[place], stack[place] & !pair);
            let is_unpaired = line & pair != pair;
            if is_unpaired {
                stack.push(rest);
            }
            is_unpaired && is_single(rest)
        });
        if !starves_a_line && pair_from(stack, end, tries) {
            return true;
        }
        stack.truncate(end);
    }
    false
}

/// The two pairs in `line` that serve the most lines and take cells from the fewest; 0 for none.
fn best_pairs(line: Cells, lines: &[Cells]) -> [Cells; 2] {
    // For each cell of `line`, which of the lines that meet it pass through that cell. Past 64 of
    // them the counts blur, which only affects the order of the tries.
    let mut through = [0_u64; 64];
    let meeting = lines
        .iter()
        .map(|other| other & line)
        .filter(|&shared| shared != 0);
    for (number, shared) in meeting.enumerate() {
        each(shared).for_each(|cell| through[index(cell)] |= 1 << (number % 64));
    }
    let mut best = [(i32::MIN, 0); 2];
    for a in each(line) {
        for b in each(line & (a - 1)) {
            let [via_a, via_b] = [a, b].map(|cell| through[index(cell)]);
            let score = 4 * (via_a & via_b).count_ones() as i32
                - (via_a.count_ones() + via_b.count_ones()) as i32;
            if score > best[0].0 {
                best = [(score, a | b), best[0]];
            } else if score > best[1].0 {
                best[1] = (score, a | b);
            }
        }
    }
    best.map(|(_, pair)| pair)
}
