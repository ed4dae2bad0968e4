//! What a good move does, in words that a child knows.

use tictactoe::{AnyGame, Cell, Reason, Study, Worth};

use crate::{app::Digits, matches::Settings, text::sentences};

/// A study, with the names and the notation to speak of it in.
#[derive(Clone, Copy)]
pub struct Advice<'a> {
    pub study: &'a Study,
    /// The position that was studied.
    pub game: &'a AnyGame,
    pub settings: &'a Settings,
    pub digits: Digits,
}

impl Advice<'_> {
    pub fn hint(self) -> String {
        let hint = format!("Hint: {} {}", self.cell(), self.deed());
        sentences([Some(hint), self.outlook()]).unwrap_or_default()
    }

    /// The move's name.
    pub fn cell(self) -> String {
        self.digits
            .label(self.game.grid(), self.study.analysis.best)
    }

    /// A phrase that follows that.
    pub fn deed(self) -> String {
        let (analysis, opponent) = (self.study.analysis, self.opponent());
        match analysis.reason {
            Reason::MakesFork => {
                format!("makes two lines at once, and {opponent} can only block one")
            }
            Reason::StopsFork => format!("stops {opponent} from making two lines at once"),
            Reason::ForcesWin => format!("{}, whatever {opponent} does", analysis.worth),
            Reason::HoldsDraw => "keeps the draw".to_owned(),
            Reason::Resists => "holds out longest".to_owned(),
            Reason::LooksStrongest => "looks best".to_owned(),
            Reason::TakesBoard => "wins a small board, and looks best".to_owned(),
            plain => plain.describe(self.game.grid()),
        }
    }

    /// What the move leads to, unless its deed has said so.
    fn outlook(self) -> Option<String> {
        let analysis = self.study.analysis;
        match (analysis.reason, analysis.worth) {
            (Reason::ForcesWin | Reason::HoldsDraw, _) | (_, Worth::WinsIn(1)) => None,
            (_, Worth::WinsIn(moves)) => Some(format!("It wins in {moves}")),
            (_, Worth::Draws) => Some("It keeps the draw".to_owned()),
            (_, Worth::LosesIn(0)) => Some("Every move makes a line".to_owned()),
            (_, Worth::LosesIn(moves)) => {
                Some(format!("{} can still win in {moves}", self.opponent()))
            }
            (_, worth) => Some(format!("That is a guess, and so is your chance: {worth}")),
        }
    }

    fn opponent(self) -> String {
        self.settings.name_of(self.game.turn().other()).to_string()
    }
}

/// As in "X 5, O 9", for `line` played from `game`.
pub fn line_in_words(game: &AnyGame, line: &[Cell], digits: Digits) -> String {
    let entry = |(place, &cell): (usize, &Cell)| {
        let mark = game.mover_of(game.moves().len() + place);
        format!("{mark} {}", digits.label(game.grid(), cell))
    };
    line.iter()
        .enumerate()
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
}

/// `game` after as much of `line` as can be played.
pub fn continued(game: &AnyGame, line: &[Cell]) -> AnyGame {
    let mut game = game.clone();
    let _ = line.iter().try_for_each(|&cell| game.play(cell));
    game
}
