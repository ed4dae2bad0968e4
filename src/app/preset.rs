//! The games that the set-up offers.

use tictactoe::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Classic,
    FiveByFive,
    Gomoku,
    Custom,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Classic, Self::FiveByFive, Self::Gomoku, Self::Custom];

    pub fn rules(self) -> Option<Rules> {
        match self {
            Self::Classic => Some(Rules::CLASSIC),
            Self::FiveByFive => Rules::new(5, 5, 4).ok(),
            Self::Gomoku => Rules::new(15, 15, 5).ok(),
            Self::Custom => None,
        }
    }

    /// The word by which the line-by-line game knows it.
    fn word(self) -> Option<&'static str> {
        match self {
            Self::Classic => Some("classic"),
            Self::FiveByFive => Some("5x5"),
            Self::Gomoku => Some("gomoku"),
            Self::Custom => None,
        }
    }

    pub fn words() -> String {
        let words: Vec<&str> = Self::ALL.into_iter().filter_map(Self::word).collect();
        words.join(", ")
    }

    pub fn named(typed: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|preset| preset.word() == Some(&typed.to_lowercase()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "Classic 3x3",
            Self::FiveByFive => "5x5 with four",
            Self::Gomoku => "Gomoku 15x15 with five",
            Self::Custom => "Custom",
        }
    }
}
