//! A position as the prover sees it: each side's live lines, as masks of the cells they still need.

/// One bit for each of at most 64 cells.
pub type Cells = u64;

/// The side to move at the root is side 0.
pub type Side = usize;

#[derive(Clone)]
pub struct LiveLines {
    pub lines: [Vec<Cells>; 2],
    /// The hash under each symmetry of the board. The least stands for them all.
    pub hashes: [u64; 8],
}

/// Each cell of `cells` as a mask of its own.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

pub fn index(cell: Cells) -> usize {
    cell.trailing_zeros() as usize
}

/// True for no cell too.
pub fn is_single(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) == 0
}

/// What one side can do at once.
#[derive(Default)]
pub struct Threats {
    /// Cells that complete a line.
    pub wins: Cells,
    /// Cells that leave a line one short, which forces the reply.
    pub forcing: Cells,
    /// Cells that leave two different wins.
    pub forks: Cells,
    /// Cells on which the opponent would spoil every fork.
    pub stops: Cells,
}

impl Threats {
    pub fn of(lines: &[Cells]) -> Self {
        let mut threats = Self {
            stops: !0,
            ..Self::default()
        };
        let mut partners = [0; 64];
        for &line in lines {
            if is_single(line) {
                threats.wins |= line;
            } else if is_single(line & (line - 1)) {
                threats.forcing |= line;
                each(line).for_each(|cell| partners[index(cell)] |= line ^ cell);
            }
        }
        for cell in each(threats.forcing).filter(|&cell| !is_single(partners[index(cell)])) {
            let wins = partners[index(cell)];
            threats.forks |= cell;
            threats.stops &= if wins.count_ones() == 2 {
                cell | wins
            } else {
                cell
            };
        }
        threats
    }
}

impl LiveLines {
    /// `side` takes `cell`. `keys` are that mark's hash keys under each symmetry.
    pub fn after(&self, side: Side, cell: Cells, keys: &[u64; 8]) -> Self {
        let lines = [0, 1].map(|owner| {
            let mut lines = self.lines[owner].clone();
            if owner == side {
                lines.iter_mut().for_each(|line| *line &= !cell);
            } else {
                lines.retain(|line| line & cell == 0);
            }
            lines
        });
        Self {
            lines,
            hashes: std::array::from_fn(|symmetry| self.hashes[symmetry] ^ keys[symmetry]),
        }
    }

    /// Drops the lines of `side` that need more than `moves`.
    pub fn limited(mut self, side: Side, moves: u32) -> Self {
        self.lines[side].retain(|line| line.count_ones() <= moves);
        self
    }

    /// Those of `allowed` that lie on a live line, heaviest first. A line weighs half as much for each
    /// cell it needs (Erdős and Selfridge), and the attacker's lines weigh more than the defender's.
    pub fn ordered(&self, allowed: Cells, attacker: Side) -> Vec<Cells> {
        let mut weights = [0_u32; 64];
        let mut live = 0;
        for (side, lines) in self.lines.iter().enumerate() {
            for &line in lines {
                let weight = (if side == attacker { 3 } else { 1 } << 19) >> line.count_ones();
                each(line & allowed).for_each(|cell| weights[index(cell)] += weight);
                live |= line;
            }
        }
        let mut cells: Vec<Cells> = each(live & allowed).collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(weights[index(cell)]));
        cells
    }
}
