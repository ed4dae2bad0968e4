//! What a mark on a free cell would threaten, in all four directions together.

use std::sync::LazyLock;

use super::pattern::Pattern;

/// The strongest threat that a mark on a cell would make, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// It makes a pattern that is worth searching, but no threat yet.
    Active,
    /// It makes a three, or two open twos.
    Strong,
    /// It leaves two open threes, and one mark can close only one.
    DoubleThree,
    /// It forces the reply.
    Four,
    /// It forces the reply, and leaves an open three.
    FourThree,
    /// It leaves two winning cells: an open four, or two fours.
    Fork,
    /// It completes a line.
    Win,
}

pub const THREAT_COUNT: usize = Threat::Win as usize + 1;

/// The threat of each four patterns, by [`CellPatterns::index`](super::pattern::CellPatterns::index).
pub type ThreatTable = [Threat; 1 << 16];

impl Threat {
    fn of(mut patterns: [Pattern; 4]) -> Self {
        patterns.sort_unstable();
        let [.., second, best] = patterns;
        match (best, second) {
            (Pattern::Five, _) => Self::Win,
            (Pattern::OpenFour, _) | (_, Pattern::Four) => Self::Fork,
            (Pattern::Four, Pattern::OpenThree | Pattern::WideThree) => Self::FourThree,
            (Pattern::Four, _) => Self::Four,
            (_, Pattern::OpenThree | Pattern::WideThree) => Self::DoubleThree,
            _ if best >= Pattern::Three || second >= Pattern::OpenTwo => Self::Strong,
            _ if best >= Pattern::OpenTwo || second >= Pattern::Two => Self::Active,
            _ => Self::None,
        }
    }

    pub fn table() -> &'static ThreatTable {
        static TABLE: LazyLock<Box<ThreatTable>> = LazyLock::new(|| {
            let mut table = Box::new([Threat::None; _]);
            for (index, threat) in table.iter_mut().enumerate() {
                let digits = [0, 4, 8, 12].map(|shift| Pattern::ALL.get(index >> shift & 0xf));
                if let [Some(&a), Some(&b), Some(&c), Some(&d)] = digits {
                    *threat = Threat::of([a, b, c, d]);
                }
            }
            table
        });
        &TABLE
    }
}
