//! Ultimate: nine small boards in a large one.

mod position;

use std::cmp::Ordering;

pub use position::{SideBitboards, Tiebreak, UltimatePosition};

use super::{
    Foul, Playable, SmallBoard, Variant,
    bitboard::{Bitboard, Square},
    playable::{Sealed, check_cell},
    small_board::UltimateSquare,
};
use crate::{Cell, Line, Mark, Outcome, Rules, Win};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ultimate {
    opener: Mark,
    moves: Vec<Cell>,
    /// The position after `moves`.
    position: UltimatePosition,
}

impl Ultimate {
    pub fn new(opener: Mark, tiebreak: Tiebreak) -> Self {
        Self {
            opener,
            moves: Vec::new(),
            position: UltimatePosition::new(tiebreak),
        }
    }

    pub fn position(&self) -> UltimatePosition {
        self.position
    }

    /// The side whose bitboards pass `test`.
    fn holder(&self, test: impl Fn(&SideBitboards) -> bool) -> Option<Mark> {
        let sides = [
            (&self.position.mover, self.turn()),
            (&self.position.opponent, self.turn().other()),
        ];
        sides
            .into_iter()
            .find(|(side, _)| test(side))
            .map(|(_, mark)| mark)
    }

    /// The side that wins by count, with its small boards and then the loser's.
    fn winner_by_count(&self) -> Option<(Mark, Bitboard, Bitboard)> {
        let (mover, opponent) = (self.position.mover.won, self.position.opponent.won);
        match self.position.final_count()? {
            Ordering::Greater => Some((self.turn(), mover, opponent)),
            Ordering::Less => Some((self.turn().other(), opponent, mover)),
            Ordering::Equal => None,
        }
    }

    fn win_by_count(&self) -> Option<Win<Mark>> {
        let (winner, boards, _) = self.winner_by_count()?;
        Win::by_count(winner, boards.places().map(Square::cell))
    }

    fn small_board(&self, board: Square) -> SmallBoard {
        SmallBoard {
            place: board.cell(),
            winner: self.holder(|side| side.won.contains(board)),
            is_closed: self.position.closed.contains(board),
            is_playable: self.position.allowed.contains(board) && !self.position.is_over(),
        }
    }
}

impl Sealed for Ultimate {}

impl Playable for Ultimate {
    fn variant(&self) -> Variant {
        match self.position.tiebreak {
            Tiebreak::None => Variant::Ultimate,
            Tiebreak::MostBoards => Variant::UltimateMostBoards,
        }
    }

    fn opener(&self) -> Mark {
        self.opener
    }

    fn moves(&self) -> &[Cell] {
        &self.moves
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let UltimateSquare { board, place } = self
            .grid()
            .contains(cell)
            .then(|| UltimateSquare::of(cell))?;
        self.holder(|side| side.marks(board).contains(place))
    }

    fn outcome(&self) -> Outcome<Mark> {
        if !self.position.is_over() {
            return Outcome::Open;
        }
        Win::new(self.turn().other(), self.position.opponent.won.lines())
            .or_else(|| self.win_by_count())
            .map_or(Outcome::Draw, Outcome::Win)
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        check_cell(self, cell)?;
        let (square, allowed) = (UltimateSquare::of(cell), self.position.allowed);
        if !allowed.contains(square.board) {
            return Err(
                match allowed.places().next().filter(|_| allowed.len() == 1) {
                    Some(only) => Foul::WrongBoard(self.small_board(only)),
                    None => Foul::ClosedBoard(self.small_board(square.board)),
                },
            );
        }
        self.position.play(square);
        self.moves.push(cell);
        Ok(())
    }

    fn undo(&mut self) -> Option<Cell> {
        let last = self.moves.pop()?;
        self.position = UltimatePosition::new(self.position.tiebreak);
        self.moves
            .iter()
            .for_each(|&cell| self.position.play(UltimateSquare::of(cell)));
        Some(last)
    }

    fn swap_marks(&mut self) {
        self.opener = self.opener.other();
    }

    fn can_be_won(&self) -> bool {
        self.position.can_be_won()
    }

    fn legal_moves(&self) -> Vec<Cell> {
        let squares = self
            .position
            .legal_squares()
            .filter(|_| !self.position.is_over());
        let mut cells: Vec<Cell> = squares.map(UltimateSquare::cell).collect();
        cells.sort_unstable();
        cells
    }

    fn describe_line(&self, line: Line) -> String {
        if let Some((winner, more, fewer)) = self.winner_by_count() {
            let boards = if more.len() == 1 { "board" } else { "boards" };
            return format!("{winner} wins {} {boards} to {}", more.len(), fewer.len());
        }
        format!(
            "{} wins on {} of boards",
            self.turn().other(),
            Rules::CLASSIC.line_name(line)
        )
    }

    fn small_boards(&self) -> Vec<SmallBoard> {
        Bitboard::ALL
            .places()
            .map(|board| self.small_board(board))
            .collect()
    }
}
