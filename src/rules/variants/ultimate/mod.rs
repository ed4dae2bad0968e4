//! Ultimate: nine small boards in a large one.

mod position;

pub use position::{SideBitboards, UltimatePosition};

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
    pub fn new(opener: Mark) -> Self {
        Self {
            opener,
            moves: Vec::new(),
            position: UltimatePosition::default(),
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
        Variant::Ultimate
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
        self.position = UltimatePosition::default();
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
