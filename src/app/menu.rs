//! The menu's items.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    Resume,
    Restart,
    Swap,
    NewMatch,
    ResetScore,
    Options,
    Help,
    Quit,
}

impl MenuItem {
    pub const ALL: [Self; 8] = [
        Self::Resume,
        Self::Restart,
        Self::Swap,
        Self::NewMatch,
        Self::ResetScore,
        Self::Options,
        Self::Help,
        Self::Quit,
    ];
}

/// The answers to "Reset the score?", the harmless one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResetChoice {
    Keep,
    Reset,
}

impl ResetChoice {
    pub const ALL: [Self; 2] = [Self::Keep, Self::Reset];
}
