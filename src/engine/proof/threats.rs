//! What one side can do at once.

use super::cells::LiveCells;

pub struct Threats {
    /// Cells that complete a line.
    pub wins: LiveCells,
    /// Cells that leave a line one short, which forces the reply.
    pub forcing: LiveCells,
    /// Cells that leave two different wins.
    pub forks: LiveCells,
    /// Cells on which the opponent would spoil every fork.
    pub stops: LiveCells,
}

impl Threats {
    /// Each of `lines` is the cells that it still needs.
    pub fn of(lines: &[LiveCells]) -> Self {
        let (mut wins, mut forcing) = (LiveCells::NONE, LiveCells::NONE);
        let mut forcing_twice = LiveCells::NONE;
        let is_forcing = |line: &LiveCells| line.without_first().has_at_most_one();
        for line in lines.iter().copied().filter(is_forcing) {
            if line.has_at_most_one() {
                wins = wins | line;
            } else {
                forcing_twice = forcing_twice | (forcing & line);
                forcing = forcing | line;
            }
        }

        let (mut forks, mut stops) = (LiveCells::NONE, LiveCells::ALL);
        for cell in forcing_twice.iter() {
            let fork = LiveCells::only(cell);
            let through = lines
                .iter()
                .copied()
                .filter(|line| line.contains(cell) && is_forcing(line));
            let its_wins = through.fold(LiveCells::NONE, |all, line| all | line) - fork;
            // Two lines may need the very same cells.
            if its_wins.has_at_most_one() {
                continue;
            }
            forks = forks | fork;
            // Taking one of two wins spoils a fork. Of three or more, two are left.
            stops = stops
                & if its_wins.len() == 2 {
                    fork | its_wins
                } else {
                    fork
                };
        }
        Self {
            wins,
            forcing,
            forks,
            stops,
        }
    }
}
