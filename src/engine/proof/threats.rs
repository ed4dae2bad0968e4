//! What one side can do at once.

use super::cells::{LiveCell, LiveCells};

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
        // For each cell, the wins that a mark on it would leave.
        let mut wins_after = [LiveCells::NONE; LiveCell::MOST];
        for &line in lines {
            if line.has_at_most_one() {
                wins = wins | line;
            } else if line.without_first().has_at_most_one() {
                forcing = forcing | line;
                for cell in line.iter() {
                    wins_after[cell.index()] =
                        wins_after[cell.index()] | (line - LiveCells::only(cell));
                }
            }
        }

        let (mut forks, mut stops) = (LiveCells::NONE, LiveCells::ALL);
        for cell in forcing
            .iter()
            .filter(|cell| !wins_after[cell.index()].has_at_most_one())
        {
            let (fork, its_wins) = (LiveCells::only(cell), wins_after[cell.index()]);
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
