//! The games that the set-up offers by name.

use tictactoe::{Rules, Variant};

use crate::notation::as_typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    /// The name in letters that any keyboard has, for `--variant` and the line-by-line game.
    pub word: &'static str,
    /// It fits one line of the set-up in the smallest window.
    pub summary: &'static str,
    /// `None` for the one whose board the player makes.
    pub variant: Option<Variant>,
}

impl Preset {
    pub const CUSTOM: Self = Self {
        name: "Custom",
        word: "custom",
        summary: "Any board, any line",
        variant: None,
    };

    pub fn all() -> [Self; 7] {
        let square = |side, k| Rules::new(side, side, k).ok().map(Variant::Standard);
        let preset = |name, word, summary, variant| Self {
            name,
            word,
            summary,
            variant,
        };
        [
            preset("Classic", "classic", "3x3, three in a row", square(3, 3)),
            preset(
                "Ultimate",
                "ultimate",
                "Nine boards in one",
                Some(Variant::Ultimate),
            ),
            preset(
                "Vanishing",
                "vanishing",
                "Your oldest mark goes",
                Some(Variant::Vanishing),
            ),
            preset(
                "Misère",
                "misere",
                "Three in a row loses",
                Some(Variant::Misere),
            ),
            preset("Gomoku", "gomoku", "15x15, five in a row", square(15, 5)),
            preset("5x5", "5x5", "Four in a row wins", square(5, 4)),
            Self::CUSTOM,
        ]
    }

    /// What the line-by-line game offers.
    pub fn words() -> String {
        let ready = Self::all()
            .into_iter()
            .filter(|preset| preset.variant.is_some());
        ready
            .map(|preset| preset.word)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn named(typed: &str) -> Option<Self> {
        let word = as_typed(typed);
        Self::all().into_iter().find(|preset| preset.word == word)
    }
}
