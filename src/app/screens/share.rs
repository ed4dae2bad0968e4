//! The command that opens this round on another machine.

use tictactoe::AnyGame;

use super::{Behaviour, Topic, Transition};
use crate::app::{Input, Key, Keymap, Legend, Rank, Shared, notation::share_command};

#[derive(Clone, Debug)]
pub struct ShareScreen {
    pub command: String,
}

#[derive(Clone, Copy)]
enum Action {
    Copy,
    Back,
}

impl ShareScreen {
    /// A terminal does not say whether it took the text.
    pub const EXPLANATION: &str = "This command opens the round anywhere. It has been copied, if your \
        terminal allows that; otherwise hold Shift and select it.";

    pub fn new(game: &AnyGame, shared: &mut Shared) -> Self {
        let command = share_command(game);
        shared.to_copy = Some(command.clone());
        Self { command }
    }

    fn keymap() -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind("c", &[Key::Char('c')], Action::Copy)
            .footer("copy again", Rank::Useful)
            .help("copy it again");
        keys.bind_back(Action::Back);
        keys.bind("enter", &[Key::Enter, Key::Char(' ')], Action::Back);
        keys
    }
}

impl Behaviour for ShareScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match Self::keymap().read(input) {
            Some(Action::Copy) => shared.to_copy = Some(self.command.clone()),
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        Self::keymap().legends
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Share",
            "The command holds the board and the moves, but not the names or the score. A finished \
             round opens in the review. The same flags give the position to check and analyze.",
        )
    }
}
