//! The adaptive opponent's scale, and how a player moves along it. [`play`] chooses the moves.

mod play;

use std::ops::RangeInclusive;

const LOWEST_LEVEL: u8 = 1;
const HIGHEST_LEVEL: u8 = 20;
/// Below the middle, because a first round that is too easy puts fewer people off than one that is too hard.
const STARTING_LEVEL: u8 = 7;
/// How far the level moves after each of the first rounds, while little is known about the player.
const EARLY_STEPS: [u8; 6] = [4, 3, 3, 2, 2, 2];
const LATER_STEP: u8 = 1;

/// The strength of an opponent that adapts to one player: a level from 1 to 20, which follows their
/// results. [`Skill::choose_move`] plays at it.
///
/// ```
/// use tictactoe::Skill;
///
/// let skill = Skill::default();
/// assert_eq!(skill.level(), 7);
/// let skill = skill.after_win().after_loss();
/// assert_eq!((skill.level(), skill.rounds()), (8, 2));
/// // Those two numbers are all that there is to save.
/// assert_eq!(Skill::new(8, 2), Some(skill));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "crate::forms::SkillForm", try_from = "crate::forms::SkillForm")
)]
pub struct Skill {
    level: u8,
    rounds: u32,
}

impl Skill {
    /// From the weakest to the strongest.
    pub const LEVELS: RangeInclusive<u8> = LOWEST_LEVEL..=HIGHEST_LEVEL;

    /// The skill at `level` after adapting to `rounds` rounds, or `None` if `level` is not in
    /// [`LEVELS`](Self::LEVELS).
    pub fn new(level: u8, rounds: u32) -> Option<Self> {
        Self::LEVELS
            .contains(&level)
            .then_some(Self { level, rounds })
    }

    /// Its place in [`LEVELS`](Self::LEVELS).
    pub const fn level(self) -> u8 {
        self.level
    }

    /// How many rounds it has adapted to, draws included.
    pub const fn rounds(self) -> u32 {
        self.rounds
    }

    /// The skill for the next round, once the player has won. It rises after a win and falls after a loss, so it
    /// settles where both are equally likely.
    #[must_use]
    pub fn after_win(self) -> Self {
        self.moved_to(self.level + self.step())
    }

    /// The skill for the next round, once the player has lost.
    #[must_use]
    pub fn after_loss(self) -> Self {
        self.moved_to(self.level.saturating_sub(self.step()))
    }

    /// A draw keeps the level, but counts as a round.
    #[must_use]
    pub fn after_draw(self) -> Self {
        self.moved_to(self.level)
    }

    fn step(self) -> u8 {
        let early_step = EARLY_STEPS.get(self.rounds as usize);
        early_step.copied().unwrap_or(LATER_STEP)
    }

    fn moved_to(self, level: u8) -> Self {
        Self {
            level: level.clamp(LOWEST_LEVEL, HIGHEST_LEVEL),
            rounds: self.rounds.saturating_add(1),
        }
    }
}

/// The skill for a new player.
impl Default for Skill {
    fn default() -> Self {
        Self {
            level: STARTING_LEVEL,
            rounds: 0,
        }
    }
}
