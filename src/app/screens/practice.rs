//! Playing on from a position of the review. It has a match of its own, which nothing saves.

use super::{Behaviour, MenuScreen, PromptScreen, Screen, Topic, Transition};
use crate::{
    app::{
        Answer, Input, Key, Keymap, Legend, Rank, Shared, Task,
        board::{Board, BoardAction, Notice},
    },
    matches::{Command, Match, Round, Score},
};

#[derive(Clone, Debug)]
pub struct PracticeScreen {
    pub board: Board,
    /// The position that each try starts from.
    start: Round,
}

#[derive(Clone)]
enum Action {
    Board(BoardAction),
    Prompt,
    Menu,
    Back,
}

impl PracticeScreen {
    pub fn new(round: &Round, start: usize, shows_values: bool) -> Self {
        let start = round.as_practice(start);
        Self {
            board: board_at(&start, shows_values),
            start,
        }
    }

    fn try_again(&mut self, shared: &mut Shared) {
        self.board
            .start_again(Command::Rewind(self.start.moves().len()), shared);
        self.board.notice = Some(Notice::Practising);
        // Undo may have gone back beyond the start.
        if self.board.round().moves() != self.start.moves() {
            self.board = board_at(&self.start, self.board.overlay.is_on);
        }
    }

    fn keymap(&self) -> Keymap<Action> {
        let mut keys = self.board.keymap("try again").map(Action::Board);
        PromptScreen::bind(&mut keys, &self.board, Action::Prompt);
        keys.bind("m", &[Key::Char('m')], Action::Menu)
            .footer("menu", Rank::Useful)
            .help("menu");
        keys.bind_back(Action::Back).help("back to the review");
        keys
    }
}

fn board_at(start: &Round, shows_values: bool) -> Board {
    let mut board = Board::new(
        Match::at(start.clone(), Score::default()),
        Some(Notice::Practising),
    );
    board.overlay.is_on = shows_values;
    board
}

impl Behaviour for PracticeScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let action = match *input {
            Input::Key(key) => self.keymap().action(key),
            _ => self.board.clicked(input).map(Action::Board),
        };
        let round = self.board.round();
        match action {
            Some(Action::Board(action)) => Transition::TellBoard(action),
            Some(Action::Prompt) => Transition::push(Screen::Prompt(PromptScreen::new(round))),
            Some(Action::Menu) => Transition::push(Screen::Menu(MenuScreen::of_practice(round))),
            Some(Action::Back) => Transition::Pop,
            None => Transition::Stay,
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    fn topic(&self) -> Topic {
        Topic {
            title: "Practice".to_owned(),
            text: "Try the position as often as you like. Nothing here is scored or saved."
                .to_owned(),
            ..self.board.topic()
        }
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn act(&mut self, action: BoardAction, shared: &mut Shared) {
        match action {
            BoardAction::Again if !self.board.accepts_enter(shared.now) => {}
            BoardAction::Again | BoardAction::Restart => self.try_again(shared),
            action => self.board.act(action, shared),
        }
    }

    fn answer(&mut self, task: &Task, answer: Answer, shared: &mut Shared) -> Transition {
        self.board.answer(task, answer, shared.now);
        Transition::Stay
    }
}
