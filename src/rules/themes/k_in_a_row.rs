//! The themes of a move in k in a row, and their shapes when k is five.

use super::{MoveTheme, Shape, Tactic, sorted};
use crate::{Cell, Game, Line, Mark, Rules};

const FIVE: usize = 5;

/// `cell` must be a legal move.
pub fn themes(game: &Game, cell: Cell) -> Vec<Tactic> {
    let mover = game.turn();
    if let Some(line) = game.lines_made(cell, mover).next() {
        let mut win = Tactic::new(MoveTheme::Wins, [cell], line.cells());
        win.line = Some(line);
        return vec![win];
    }
    let own = SideLines::of(game, mover, cell);
    let theirs = SideLines::of(game, mover.other(), cell);
    let (own_after, theirs_after) = (own.with_mark(cell), theirs.blocked_at(cell));

    let block = game.lines_made(cell, mover.other()).next();
    let block = block.and_then(|line| {
        let tactic = theirs.completed_on(MoveTheme::Blocks, vec![cell])?;
        let line = Some(line);
        Some(Tactic { line, ..tactic })
    });
    let is_forcing = !own_after.winning_cells().is_empty();
    let stopped_fork = theirs.forks(MoveTheme::StopsFork);
    let allowed_fork = theirs_after.forks(MoveTheme::AllowsFork);
    let their_preparation = theirs.preparation(cell).filter(|_| block.is_none());
    let key_cell = their_preparation.map(|mut tactic| {
        tactic.marks.retain(|&mark| mark != cell);
        (tactic.theme, tactic.cells) = (MoveTheme::TakesKeyCell, vec![cell]);
        tactic
    });

    let tactics = [
        block,
        own.attack(cell),
        own.completed_on(MoveTheme::MissesWin, own.winning_cells()),
        theirs_after.completed_on(MoveTheme::IgnoresThreat, theirs_after.winning_cells()),
        own.preparation(cell),
        stopped_fork.filter(|_| allowed_fork.is_none()),
        allowed_fork.filter(|_| !is_forcing),
        key_cell,
        own_after.open_two(cell),
    ];
    let tactics: Vec<Tactic> = tactics.into_iter().flatten().collect();
    if tactics.is_empty() && game.rules().k() == FIVE && is_away_from_marks(game, cell) {
        return vec![Tactic::new(MoveTheme::Isolated, [cell], [])];
    }
    tactics
}

/// Whether the board has marks, and none of them touches `cell`.
fn is_away_from_marks(game: &Game, cell: Cell) -> bool {
    let distance = |mark: Cell| mark.chebyshev_distance(cell);
    let marks = (game.rules().cells()).filter(|&other| game.mark_at(other).is_some());
    marks.map(distance).min().is_some_and(|nearest| nearest > 1)
}

/// k cells in a row on which only one side has marks.
#[derive(Clone)]
struct LiveLine {
    line: Line,
    free: Vec<Cell>,
}

impl LiveLine {
    fn marks(&self) -> impl Iterator<Item = Cell> {
        self.line.cells().filter(|cell| !self.free.contains(cell))
    }

    /// Whether `next` is one step further along, and the two ends of the pair are free. The marks
    /// between them can then become five at either end.
    fn is_open_with(&self, next: &Self) -> bool {
        let is_next = self
            .line
            .cells()
            .skip(1)
            .eq(next.line.cells().take(FIVE - 1));
        is_next
            && self.line.cells().next() == self.free.first().copied()
            && next.line.cells().last() == next.free.last().copied()
    }
}

/// One side's live lines: those that lack one or two marks, and those through the move in question.
struct SideLines {
    all: Vec<LiveLine>,
    rules: Rules,
}

impl SideLines {
    fn of(game: &Game, mark: Mark, through: Cell) -> Self {
        let matters = |&line: &Line| {
            let is_through = || line.cells().any(|cell| cell == through);
            (game.marks_missing(line, mark)).is_some_and(|missing| missing <= 2 || is_through())
        };
        let live_line = |line: Line| LiveLine {
            line,
            free: (line.cells().filter(|&cell| game.mark_at(cell).is_none())).collect(),
        };
        Self {
            all: game
                .rules()
                .lines()
                .filter(matters)
                .map(live_line)
                .collect(),
            rules: game.rules(),
        }
    }

    /// Shapes have names only with five in a row.
    fn has_shapes(&self) -> bool {
        self.rules.k() == FIVE
    }

    /// After this side has played `cell`.
    fn with_mark(&self, cell: Cell) -> Self {
        let mut all = self.all.clone();
        all.retain(|live_line| self.rules.flanks(live_line.line).all(|flank| flank != cell));
        for live_line in &mut all {
            live_line.free.retain(|&free| free != cell);
        }
        Self { all, ..*self }
    }

    /// After the other side has played `cell`.
    fn blocked_at(&self, cell: Cell) -> Self {
        let mut all = self.all.clone();
        all.retain(|live_line| !live_line.free.contains(&cell));
        Self { all, ..*self }
    }

    fn lacking(&self, marks: usize) -> impl Iterator<Item = &LiveLine> + Clone {
        self.all.iter().filter(move |it| it.free.len() == marks)
    }

