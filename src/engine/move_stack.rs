//! The lists of moves that an alpha-beta search is working through, each with its priority.

use std::cmp::Reverse;

/// A move and its priority in one number, so that a list's best move is simply its maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderedMove(i32);

impl OrderedMove {
    const INDEX_BITS: u32 = 9;

    /// The index of its cell, or in Ultimate of its square.
    pub fn index(self) -> usize {
        self.0 as usize % (1 << Self::INDEX_BITS)
    }

    pub fn priority(self) -> i32 {
        self.0 >> Self::INDEX_BITS
    }
}

/// One position's moves. They are the top of the stack, because the lists of deeper positions have been discarded.
pub struct MoveList {
    start: usize,
    /// The [`OrderedMove`] that was picked last. Before the first pick, it is a number above them all.
    picked: i32,
}

/// The moves of every position from the root to the current one. Sharing one stack saves an allocation at every node.
#[derive(Default)]
pub struct MoveStack(Vec<OrderedMove>);

impl MoveStack {
    /// Starts a list, which has the moves that are pushed from now on.
    pub fn start_list(&self) -> MoveList {
        MoveList {
            start: self.0.len(),
            picked: i32::MAX / 2,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, index: usize, priority: i32) {
        let packed = priority << OrderedMove::INDEX_BITS | index as i32;
        self.0.push(OrderedMove(packed));
    }

    /// The best move of `list` that has not been picked yet. Most lists are cut off after a move or two, so this is
    /// cheaper than sorting them.
    #[inline(always)]
    pub fn pick(&self, list: &mut MoveList) -> Option<OrderedMove> {
        // A move that has been picked is above `highest`, so its distance wraps round to a huge one. That needs no branch.
        let highest = list.picked - 1;
        let distance = |it: &OrderedMove| (highest - it.0).cast_unsigned();
        let least = self.0[list.start..]
            .iter()
            .map(distance)
            .fold(u32::MAX, u32::min);
        list.picked = highest - i32::try_from(least).ok()?;
        Some(OrderedMove(list.picked))
    }

    /// The moves of `list` that were picked before the last one.
    pub fn picked_earlier(&self, list: &MoveList) -> impl Iterator<Item = usize> {
        let moves = self.0[list.start..].iter();
        moves.filter(|it| it.0 > list.picked).map(|it| it.index())
    }

    pub fn discard(&mut self, list: MoveList) {
        self.0.truncate(list.start);
    }

    /// Takes all moves of `list` off the stack, the highest priority first.
    pub fn take_sorted(&mut self, list: MoveList) -> Vec<usize> {
        self.0[list.start..].sort_unstable_by_key(|&it| Reverse(it));
        self.0.drain(list.start..).map(OrderedMove::index).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn moves_are_picked_by_priority_while_deeper_lists_come_and_go() {
        let mut stack = MoveStack::default();
        let mut list = stack.start_list();
        for (index, priority) in [(7, -900), (399, 40), (0, 40), (12, 800_000)] {
            stack.push(index, priority);
        }
        let picked = iter::from_fn(|| {
            let deeper = stack.start_list();
            stack.push(5, 100);
            stack.discard(deeper);
            stack.pick(&mut list).map(|it| (it.index(), it.priority()))
        });
        assert_eq!(
            Vec::from_iter(picked),
            [(12, 800_000), (399, 40), (0, 40), (7, -900)]
        );
        assert_eq!(Vec::from_iter(stack.picked_earlier(&list)), [399, 0, 12]);
    }
}
