//! Whether there are cells enough for a pairing. Most searches for one would fail, and this says so sooner.

use super::cells::{LiveCell, LiveCells};

/// Some of `lines`, no two of which share a pair. Each therefore needs two cells of its own.
pub fn rivals(lines: &[LiveCells]) -> Vec<LiveCells> {
    let mut rivals: Vec<LiveCells> = Vec::with_capacity(lines.len());
    for &line in lines {
        let mut sharing = rivals
            .iter_mut()
            .filter(|rival| !(**rival & line).has_at_most_one());
        match (sharing.next(), sharing.next()) {
            (None, _) => rivals.push(line),
            // The shorter of two is the harder to serve.
            (Some(rival), None) if line.len() < rival.len() => *rival = line,
            _ => {}
        }
    }
    rivals
}

/// Whether each of the `rivals` can have two cells, leaving out those that `reply` blocks.
pub fn is_enough(rivals: &[LiveCells], reply: LiveCell) -> bool {
    let open = || rivals.iter().copied().filter(|line| !line.contains(reply));
    let free = open().fold(LiveCells::NONE, |all, line| all | line);
    if 2 * open().count() > free.len() as usize {
        return false;
    }
    let mut shares = Shares {
        free,
        owners: [LiveCells::NONE; LiveCell::MOST],
        asked: LiveCells::NONE,
    };
    open().all(|line| shares.give_a_cell_to(line) && shares.give_a_cell_to(line))
}

/// Cells as they are handed out to lines.
struct Shares {
    free: LiveCells,
    /// For each cell that is not free, the line that has it.
    owners: [LiveCells; LiveCell::MOST],
    /// The cells whose owners have been asked to make way, while one more is being handed out.
    asked: LiveCells,
}

impl Shares {
    fn give_a_cell_to(&mut self, line: LiveCells) -> bool {
        self.asked = LiveCells::NONE;
        self.find_a_cell_for(line)
    }

    /// A free one, or else one whose owner can find another.
    fn find_a_cell_for(&mut self, line: LiveCells) -> bool {
        let to_ask = line - self.asked;
        self.asked = self.asked | line;
        let free = (line & self.free).first();
        let Some(cell) = free.or_else(|| {
            to_ask
                .iter()
                .find(|cell| self.find_a_cell_for(self.owners[cell.index()]))
        }) else {
            return false;
        };
        self.free = self.free - LiveCells::only(cell);
        self.owners[cell.index()] = line;
        true
    }
}