    /// The marks of the live lines that lack `marks` more, one of them on one of `cells`.
    fn marks_around(&self, cells: &[Cell], marks: usize) -> Vec<Cell> {
        let is_around =
            |live_line: &&LiveLine| live_line.free.iter().any(|free| cells.contains(free));
        sorted(
            self.lacking(marks)
                .filter(is_around)
                .flat_map(LiveLine::marks),
        )
    }

    fn winning_cells(&self) -> Vec<Cell> {
        sorted(self.lacking(1).map(|live_line| live_line.free[0]))
    }

    /// The cells on which a mark would give two or more new winning cells.
    fn fork_cells(&self) -> Vec<Cell> {
        let winning = self.winning_cells();
        let mut pairs: Vec<(Cell, Cell)> = (self.lacking(2))
            .filter(|live_line| !live_line.free.iter().any(|free| winning.contains(free)))
            .flat_map(|LiveLine { free, .. }| [(free[0], free[1]), (free[1], free[0])])
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let by_first_cell = pairs.chunk_by(|a, b| a.0 == b.0);
        let forks = by_first_cell.filter(|partners| partners.len() >= 2);
        forks.map(|partners| partners[0].0).collect()
    }

    /// The open twos, threes or fours, by their number of `marks`. One may be listed twice.
    fn open_live_lines(&self, marks: usize) -> impl Iterator<Item = &LiveLine> {
        let live_lines = self.lacking(FIVE - marks).filter(|_| self.has_shapes());
        (live_lines.clone())
            .filter(move |first| live_lines.clone().any(|next| first.is_open_with(next)))
    }

    /// The open threes that one of `fork_cells` would turn into an open four.
    fn open_threes(&self, fork_cells: &[Cell]) -> Vec<&LiveLine> {
        // The first free cell is the open end, and the second is between the ends.
        let threes = self.open_live_lines(3);
        threes
            .filter(|three| fork_cells.contains(&three.free[1]))
            .collect()
    }

    /// The lines that are completed on the `winning` cells, if there are any.
    fn completed_on(&self, theme: MoveTheme, winning: Vec<Cell>) -> Option<Tactic> {
        let marks = self.marks_around(&winning, 1);
        let is_open_four = |four: &LiveLine| four.marks().eq(marks.iter().copied());
        let shape = match winning.len() {
            0 => return None,
            1 => Shape::Four,
            _ if self.open_live_lines(4).any(is_open_four) => Shape::OpenFour,
            _ => Shape::DoubleFour,
        };
        let shape = self.has_shapes().then_some(shape);
        let tactic = Tactic::new(theme, winning, marks);
        Some(Tactic { shape, ..tactic })
    }

    /// The threat or the fork that a mark on `cell` makes.
    fn attack(&self, cell: Cell) -> Option<Tactic> {
        let (after, old) = (self.with_mark(cell), self.winning_cells());
        let mut new = after.winning_cells();
        new.retain(|winning| !old.contains(winning));
        let theme = Tactic::of_attack(new.clone(), [])?.theme;
        after.completed_on(theme, new)
    }

    /// The forks that this side could make next. Of several it gives one, an open three if it can.
    fn forks(&self, theme: MoveTheme) -> Option<Tactic> {
        let cells = self.fork_cells();
        if let Some(three) = self.open_threes(&cells).first() {
            let shape = Some(Shape::OpenThree);
            let tactic = Tactic::new(theme, [three.free[1]], three.marks());
            return Some(Tactic { shape, ..tactic });
        }
        let fork = *cells.first()?;
        Some(Tactic::new(theme, [fork], self.marks_around(&[fork], 2)))
    }

    /// The forks that a mark on `cell` prepares.
    fn preparation(&self, cell: Cell) -> Option<Tactic> {
        let (after, old) = (self.with_mark(cell), self.fork_cells());
        let mut new = after.fork_cells();
        new.retain(|fork| !old.contains(fork));
        let mut threes = after.open_threes(&new);
        threes.retain(|three| three.marks().any(|mark| mark == cell));
        let Some(first) = threes.first() else {
            let marks = after.marks_around(&new, 2);
            return (!new.is_empty()).then(|| Tactic::new(MoveTheme::PreparesFork, new, marks));
        };
        let is_on_other_line = |other: &&LiveLine| other.line.kind() != first.line.kind();
        let is_new_four = |four: &&LiveLine| four.marks().any(|mark| mark == cell);
        let four = after.lacking(1).filter(is_new_four).find(is_on_other_line);
        let second = threes.iter().copied().find(is_on_other_line);
        let shape = Some(match (four, second) {
            (Some(_), _) => Shape::FourThree,
            (None, Some(_)) => Shape::DoubleThree,
            (None, None) => Shape::OpenThree,
        });
        let live_lines = [Some(*first), four.or(second)].into_iter().flatten();
        let cells = threes.iter().map(|three| three.free[1]);
        let tactic = Tactic::new(
            MoveTheme::PreparesFork,
            cells,
            live_lines.flat_map(LiveLine::marks),
        );
        Some(Tactic { shape, ..tactic })
    }

    /// An open two of which `cell` is one mark.
    fn open_two(&self, cell: Cell) -> Option<Tactic> {
        let mut twos = self.open_live_lines(2);
        let two = twos.find(|two| two.marks().any(|mark| mark == cell))?;
        let shape = Some(Shape::OpenTwo);
        let tactic = Tactic::new(MoveTheme::OpenTwo, [], two.marks());
        Some(Tactic { shape, ..tactic })
    }
}
