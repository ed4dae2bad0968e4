//! What a move does: its tactical themes, worked out from the position without any search.
//!
//! A *winning cell* is a free cell on which a side would win at once.

mod k_in_a_row;
mod three_by_three;
mod ultimate;

use std::fmt;

use crate::{Cell, Game, Line, rules::GameKind};

/// One thing that a move does, for the side that makes it. As text it is a name such as `ignores-threat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveTheme {
    /// It wins the game, and then has no other theme.
    Wins,
    /// It takes one of the opponent's winning cells.
    Blocks,
    /// It gives its side exactly one new winning cell.
    Threat,
    /// It gives its side two or more.
    Fork,
    /// It does not win, although a legal move did.
    MissesWin,
    /// It leaves the opponent a legal move that wins.
    IgnoresThreat,
    /// It gives its side a new cell on which it would fork.
    PreparesFork,
    /// It leaves the opponent no fork, where there was one.
    StopsFork,
    /// It leaves its side no winning cell, and the opponent a fork.
    AllowsFork,
    /// It takes a cell on which the opponent would prepare a fork.
    TakesKeyCell,
    /// With five in a row, it makes two marks that one more would turn into an open three.
    OpenTwo,
    /// With five in a row, it has no other theme, and touches none of the marks that have been played.
    Isolated,
    /// In Ultimate, it wins a small board.
    WinsBoard,
    /// In Ultimate, it takes a cell with which the opponent would win a small board.
    BlocksBoard,
    /// In Ultimate, it gives its side a new cell with which it would win a small board.
    ThreatensBoard,
    /// In Ultimate, it lets a legal reply win a small board.
    GivesBoard,
    /// In Ultimate, it sends the opponent to a closed board, in a game that goes on.
    GivesFreeMove,
    /// In Ultimate, it gives neither a small board nor a free move, although another move would.
    SendsSafely,
    /// Where most boards win, it closes the last small board while behind, and then has no other theme.
    LosesByCount,
    /// In Vanishing, it lines up with a mark that its side's next move removes, so it only seems to threaten.
    ReliesOnVanishingMark,
    /// In Vanishing, it threatens on the cell of a mark that the reply removes, which nothing can block.
    TargetsVanishingMark,
    /// In Misère, it makes a line and loses, and then has no other theme.
    MakesLine,
    /// In Misère, it leaves the opponent cells that make no line.
    LeavesSafeCells,
    /// In Misère, every reply makes a line.
    LeavesNoSafeCell,
}

impl fmt::Display for MoveTheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wins => "wins",
            Self::Blocks => "blocks",
            Self::Threat => "threat",
            Self::Fork => "fork",
            Self::MissesWin => "misses-win",
            Self::IgnoresThreat => "ignores-threat",
            Self::PreparesFork => "prepares-fork",
            Self::StopsFork => "stops-fork",
            Self::AllowsFork => "allows-fork",
            Self::TakesKeyCell => "takes-key-cell",
            Self::OpenTwo => "open-two",
            Self::Isolated => "isolated",
            Self::WinsBoard => "wins-board",
            Self::BlocksBoard => "blocks-board",
            Self::ThreatensBoard => "threatens-board",
            Self::GivesBoard => "gives-board",
            Self::GivesFreeMove => "gives-free-move",
            Self::SendsSafely => "sends-safely",
            Self::LosesByCount => "loses-by-count",
            Self::ReliesOnVanishingMark => "relies-on-vanishing-mark",
            Self::TargetsVanishingMark => "targets-vanishing-mark",
            Self::MakesLine => "makes-line",
            Self::LeavesSafeCells => "leaves-safe-cells",
            Self::LeavesNoSafeCell => "leaves-no-safe-cell",
        })
    }
}

/// What players of five in a row call a group of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Four marks that one more would make five.
    Four,
    /// Four in a row with both ends free.
    OpenFour,
    /// Two fours that are completed on different cells.
    DoubleFour,
    /// Three marks that one more would make an open four.
    OpenThree,
    /// Open threes on two lines.
    DoubleThree,
    /// A four, and an open three on another line.
    FourThree,
    /// Two marks that one more would make an open three.
    OpenTwo,
}

/// A [`MoveTheme`], and where it is on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactic {
    /// What the move does.
    pub theme: MoveTheme,
    /// With five in a row, the shape that the move makes, blocks or ignores, if it has a name. For
    /// [`MoveTheme::TakesKeyCell`] it is the shape that the opponent would have made.
    pub shape: Option<Shape>,
    /// The cells that it is about, such as the winning cells of a fork, in reading order.
    pub cells: Vec<Cell>,
    /// The marks that it rests on, in reading order.
    pub marks: Vec<Cell>,
    /// The line that the move wins or blocks, except in Ultimate.
    pub line: Option<Line>,
}

impl Tactic {
    fn new(
        theme: MoveTheme,
        cells: impl IntoIterator<Item = Cell>,
        marks: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            theme,
            shape: None,
            cells: sorted(cells),
            marks: sorted(marks),
            line: None,
        }
    }

    /// A threat or a fork, by the number of new `winning` cells. `None` if there are none.
    fn of_attack(winning: Vec<Cell>, marks: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let theme = match winning.len() {
            0 => return None,
            1 => MoveTheme::Threat,
            _ => MoveTheme::Fork,
        };
        Some(Self::new(theme, winning, marks))
    }
}

/// In reading order, and each cell once.
fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl Game {
    /// All that a move on `cell` does for the side to move. It is empty if the move is illegal.
    ///
    /// ```
    /// use tictactoe::{Cell, Game, Mark, MoveTheme, Rules};
    ///
    /// // X X .
    /// // . O .
    /// // . . .
    /// let mut game = Game::new(Rules::CLASSIC, Mark::X);
    /// for (row, col) in [(0, 0), (1, 1), (0, 1)] {
    ///     game.play(Cell::new(row, col))?;
    /// }
    /// let tactics = game.themes(Cell::new(2, 2));
    /// let ignored = tactics.iter().find(|tactic| tactic.theme == MoveTheme::IgnoresThreat);
    /// assert_eq!(ignored.expect("X still wins on the top row").cells, [Cell::new(0, 2)]);
    /// # Ok::<(), tictactoe::MoveError>(())
    /// ```
    pub fn themes(&self, cell: Cell) -> Vec<Tactic> {
        let mut after = self.clone();
        if after.play(cell).is_err() {
            return Vec::new();
        }
        match self.kind() {
            GameKind::KInARow(_) => k_in_a_row::themes(self, cell),
            GameKind::Ultimate(position) => ultimate::themes(position, cell),
            GameKind::Vanishing => three_by_three::in_vanishing(self, &after, cell),
            GameKind::Misere => three_by_three::in_misere(&after),
        }
    }
}
