//! A board of small boards: a large 3x3 whose every cell holds a board, or the mark that won it.

use ratatui::{
    buffer::Buffer,
    layout::Margin,
    widgets::{Block, BorderType, Widget},
};
use tictactoe::{Cell, Rules, SmallBoard};

use super::{
    BoardWidget,
    board::{GridPainter, HEAVY, THIN},
};
use crate::{
    notation::only_playable_board,
    tui::{
        art::Fade,
        geometry::{Geometry, Scale},
        theme::{Theme, put},
    },
};

impl BoardWidget<'_> {
    pub(super) fn small_boards(&self, geometry: Geometry, buf: &mut Buffer) {
        let (game, theme) = (self.game, self.theme);
        let large = GridPainter {
            geometry: geometry.large(),
            has_stones: false,
            theme,
        };
        let small = |board: SmallBoard| GridPainter {
            geometry: geometry.small(board.place),
            has_stones: false,
            theme,
        };
        let boards = game.small_boards();
        let find = |cell| {
            boards
                .iter()
                .find_map(|&board| Some((board, board.within(cell)?)))
        };

        large.grid(Rules::CLASSIC, HEAVY, buf);
        for &board in &boards {
            match board.winner {
                Some(winner) => large.mark(winner, Fade::Solid, board.place, buf),
                None => self.small_board(board, small(board), buf),
            }
        }
        let framed = only_playable_board(game).or(self.in_play);
        if let Some(board) = framed {
            self.frame(board, large.geometry, buf);
        }
        if let [only] = self.destinations()[..] {
            self.point_at(only, large.geometry, buf);
        }
        // Among letters and dots, the boards' digits are worth their room only while one of them is to be typed.
        let is_picking = framed.is_none() && self.cursor.is_some();
        match geometry.of_one_cell() {
            Scale::Spaced if is_picking => self.digits_to_pick(&boards, large.geometry, buf),
            Scale::Dense if is_picking => self.board_digits(&boards, framed, large.geometry, buf),
            Scale::Drawn(_) => self.board_digits(&boards, framed, large.geometry, buf),
            _ => {}
        }

        let last_mover = game.turn().other();
        match self.last_move().and_then(find) {
            Some((board, _)) if board.winner.is_some() => {
                large.last_move(last_mover, board.place, buf)
            }
            Some((board, within)) => small(board).last_move(last_mover, within, buf),
            None => {}
        }
        self.deciding_lines(large, buf);
        let locate = |cell| {
            let (board, within) = find(cell).filter(|(board, _)| board.winner.is_none())?;
            Some((small(board), within))
        };
        self.annotate(locate, false, buf);
        if let Some((board, within)) = self.cursor.and_then(find) {
            small(board).cursor(None, within, buf);
        }
    }

    /// Free cells show the digit that plays them, or a dot, which is in the mover's colour where the move may be made.
    fn small_board(&self, board: SmallBoard, painter: GridPainter, buf: &mut Buffer) {
        let (mover, theme) = (self.game.turn(), self.theme);
        let is_ruled = matches!(painter.geometry.scale, Scale::Drawn(_));
        if is_ruled {
            painter.grid(Rules::CLASSIC, THIN, buf);
        }
        // Packed close, digits would pass for marks.
        let shows_digits = self.in_play == Some(board)
            && self.cursor.is_some()
            && painter.geometry.scale != Scale::Dense;
        for within in Rules::CLASSIC.cells() {
            match self.game.mark_at(board.cell(within)) {
                Some(mark) => painter.mark(mark, Fade::Solid, within, buf),
                None if shows_digits => {
                    painter.sign(self.digits.key(within), theme.faint, within, buf)
                }
                None if board.is_playable => painter.sign('·', theme.mark(mover), within, buf),
                None if is_ruled => {}
                None => painter.sign('·', theme.faint.dim(), within, buf),
            }
        }
    }

    /// A double frame around the one board to play in.
    fn frame(&self, board: SmallBoard, large: Geometry, buf: &mut Buffer) {
        Block::bordered()
            .border_type(BorderType::Double)
            .border_style(self.theme.mark(self.game.turn()))
            .render(large.cell(board.place).outer(Margin::new(1, 1)), buf);
    }

    /// Each open board has its digit inside it, in the gap between its cells.
    fn digits_to_pick(&self, boards: &[SmallBoard], large: Geometry, buf: &mut Buffer) {
        for board in boards.iter().filter(|board| board.is_playable) {
            let area = large.cell(board.place);
            put(
                buf,
                (area.x + 3, area.y + 1),
                self.digits.key(board.place),
                Theme::STRONG,
            );
        }
    }

    /// Each board has its digit on the line above it, in the mover's colour if the move may be made there.
    /// The digit is off centre, since the middle of that line is for the pointer at the last move.
    fn board_digits(
        &self,
        boards: &[SmallBoard],
        framed: Option<SmallBoard>,
        large: Geometry,
        buf: &mut Buffer,
    ) {
        // That board's digit would stand in the frame, and seem to belong to the framed board.
        let below_frame = framed.map(|board| Cell::new(board.place.row + 1, board.place.col));
        for board in boards
            .iter()
            .filter(|board| Some(board.place) != below_frame)
        {
            let is_allowed = board.is_playable && framed.is_none_or(|framed| framed == *board);
            let style = if is_allowed {
                self.theme.mark(self.game.turn())
            } else {
                self.theme.faint
            };
            let area = large.cell(board.place);
            // As with the title of a panel, the line stops short on both sides.
            let label = format!(" {} ", self.digits.key(board.place));
            for (x, c) in (area.left()..).zip(label.chars()) {
                put(buf, (x, area.top() - 1), c, style);
            }
        }
    }

    /// The boards in which the opponent may play, if the mark goes where the cursor is.
    fn destinations(&self) -> Vec<Cell> {
        let mut after = self.game.clone();
        let is_legal = self.cursor.is_some_and(|cursor| after.play(cursor).is_ok());
        let playable = after
            .small_boards()
            .into_iter()
            .filter(|board| is_legal && board.is_playable);
        playable.map(|board| board.place).collect()
    }

    fn point_at(&self, place: Cell, large: Geometry, buf: &mut Buffer) {
        let (area, y) = (large.cell(place), large.middle(place).y);
        let style = self.theme.mark(self.game.turn().other());
        put(buf, (area.left() - 1, y), '►', style);
        put(buf, (area.right(), y), '◄', style);
    }
}
