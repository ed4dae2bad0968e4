//! The player's go at one puzzle. It has a match of its own, which nothing saves.

use tictactoe::{AnyGame, Cell, Game, Level, Mark, Outcome, Puzzle, Study, Variant, Worth};

use super::Performance;
use crate::{
    app::{
        Answer, Shared, Task,
        board::{Board, BoardAction, Hint},
        coach::advice::continued,
    },
    matches::{BySeat, Match, Mover, Players, Round, Score, Settings},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Solving,
    /// The board is as it was before a wrong move. That is the first of `line`, and the rest shows why.
    Refuted {
        line: Vec<Cell>,
        /// For the defender, after the wrong move.
        worth: Worth,
    },
    WantsSolution,
    Solution(Vec<Cell>),
    Solved,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub board: Board,
    pub phase: Phase,
    /// How it will have gone, if it is solved from here.
    performance: Performance,
    /// It counts once, and not after its solution has been shown.
    can_count: bool,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            board: board_at(puzzle.game().clone()),
            puzzle,
            phase: Phase::Solving,
            performance: Performance::Unaided,
            can_count: true,
        }
    }

    /// How it has gone, if it is left now.
    pub fn performance(&self) -> Performance {
        if self.phase == Phase::Solved {
            self.performance
        } else {
            Performance::Failed
        }
    }

    /// How it can still go.
    pub fn possible_performances(&self) -> [Performance; 2] {
        [self.performance, Performance::Failed]
    }

    /// The position on the board.
    pub fn game(&self) -> Game {
        let (mut game, moves) = (self.puzzle.game().clone(), self.board.round().moves());
        let since = moves.iter().skip(game.moves().len());
        let _ = since.copied().try_for_each(|cell| game.play(cell));
        game
    }

    /// The moves that are numbered on the board, beyond those that have been made.
    pub fn line(&self) -> &[Cell] {
        match &self.phase {
            Phase::Refuted { line, .. } | Phase::Solution(line) => line,
            Phase::Solving | Phase::WantsSolution | Phase::Solved => &[],
        }
    }

    pub fn on_show(&self) -> AnyGame {
        continued(self.board.round().game(), self.line())
    }

    /// Returns whether that solves it in a way that counts.
    pub fn act(&mut self, action: BoardAction, shared: &mut Shared) -> bool {
        if self.phase != Phase::Solving {
            return false;
        }
        self.board.act(action, shared);
        match self.board.round().game().outcome() {
            Outcome::Open => false,
            Outcome::Draw => {
                self.refute(Vec::new(), Worth::Draws);
                false
            }
            Outcome::Win(_) => {
                self.phase = Phase::Solved;
                std::mem::take(&mut self.can_count)
            }
        }
    }

    /// From before the wrong move.
    pub fn try_again(&mut self) {
        self.phase = Phase::Solving;
    }

    pub fn start_over(&mut self) {
        (self.board, self.phase) = (board_at(self.puzzle.game().clone()), Phase::Solving);
    }

    /// Whether it is solved, or its solution is on show.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Solution(_))
    }

    pub fn give_up(&mut self) {
        if self.is_done() {
            return;
        }
        self.start_over();
        (self.phase, self.performance, self.can_count) =
            (Phase::WantsSolution, Performance::Failed, false);
    }

    pub fn task(&self) -> Option<Task> {
        let is_needed = match self.phase {
            Phase::Solving => {
                self.board.round().game().turn() == Mark::O || self.board.hint == Some(Hint::Wanted)
            }
            Phase::WantsSolution => true,
            Phase::Refuted { .. } | Phase::Solution(_) | Phase::Solved => false,
        };
        is_needed.then(|| Task::SolvePuzzle(self.puzzle.clone(), self.game()))
    }

    pub fn answer(&mut self, task: &Task, study: Study, shared: &Shared) {
        let (game, analysis) = (self.game(), study.analysis);
        let moves_left = self.puzzle.moves_left(&game);
        if self.phase == Phase::WantsSolution {
            self.phase = Phase::Solution(study.line);
        } else if game.turn() == Mark::X {
            if self.performance == Performance::Unaided {
                self.performance = Performance::Hinted;
            }
            self.board.answer(task, Answer::Study(study), shared.now);
        } else if matches!(analysis.worth, Worth::LosesIn(moves) if moves <= moves_left) {
            self.board
                .answer(task, Answer::Move(analysis.best), shared.now);
        } else if matches!(analysis.worth, Worth::WinsIn(_)) {
            self.refute(study.line, analysis.worth);
        } else {
            self.refute(vec![analysis.best], analysis.worth);
        }
    }

    /// Takes the last move back, and shows it with the `replies` to it.
    fn refute(&mut self, replies: Vec<Cell>, worth: Worth) {
        let mut game = self.game();
        let line: Vec<Cell> = game.undo().into_iter().chain(replies).collect();
        let cursor = self.board.cursor;
        self.board = board_at(game);
        self.board.cursor = cursor;
        (self.phase, self.performance) = (Phase::Refuted { line, worth }, Performance::Failed);
    }
}

/// The player has X, and the computer defends.
fn board_at(game: Game) -> Board {
    let movers = BySeat([Mover::Human, Mover::Computer(Level::Expert)]);
    let settings = Settings {
        players: Players::new(BySeat(["X", ""]), movers).unwrap_or_default(),
        variant: Variant::Standard(game.rules()),
        ..Settings::default()
    };
    Board::new(
        Match::brought_in(Round::of_game(settings, game.into()), Score::default()),
        None,
    )
}
