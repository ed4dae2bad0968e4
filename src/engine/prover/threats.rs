//! The threats that one side can make with its next move.

use super::cells::LiveCellSet;

pub struct Threats {
    /// Cells that complete a line.
    pub wins: LiveCellSet,
    /// Cells that leave a line one short, which forces the reply.
    pub forcing: LiveCellSet,
    /// Cells that leave two different winning cells.
    pub forks: LiveCellSet,
    /// Cells on which the opponent would stop every fork.
    pub fork_defences: LiveCellSet,
}

impl Threats {
    /// Each of `lines` is the cells that it still needs.
    pub fn of(lines: &[LiveCellSet]) -> Self {
        let (mut wins, mut forcing) = (LiveCellSet::NONE, LiveCellSet::NONE);
        let mut forcing_twice = LiveCellSet::NONE;
        let is_forcing = |line: &LiveCellSet| line.without_first().has_at_most_one();
        for line in lines.iter().copied().filter(is_forcing) {
            if line.has_at_most_one() {
                wins = wins | line;
            } else {
                forcing_twice = forcing_twice | (forcing & line);
                forcing = forcing | line;
            }
        }

        let (mut forks, mut fork_defences) = (LiveCellSet::NONE, LiveCellSet::ALL);
        for cell in forcing_twice.iter() {
            let fork = LiveCellSet::only(cell);
            let through = lines
                .iter()
                .copied()
                .filter(|line| line.contains(cell) && is_forcing(line));
            let winning_cells = through.fold(LiveCellSet::NONE, |all, line| all | line) - fork;
            // Two lines may need the very same cells.
            if winning_cells.has_at_most_one() {
                continue;
            }
            forks = forks | fork;
            // Taking one of two winning cells stops a fork. Of three or more, two would be left.
            let defences = if winning_cells.len() == 2 {
                fork | winning_cells
            } else {
                fork
            };
            fork_defences = fork_defences & defences;
        }
        Self {
            wins,
            forcing,
            forks,
            fork_defences,
        }
    }
}
