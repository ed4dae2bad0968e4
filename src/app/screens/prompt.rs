//! The line that `:` opens, where a cell is typed by name.

use tictactoe::Cell;

use super::{Behaviour, Topic, Transition};
use crate::{
    app::{
        Digits, Input, Key, Keymap, Legend, Rank, Shared, TextField,
        board::{Board, BoardAction, centre},
    },
    matches::Round,
};

#[derive(Clone, Debug)]
pub struct PromptScreen {
    pub field: TextField,
    /// The board's centre.
    example: Cell,
}

#[derive(Clone, Copy)]
enum Action {
    Place,
    Back,
}

impl PromptScreen {
    pub fn new(round: &Round) -> Self {
        Self {
            field: TextField::default(),
            example: centre(round),
        }
    }

    /// Adds the key that opens the prompt to those of a screen with `board`.
    pub fn bind<A: Clone>(keys: &mut Keymap<A>, board: &Board, open: A) {
        if board.takes_moves() {
            let has_digits = Digits::serve(board.round().game());
            keys.bind(":", &[Key::Char(':')], open)
                .footer_if(!has_digits, "cell", Rank::Useful)
                .help("type a cell, such as b2");
        }
    }

    pub fn instruction(&self) -> String {
        format!("Type a cell, such as {}", self.example)
    }

    fn keymap() -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind("enter", &[Key::Enter], Action::Place)
            .footer("place", Rank::Vital)
            .help("place a mark there");
        keys.bind_back(Action::Back);
        keys
    }
}

impl Behaviour for PromptScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let text = self.field.text().trim().to_owned();
        match Self::keymap().read(input) {
            Some(Action::Place) if !text.is_empty() => {
                Transition::BackToBoard(BoardAction::Typed(text))
            }
            Some(Action::Place | Action::Back) => Transition::Pop,
            None => {
                self.field.edit(input);
                Transition::Stay
            }
        }
    }

    fn legends(&self) -> Vec<Legend> {
        Self::keymap().legends
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Typing a cell",
            "A cell is its column's letter and its row's number. The top left one is a1.",
        )
    }

    fn is_typing(&self) -> bool {
        true
    }
}
