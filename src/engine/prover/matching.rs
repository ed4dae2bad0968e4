//! A matching bound on pairing strategies. Lines that cannot share a pair each need two cells of their own,
//! and bipartite matching tells whether there are enough. Most searches for a pairing would fail, and this
//! test rules them out much sooner.

use super::cells::{LiveCell, LiveCellSet};

/// A greedy choice of `lines`, no two of which have two cells in common.
pub fn independent_lines(lines: &[LiveCellSet]) -> Vec<LiveCellSet> {
    let mut chosen: Vec<LiveCellSet> = Vec::with_capacity(lines.len());
    for &line in lines {
        let mut sharing = chosen
            .iter_mut()
            .filter(|other| !(**other & line).has_at_most_one());
        match (sharing.next(), sharing.next()) {
            (None, _) => chosen.push(line),
            // A shorter line has fewer cells to choose from, so it gives a tighter bound.
            (Some(other), None) if line.len() < other.len() => *other = line,
            _ => {}
        }
    }
    chosen
}

/// Whether each of the independent `lines` that `reply` does not block can have two cells of its own.
pub fn has_enough_cells(lines: &[LiveCellSet], reply: LiveCell) -> bool {
    let open = || lines.iter().copied().filter(|line| !line.contains(reply));
    let free = open().fold(LiveCellSet::NONE, |all, line| all | line);
    if 2 * open().count() > free.len() as usize {
        return false;
    }
    let mut matching = CellLineMatching {
        free,
        owners: [LiveCellSet::NONE; LiveCell::MAX_COUNT],
        visited: LiveCellSet::NONE,
    };
    open().all(|line| matching.assign_a_cell(line) && matching.assign_a_cell(line))
}

/// An assignment of cells to lines.
struct CellLineMatching {
    free: LiveCellSet,
    /// For each cell that is not free, the line that has it.
    owners: [LiveCellSet; LiveCell::MAX_COUNT],
    /// The cells that the current search for an augmenting path has visited.
    visited: LiveCellSet,
}

impl CellLineMatching {
    fn assign_a_cell(&mut self, line: LiveCellSet) -> bool {
        self.visited = LiveCellSet::NONE;
        self.augment(line)
    }

    /// Finds an augmenting path: gives `line` a free cell, or else a cell whose owner can get another.
    fn augment(&mut self, line: LiveCellSet) -> bool {
        let unvisited = line - self.visited;
        self.visited = self.visited | line;
        let free = (line & self.free).first();
        let owner_can_move = |cell: &LiveCell| self.augment(self.owners[cell.index()]);
        let Some(cell) = free.or_else(|| unvisited.iter().find(owner_can_move)) else {
            return false;
        };
        self.free = self.free - LiveCellSet::only(cell);
        self.owners[cell.index()] = line;
        true
    }
}
