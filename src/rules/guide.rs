//! The name, rules and picture that players see for each game.
//!
//! To fit the smallest window, a label has at most nine characters, and a line of a picture 32.

use std::borrow::Cow::{self, Borrowed};

use super::Variant;
use crate::Rules;

/// The texts that describe a game to players. They may change between versions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// What it is called, as a title.
    pub name: Cow<'static, str>,
    /// A short name for a column of a table, such as "15x15".
    pub label: Cow<'static, str>,
    /// Its idea in a few words.
    pub summary: Cow<'static, str>,
    /// Its rules.
    pub rules: Cow<'static, str>,
    /// A few lines of text that illustrate its special rule. Empty for k in a row.
    pub picture: &'static [&'static str],
}

impl Variant {
    /// Its name and rules, as players see them.
    pub fn guide(self) -> Guide {
        match self {
            Self::Standard(rules) => standard(rules),
            Self::Ultimate => ULTIMATE,
            Self::Vanishing => VANISHING,
            Self::Misere => MISERE,
            Self::UltimateMostBoards => ULTIMATE_MOST_BOARDS,
        }
    }
}

const ULTIMATE: Guide = Guide {
    name: Borrowed("Ultimate"),
    label: Borrowed("Ultimate"),
    summary: Borrowed("nine boards in one"),
    rules: Borrowed(
        "Win three small boards in a line. The cell that you play names the board in which your opponent must play. A board that is won or full is closed, and whoever is sent there may play in any open one.",
    ),
    picture: ULTIMATE_PICTURE,
};

const ULTIMATE_MOST_BOARDS: Guide = Guide {
    name: Borrowed("Ultimate, most boards"),
    label: Borrowed("Ult. most"),
    summary: Borrowed("a line, or more boards"),
    rules: Borrowed(
        "Win three small boards in a line. The cell that you play names the board in which your opponent must play. A board that is won or full is closed, and whoever is sent there may play in any open one. If all nine close without a line, whoever has won more of them wins.",
    ),
    picture: ULTIMATE_PICTURE,
};

const ULTIMATE_PICTURE: &[&str] = &[
    ". . X | . . . | * * *",
    ". . . | . . . | * * *",
    ". . . | . . . | * * *",
    "X, at top right in its board,",
    "sends O to the top right board.",
];

const VANISHING: Guide = Guide {
    name: Borrowed("Vanishing"),
    label: Borrowed("Vanishing"),
    summary: Borrowed("3x3, three marks each"),
    rules: Borrowed(
        "Three in a row win, but you keep only three marks: a fourth takes your oldest away, before lines count, and cannot go on its cell. The third time that a position stands, the round is a draw.",
    ),
    picture: &[
        "x O .    . O .   x, the oldest,",
        "O X . -> O X X   goes when X",
        "X . O    X . O   plays again.",
    ],
};

const MISERE: Guide = Guide {
    name: Borrowed("Misère"),
    label: Borrowed("Misère"),
    summary: Borrowed("3x3, and a line loses"),
    rules: Borrowed(
        "Whoever makes three in a row loses the round. You must move, even if every free cell makes a line. A full board without a line is a draw.",
    ),
    picture: &[
        "X X *   X loses by playing",
        "O . .   on *, so O leaves",
        ". . O   that cell alone.",
    ],
};

fn standard(rules: Rules) -> Guide {
    let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
    let words = ["Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    let k_in_words = words
        .get(k - 3)
        .map_or_else(|| k.to_string(), |&word| word.to_owned());
    let name = if rules == Rules::CLASSIC {
        "Tic-Tac-Toe".to_owned()
    } else if k == 5 && rows.min(cols) >= 15 {
        "Gomoku".to_owned()
    } else {
        format!("{k_in_words} in a Row")
    };
    let k_in_words = k_in_words.to_lowercase();
    let (suffix, length, lines) = if rules.is_exact() {
        let lines = format!(
            "Exactly {k} in a row, a column or a diagonal win the round. A longer line does not, and play goes on."
        );
        (format!(" ={k}"), format!("exactly {k_in_words}"), lines)
    } else {
        let is_usual = k == Rules::default_k(rows, cols);
        let suffix = if is_usual {
            String::new()
        } else {
            format!(" k{k}")
        };
        let lines = format!("{k} or more in a row, a column or a diagonal win the round.");
        (suffix, format!("{k_in_words} in a row"), lines)
    };
    Guide {
        name: name.into(),
        label: format!("{rows}x{cols}{suffix}").into(),
        summary: format!("{rows}x{cols}, {length}").into(),
        rules: format!(
            "Take turns to place your mark. {lines} \
             A full board without a line is a draw. The players take turns to open."
        )
        .into(),
        picture: &[],
    }
}
