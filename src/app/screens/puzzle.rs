//! One puzzle after another, without end.

use tictactoe::Puzzle;

use super::{Behaviour, PromptScreen, Screen, Topic, Transition};
use crate::app::{
    Answer, Input,
    Key::{self, Char},
    Keymap, Legend, Rank, Report, Request, Shared, Target, Task,
    board::{Board, BoardAction},
    puzzles::{Attempt, Day, Phase, Progress, Recipe, Solved},
};

#[derive(Clone, Debug)]
pub struct PuzzleScreen {
    pub recipe: Recipe,
    /// `None` while the puzzle is being made.
    pub attempt: Option<Box<Attempt>>,
    /// `None` until the store has read it.
    pub progress: Option<Progress>,
    /// Those that may come next, which are made while the player thinks.
    ready: Vec<(Recipe, Puzzle)>,
    variety: u64,
}

#[derive(Clone)]
pub enum PuzzleAction {
    Board(BoardAction),
    Prompt,
    TryAgain,
    StartOver,
    Solution,
    Next,
    /// Enter after the last move, which may still be held down.
    NextOnceSeen,
    Back,
}

impl PuzzleScreen {
    pub fn todays(shared: &mut Shared) -> Screen {
        Self::open(Recipe::of_day(shared.today), shared)
    }

    pub fn open(recipe: Recipe, shared: &mut Shared) -> Screen {
        shared.requests.push(Request::ReadProgress);
        Screen::Puzzle(Self {
            recipe,
            attempt: None,
            progress: None,
            ready: Vec::new(),
            variety: shared.seed.value,
        })
    }

    pub fn title(&self, today: Day) -> &'static str {
        if self.is_daily(today) {
            "Today's puzzle"
        } else {
            "Puzzle"
        }
    }

    pub fn obey(&mut self, action: PuzzleAction, shared: &mut Shared) -> Transition {
        match (action, &mut self.attempt) {
            (PuzzleAction::Back, _) => return Transition::Pop,
            (PuzzleAction::Board(action), _) => self.act(action, shared),
            (PuzzleAction::Prompt, Some(attempt)) => {
                return Transition::push(Screen::Prompt(PromptScreen::new(attempt.board.round())));
            }
            (PuzzleAction::TryAgain, Some(attempt)) => attempt.try_again(),
            (PuzzleAction::StartOver, Some(attempt)) => attempt.start_over(),
            (PuzzleAction::Solution, Some(attempt)) => attempt.give_up(),
            (PuzzleAction::NextOnceSeen, Some(attempt)) => {
                if attempt.board.accepts_enter(shared.now) {
                    self.go_on();
                }
            }
            (PuzzleAction::Next, _) => self.go_on(),
            (_, None) => {}
        }
        Transition::Stay
    }

    fn is_daily(&self, today: Day) -> bool {
        self.recipe == Recipe::of_day(today)
    }

    fn go_on(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            self.recipe = self.recipe.next(attempt.performance(), self.variety);
            let ready = self
                .ready
                .drain(..)
                .find(|(recipe, _)| *recipe == self.recipe);
            self.attempt = ready.map(|(_, puzzle)| Box::new(Attempt::new(puzzle)));
        }
    }

    fn keymap(&self) -> Keymap<PuzzleAction> {
        let mut keys = Keymap::new();
        if let Some(attempt) = &self.attempt {
            let is_done = attempt.is_done();
            keys = keys_of_the_phase(attempt);
            if !is_done {
                keys.bind("s", &[Char('s')], PuzzleAction::Solution)
                    .footer("solution", Rank::Useful)
                    .help("show the solution");
            }
            keys.bind("n", &[Char('n')], PuzzleAction::Next)
                .footer_if(!is_done, "skip", Rank::Spare)
                .help("the next puzzle");
            keys.bind("r", &[Char('r'), Char('u')], PuzzleAction::StartOver)
                .footer_if(is_done, "start over", Rank::Useful)
                .help("start this one over");
        }
        keys.bind_back(PuzzleAction::Back);
        keys
    }
}

fn keys_of_the_phase(attempt: &Attempt) -> Keymap<PuzzleAction> {
    let (action, word) = match attempt.phase {
        Phase::Solving => {
            let mut keys = Keymap::new();
            attempt.board.bind_placing(&mut keys);
            let mut keys = keys.map(PuzzleAction::Board);
            PromptScreen::bind(&mut keys, &attempt.board, PuzzleAction::Prompt);
            return keys;
        }
        Phase::WantsSolution => return Keymap::new(),
        Phase::Refuted { .. } => (PuzzleAction::TryAgain, "try again"),
        Phase::Solution(_) => (PuzzleAction::Next, "next puzzle"),
        Phase::Solved => (PuzzleAction::NextOnceSeen, "next puzzle"),
    };
    let mut keys = Keymap::new();
    keys.bind("enter", &[Key::Enter, Char(' ')], action)
        .footer(word, Rank::Vital)
        .help(word);
    keys
}

impl Behaviour for PuzzleScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        let action = match (input, self.attempt.as_ref().map(|attempt| &attempt.phase)) {
            (Input::Key(key), _) => self.keymap().action(*key),
            (Input::Click(Target::Cell(cell)), Some(Phase::Solving)) => {
                Some(PuzzleAction::Board(BoardAction::Place(*cell)))
            }
            (Input::Click(Target::Cell(_)), _) => self.keymap().action(Key::Enter),
            _ => None,
        };
        action.map_or(Transition::Stay, |action| self.obey(action, shared))
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        let text = "Win for X in the number of moves that is given, against the best defence. The next puzzle is \
                    harder if you needed no help, and easier after a wrong move, a skip or the solution.";
        Topic {
            signs: Board::usual_signs(),
            ..Topic::new("Puzzles", text)
        }
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.attempt.as_ref()?.board)
    }

    fn act(&mut self, action: BoardAction, shared: &mut Shared) {
        if self
            .attempt
            .as_mut()
            .is_some_and(|attempt| attempt.act(action, shared))
        {
            let solved = Solved {
                on: shared.today,
                is_daily: self.is_daily(shared.today),
            };
            shared.requests.push(Request::CountPuzzle(solved));
        }
    }

    fn task(&self) -> Option<Task> {
        let Some(attempt) = &self.attempt else {
            return Some(Task::MakePuzzle(self.recipe));
        };
        let next = attempt
            .possible_performances()
            .map(|performance| self.recipe.next(performance, self.variety));
        let is_missing = |recipe: &Recipe| self.ready.iter().all(|(ready, _)| ready != recipe);
        attempt
            .task()
            .or_else(|| next.into_iter().find(is_missing).map(Task::MakePuzzle))
    }

    fn answer(&mut self, task: &Task, answer: Answer, shared: &mut Shared) -> Transition {
        match (task, answer, &mut self.attempt) {
            (_, Answer::Puzzle(puzzle), None) => {
                self.attempt = Some(Box::new(Attempt::new(puzzle)))
            }
            (Task::MakePuzzle(recipe), Answer::Puzzle(puzzle), _) => {
                self.ready.push((*recipe, puzzle))
            }
            (_, Answer::Study(study), Some(attempt)) => attempt.answer(task, study, shared),
            _ => {}
        }
        Transition::Stay
    }

    fn halts_what_is_beneath(&self) -> bool {
        true
    }

    fn hear(&mut self, report: &Report) {
        if let Report::Progress(progress) = report {
            self.progress = Some(*progress);
        }
    }
}
