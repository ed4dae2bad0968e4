//! How well each level sees.

/// How many moves of both sides a player looks ahead, and how far its scores stray.
#[derive(Clone, Copy)]
pub struct Sight {
    pub depth: i32,
    pub blur: i32,
}

impl Sight {
    pub const MEDIUM: Self = Self {
        depth: 1,
        blur: 1500,
    };
    pub const HARD: Self = Self {
        depth: 3,
        blur: 300,
    };
    /// Just enough blur to vary its openings.
    pub const EXPERT: Self = Self {
        depth: i32::MAX,
        blur: 10,
    };
    pub const EXACT: Self = Self {
        depth: i32::MAX,
        blur: 0,
    };
}
