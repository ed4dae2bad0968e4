//! Ultimate: nine small boards in a large one.

mod boards;

pub use boards::{Boards, Holdings};

use super::{
    Foul, Playable, SmallBoard, Variant,
    nine::{Nine, Place},
    playable::{Sealed, check_cell},
    spot::Spot,
};
use crate::{Cell, Line, Mark, Outcome, Rules, Win};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ultimate {
    opener: Mark,
    moves: Vec<Cell>,
    /// What `moves` have led to.
    boards: Boards,
}

impl Ultimate {
    pub fn new(opener: Mark) -> Self {
        Self {
            opener,
            moves: Vec::new(),
            boards: Boards::default(),
        }
    }

    pub fn boards(&self) -> Boards {
        self.boards
    }

    /// The side whose holdings pass `test`.
    fn holder(&self, test: impl Fn(&Holdings) -> bool) -> Option<Mark> {
        let sides = [
            (&self.boards.mover, self.turn()),
            (&self.boards.waiter, self.turn().other()),
        ];
        sides
            .into_iter()
            .find(|(holdings, _)| test(holdings))
            .map(|(_, mark)| mark)
    }

    fn small_board(&self, board: Place) -> SmallBoard {
        SmallBoard {
            place: board.cell(),
            winner: self.holder(|side| side.won.contains(board)),
            is_closed: self.boards.closed.contains(board),
            is_playable: self.boards.allowed.contains(board) && !self.boards.is_over(),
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
        let Spot { board, place } = self.grid().contains(cell).then(|| Spot::of(cell))?;
        self.holder(|side| side.marks(board).contains(place))
    }

    fn outcome(&self) -> Outcome<Mark> {
        if !self.boards.is_over() {
            return Outcome::Open;
        }
        Win::new(self.turn().other(), self.boards.waiter.won.lines())
            .map_or(Outcome::Draw, Outcome::Win)
    }

    fn play(&mut self, cell: Cell) -> Result<(), Foul> {
        check_cell(self, cell)?;
        let (spot, allowed) = (Spot::of(cell), self.boards.allowed);
        if !allowed.contains(spot.board) {
            return Err(
                match allowed.places().next().filter(|_| allowed.len() == 1) {
                    Some(only) => Foul::WrongBoard(self.small_board(only)),
                    None => Foul::ClosedBoard(self.small_board(spot.board)),
                },
            );
        }
        self.boards.play(spot);
        self.moves.push(cell);
        Ok(())
    }

    fn undo(&mut self) -> Option<Cell> {
        let last = self.moves.pop()?;
        self.boards = Boards::default();
        self.moves
            .iter()
            .for_each(|&cell| self.boards.play(Spot::of(cell)));
        Some(last)
    }

    fn swap_marks(&mut self) {
        self.opener = self.opener.other();
    }

    fn can_be_won(&self) -> bool {
        self.boards.can_be_won()
    }

    fn legal_moves(&self) -> Vec<Cell> {
        let spots = self.boards.spots().filter(|_| !self.boards.is_over());
        let mut cells: Vec<Cell> = spots.map(Spot::cell).collect();
        cells.sort_unstable();
        cells
    }

    fn describe_line(&self, line: Line) -> String {
        format!(
            "{} wins on {} of boards",
            self.turn().other(),
            line.name(Rules::CLASSIC)
        )
    }

    fn small_boards(&self) -> Vec<SmallBoard> {
        Nine::ALL
            .places()
            .map(|board| self.small_board(board))
            .collect()
    }
}
