//! The themes of a move in Ultimate.

use super::{MoveTheme, Tactic};
use crate::{
    Cell,
    rules::{
        bitboard::{Bitboard, Square},
        ultimate::{UltimatePosition, UltimateSquare},
    },
};

/// `cell` must be a legal move.
pub fn themes(before: UltimatePosition, cell: Cell) -> Vec<Tactic> {
    let square = UltimateSquare::of(cell);
    let after = before.after(square);
    let (own, theirs) = (before, before.passed());
    if after.is_lost() {
        return Vec::from_iter(own.tactic(MoveTheme::Wins, vec![square]));
    }
    if after.is_won() {
        return vec![Tactic::new(MoveTheme::LosesByCount, [cell], [])];
    }
    // The move has passed the turn.
    let (own_after, theirs_after) = (after.passed(), after);
    let this_move =
        |squares: Vec<UltimateSquare>| Vec::from_iter(squares.contains(&square).then_some(square));
    let added = |mut now: Vec<UltimateSquare>, then: Vec<UltimateSquare>| {
        now.retain(|square| !then.contains(square));
        now
    };

    let all = Bitboard::ALL;
    let threats = added(own_after.winning(all), own.winning(all));
    let attack = own_after.tactic(MoveTheme::Threat, threats);
    let board_threats = added(own_after.winning_a_board(all), own.winning_a_board(all));
    let is_free_move = !after.is_over() && after.closed.contains(square.place);
    let is_safe = !after.is_over() && !gives_something(before, square);
    let sends_safely = is_safe
        && before
            .legal_squares()
            .any(|other| gives_something(before, other));

    let tactics = [
        theirs.tactic(MoveTheme::Blocks, this_move(theirs.winning(all))),
        attack.and_then(|attack| Tactic::of_attack(attack.cells, attack.marks)),
        own.tactic(MoveTheme::MissesWin, own.winning(before.allowed)),
        theirs_after.tactic(
            MoveTheme::IgnoresThreat,
            theirs_after.winning(after.allowed),
        ),
        own.tactic(MoveTheme::WinsBoard, this_move(own.winning_a_board(all))),
        theirs.tactic(
            MoveTheme::BlocksBoard,
            this_move(theirs.winning_a_board(all)),
        ),
        own_after.tactic(MoveTheme::ThreatensBoard, board_threats),
        theirs_after.tactic(
            MoveTheme::GivesBoard,
            theirs_after.winning_a_board(after.allowed),
        ),
        is_free_move.then(|| Tactic::new(MoveTheme::GivesFreeMove, [], [cell])),
        sends_safely.then(|| Tactic::new(MoveTheme::SendsSafely, [], [])),
    ];
    tactics.into_iter().flatten().collect()
}

/// Whether a move on `square` gives the opponent a small board or a free move.
fn gives_something(before: UltimatePosition, square: UltimateSquare) -> bool {
    let after = before.after(square);
    !after.is_over()
        && (after.closed.contains(square.place)
            || after.can_win_small_board(&after.mover, square.place))
}

/// Each of these is about the side to move.
impl UltimatePosition {
    /// The free squares of those of `boards` that are open.
    fn squares(&self, boards: Bitboard) -> Vec<UltimateSquare> {
        let allowed = boards & !self.closed;
        Self { allowed, ..*self }.legal_squares().collect()
    }

    /// The squares in `boards` with which it would win a small board.
    fn winning_a_board(&self, boards: Bitboard) -> Vec<UltimateSquare> {
        let mut squares = self.squares(boards);
        squares.retain(|&square| self.wins_small_board(square));
        squares
    }

    /// The squares in `boards` with which it would win the game.
    fn winning(&self, boards: Bitboard) -> Vec<UltimateSquare> {
        let mut squares = self.squares(boards);
        squares.retain(|&square| self.wins_game(square));
        squares
    }

    /// About the lines that `squares` complete in their small boards. `None` if there are no squares.
    fn tactic(&self, theme: MoveTheme, squares: Vec<UltimateSquare>) -> Option<Tactic> {
        let marks_in_line_with = |&UltimateSquare { board, place }: &UltimateSquare| {
            let lines = (self.mover.marks(board) | Bitboard::only(place)).lines();
            let places = lines
                .into_iter()
                .flat_map(|line| line.cells().map(Square::of));
            let others = places.filter(move |&other| other != place);
            others.map(move |place| UltimateSquare { board, place }.cell())
        };
        let cells = squares.iter().map(|square| square.cell());
        let marks = squares.iter().flat_map(marks_in_line_with);
        (!squares.is_empty()).then(|| Tactic::new(theme, cells, marks))
    }
}
