//! What a line of the search achieves for the side that begins it.

use std::cmp::Reverse;

use tictactoe::{Cell, Game, Mark, MoveTheme, Outcome, Shape, SmallBoard, Tactic};

use super::{
    after_line,
    reasons::{is_double_threat, merit, merits},
};
use crate::notation::board_of;

/// Beyond this many moves, a line that proves nothing is little more than a guess.
const TRUSTED_MOVES: usize = 7;

/// Three places of a 3x3 board that are in line.
pub type Triple = [Cell; 3];

/// The moves that the search expects from one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    pub moves: Vec<Cell>,
    /// Whether it is proved to win for the side that begins it.
    pub is_win: bool,
}

impl Variation {
    /// As much of it as is worth showing.
    pub fn trusted_moves(&self) -> &[Cell] {
        let count = if self.is_win {
            usize::MAX
        } else {
            TRUSTED_MOVES
        };
        &self.moves[..self.moves.len().min(count)]
    }
}

impl From<&tictactoe::Analysis> for Variation {
    fn from(analysis: &tictactoe::Analysis) -> Self {
        Self {
            moves: analysis.line.clone(),
            is_win: analysis.value.is_win(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// The move that decides a proved win, by making two threats at once.
    Fork(Cell, Tactic),
    /// In Ultimate, the small boards that the line wins. If some serve a line of boards, it holds only those,
    /// and that line.
    WinsBoards(Vec<Cell>, Option<Triple>),
}

impl Plan {
    /// `None` if the line achieves nothing that has a name.
    pub fn of(game: &Game, line: &Variation) -> Option<Self> {
        if game.variant().is_ultimate() {
            boards_won(game, line.trusted_moves())
        } else if line.is_win {
            deciding_fork(game, &line.moves)
        } else {
            None
        }
    }
}

fn deciding_fork(game: &Game, moves: &[Cell]) -> Option<Plan> {
    let own_moves = (0..moves.len()).step_by(2).rev();
    let mut own_merits = own_moves.flat_map(|ply| {
        let merits = merits(&after_line(game, &moves[..ply]), moves[ply]);
        merits.into_iter().map(move |merit| (moves[ply], merit))
    });
    let is_fork = |tactic: &Tactic| {
        matches!(
            tactic.theme,
            MoveTheme::Fork | MoveTheme::TargetsVanishingMark
        )
    };
    let is_double =
        |tactic: &Tactic| tactic.theme == MoveTheme::PreparesFork && is_double_threat(tactic);
    let mut last = own_merits.find(|(_, tactic)| is_fork(tactic) || is_double(tactic))?;
    // An open three can be blocked, unless it came with another threat. That move was the point.
    if last.1.shape == Some(Shape::OpenFour) {
        last = own_merits
            .find(|(_, tactic)| is_double(tactic))
            .unwrap_or(last);
    }
    Some(Plan::Fork(last.0, last.1))
}

fn boards_won(game: &Game, moves: &[Cell]) -> Option<Plan> {
    let (side, end) = (game.turn(), after_line(game, moves));
    let is_won = |game: &Game, place| small_board(game, place).winner == Some(side);
    let mut won = Vec::new();
    // From the end, since the last move in a board is the one that wins it.
    for place in moves.iter().rev().map(|&cell| board_of(cell)) {
        if is_won(&end, place) && !won.contains(&place) {
            won.insert(0, place);
        }
    }
    let served = match end.outcome() {
        Outcome::Win(win) if win.is_by_count() => None,
        _ => nearest_line_of_boards(&end, side, &won),
    };
    if let Some(line) = served {
        won.retain(|board| line.contains(board));
    }
    (!won.is_empty()).then_some(Plan::WinsBoards(won, served))
}

/// In Ultimate, what a move is for if its line wins no board: its own board, as part of a line of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub board: Cell,
    pub line: Triple,
    /// Whose line it is. The opponent's, if the mover has none through this board.
    pub owner: Mark,
}

impl Aim {
    /// `None` in other games, and in a board that neither side can use for a line.
    pub fn of(game: &Game, cell: Cell) -> Option<Self> {
        if !game.variant().is_ultimate() {
            return None;
        }
        let (board, mover) = (board_of(cell), game.turn());
        let aim = |owner| {
            let line = nearest_line_of_boards(game, owner, &[board])?;
            Some(Self { board, line, owner })
        };
        let is_block = merit(game, cell).is_some_and(|it| it.theme == MoveTheme::BlocksBoard);
        let [first, second] = if is_block {
            [mover.other(), mover]
        } else {
            [mover, mover.other()]
        };
        aim(first).or_else(|| aim(second))
    }
}

/// Of the lines of boards that `side` can still win and that have one of `boards`, the nearest to complete.
fn nearest_line_of_boards(game: &Game, side: Mark, boards: &[Cell]) -> Option<Triple> {
    let marks_needed = |line: Triple| -> Option<usize> {
        line.into_iter()
            .map(|place| marks_to_win(game, side, place))
            .sum()
    };
    let shared = |line: &Triple| line.iter().filter(|place| boards.contains(place)).count();
    let live = triples().filter_map(|line| Some((marks_needed(line)?, line)));
    let serving = live.filter(|(_, line)| shared(line) > 0);
    let (_, line) = serving.min_by_key(|(needed, line)| (*needed, Reverse(shared(line))))?;
    Some(line)
}

/// How many more marks `side` needs in the small board at `place`. `None` if it cannot win that board.
fn marks_to_win(game: &Game, side: Mark, place: Cell) -> Option<usize> {
    let board = small_board(game, place);
    if board.is_closed {
        return (board.winner == Some(side)).then_some(0);
    }
    let marks = triples().map(|line| line.map(|within| game.mark_at(board.cell(within))));
    let live = marks.filter(|marks| !marks.contains(&Some(side.other())));
    live.map(|marks| marks.iter().filter(|mark| mark.is_none()).count())
        .min()
}

/// The eight lines, those through the centre first, since the first wins a tie.
fn triples() -> impl Iterator<Item = Triple> {
    const LINES: [[usize; 3]; 8] = [
        [0, 4, 8],
        [2, 4, 6],
        [3, 4, 5],
        [1, 4, 7],
        [0, 1, 2],
        [6, 7, 8],
        [0, 3, 6],
        [2, 5, 8],
    ];
    LINES
        .into_iter()
        .map(|line| line.map(|index| Cell::new(index / 3, index % 3)))
}

fn small_board(game: &Game, place: Cell) -> SmallBoard {
    game.small_boards()[3 * place.row + place.col]
}
