//! The games that the home screen offers by name.

use tictactoe::{Game, Mark, Rules, Variant};

use crate::notation::as_typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    /// The name in letters that any keyboard has, for `--variant` and the line-by-line game.
    pub word: &'static str,
    /// It fits one line of the home screen in the smallest window.
    pub summary: &'static str,
    /// `None` for the one whose board the player makes.
    pub variant: Option<Variant>,
    pub swap2: bool,
    sample_moves: &'static str,
}

impl Preset {
    pub const CUSTOM: Self = Self {
        name: "Custom",
        word: "custom",
        summary: "Any board: set its size under More",
        variant: None,
        swap2: false,
        sample_moves: "",
    };

    pub fn all() -> [Self; 8] {
        let square = |side, k| Rules::new(side, side, k).ok().map(Variant::Standard);
        [
            Self {
                name: "Classic",
                word: "classic",
                summary: "Three in a row wins, on 3x3",
                variant: square(3, 3),
                sample_moves: "b2 b1 a1 c2 c3",
                ..Self::CUSTOM
            },
            Self {
                name: "Ultimate",
                word: "ultimate",
                summary: "Nine boards: a move picks the next",
                variant: Some(Variant::Ultimate),
                sample_moves: "e6 f8 i5 h4 d2 a6 b7 d1 b1 e1 f2 h6 d9 a8 c5 h5 d6 a7 a3 \
                               c9 g9 c7 g3 b9 d8 a5 a4 a2 c4 g2 c6 i7 g1 c1 i1 h2 f6 g7",
                ..Self::CUSTOM
            },
            Self {
                name: "Vanishing",
                word: "vanishing",
                summary: "Three marks each: your oldest goes",
                variant: Some(Variant::Vanishing),
                sample_moves: "a1 b2 c3 b1 b3 a3",
                ..Self::CUSTOM
            },
            Self {
                name: "Misère",
                word: "misere",
                summary: "Whoever makes three in a row loses",
                variant: Some(Variant::Misere),
                sample_moves: "a1 b2 c1 a3 c3 b3 c2",
                ..Self::CUSTOM
            },
            Self {
                name: "Gomoku",
                word: "gomoku",
                summary: "Five in a row wins, on 15x15",
                variant: square(15, 5),
                sample_moves: "h8 i9 g9 i7 f8 i8 i10 h10 f10 g11 e11 j7 f9 f7 d12",
                ..Self::CUSTOM
            },
            Self {
                name: "Tournament gomoku",
                word: "tournament",
                summary: "Exactly five, and a fair opening",
                variant: Some(Variant::Standard(Rules::GOMOKU.exact())),
                swap2: true,
                sample_moves: "f6 g7 k9 h8 i9 h9 h10 g9 g11 j8 i8 i7 f12 e13 f10",
            },
            Self {
                name: "5x5",
                word: "5x5",
                summary: "Four in a row wins, on 5x5",
                variant: square(5, 4),
                sample_moves: "c3 c2 b4 b3 d2 a5 d4 c4 e1",
                ..Self::CUSTOM
            },
            Self::CUSTOM,
        ]
    }

    /// That most boards win is a setting of Ultimate, with no preset of its own.
    pub fn of(variant: Variant, swap2: bool) -> Self {
        let variant = if variant.is_ultimate() {
            Variant::Ultimate
        } else {
            variant
        };
        let mut presets = Self::all().into_iter();
        let named = presets.find(|preset| (preset.variant, preset.swap2) == (Some(variant), swap2));
        named.unwrap_or(Self::CUSTOM)
    }

    /// A position that shows what the game is like. `variant` is the preset's own, or the custom one.
    pub fn sample(self, variant: Variant, opener: Mark) -> Game {
        let mut game = Game::new(variant, opener);
        for cell in self.sample_moves.split_whitespace().flat_map(str::parse) {
            let played = game.play(cell);
            debug_assert!(played.is_ok(), "{cell} in the sample of {}", self.name);
        }
        game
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

    /// All, and the two words that saved files and JSON use besides: `standard` and `ultimate-most-boards`.
    pub fn known() -> impl Iterator<Item = Self> {
        let standard = Self {
            word: "standard",
            ..Self::CUSTOM
        };
        Self::all()
            .into_iter()
            .chain([Self::most_boards(), standard])
    }

    pub fn named(typed: &str) -> Option<Self> {
        let word = as_typed(typed);
        Self::known().find(|preset| preset.word == word)
    }

    /// The word that [`Self::named`] takes for `variant`.
    pub fn word_of(variant: Variant) -> &'static str {
        match variant {
            Variant::UltimateMostBoards => Self::most_boards().word,
            _ => Self::of(variant, false).word,
        }
    }

    fn most_boards() -> Self {
        Self {
            word: "ultimate-most-boards",
            variant: Some(Variant::UltimateMostBoards),
            ..Self::of(Variant::Ultimate, false)
        }
    }
}
