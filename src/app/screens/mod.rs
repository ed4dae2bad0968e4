//! The screens. Each file holds one: its state, its keys and its update.

mod confirm;
mod help;
mod lobby;
mod matches;
mod menu;
mod network;
mod options;
mod play;
mod practice;
mod prompt;
mod puzzle;
mod records;
mod rename;
mod review;
mod setup;
mod share;
mod too_small;

pub use confirm::ConfirmScreen;
pub use help::{HelpScreen, Sign, Topic};
pub use lobby::LobbyScreen;
pub use matches::MatchesScreen;
pub use menu::MenuScreen;
pub use network::NetworkScreen;
pub use options::OptionsScreen;
pub use play::PlayScreen;
pub use practice::PracticeScreen;
pub use prompt::PromptScreen;
pub use puzzle::{PuzzleAction, PuzzleScreen};
pub use records::RecordsScreen;
pub use rename::RenameScreen;
pub use review::ReviewScreen;
pub use setup::SetupScreen;
pub use share::ShareScreen;
pub use too_small::TooSmallScreen;

use super::{
    Answer, Input, Key, Legend, Report, Shared, Task,
    board::{Board, BoardAction},
    friend::{Call, Errand, News, Trouble},
};

/// What a screen does. Only the first three methods are needed.
pub trait Behaviour {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition;

    /// Its keys, for the footer and the help.
    fn legends(&self) -> Vec<Legend>;

    /// What its help says besides the keys.
    fn topic(&self) -> Topic;

    /// Whether letters are text just now, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    /// The board that is played on here.
    fn board(&self) -> Option<&Board> {
        None
    }

    /// Carries out an action on that board.
    fn act(&mut self, _action: BoardAction, _shared: &mut Shared) {}

    /// What it needs from the engine.
    fn task(&self) -> Option<Task> {
        self.board()?.task()
    }

    /// Takes the engine's answer to that.
    fn answer(&mut self, _task: &Task, _answer: Answer, _shared: &mut Shared) -> Transition {
        Transition::Stay
    }

    /// Whether the computer waits with its move in a match that this screen hides.
    fn halts_what_is_beneath(&self) -> bool {
        false
    }

    /// What it needs from the network.
    fn call(&self) -> Option<Call> {
        self.board()?.call()
    }

    /// Takes what the network has heard about that.
    fn hear_news(&mut self, _news: News, _shared: &mut Shared) -> Transition {
        Transition::Stay
    }

    /// Hands over what it wants done on the connection.
    fn take_errands(&mut self) -> Vec<Errand> {
        Vec::new()
    }

    /// Goes ahead with what it opened a [`ConfirmScreen`] to ask about.
    fn confirmed(&mut self, _shared: &mut Shared) -> Transition {
        Transition::Stay
    }

    /// Takes news from the store.
    fn hear(&mut self, _report: &Report) {}

    /// Learns how many lines the last frame had no room for, which is how far it can scroll.
    fn fitted(&mut self, _hidden_lines: usize) {}
}

/// Where an update leads.
#[derive(Clone, Debug)]
pub enum Transition {
    Stay,
    Push(Box<Screen>),
    Pop,
    /// Closes every screen, and opens this one.
    Replace(Box<Screen>),
    /// Stays, with only this screen left beneath it.
    ReplaceBeneath(Box<Screen>),
    /// Stays, and has the board beneath act.
    TellBoard(BoardAction),
    /// Closes the screens over the board, and has it act.
    BackToBoard(BoardAction),
    /// Closes a question, and tells the screen that asked it that the answer is yes.
    Confirm,
    /// Closes the screens over the board, and the board's own.
    Leave,
    /// Presses a key on the screen that a window is too small for.
    Forward(Key),
    /// Opens the command for the board beneath, as that stands now.
    Share,
    /// Opens the help for the screen on show, or closes it.
    Help,
    /// Closes the screens over the board, and opens its help.
    HelpWithBoard,
    Quit,
    /// Ends the program with an error.
    Fail(Trouble),
}

impl Transition {
    pub fn push(screen: Screen) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: Screen) -> Self {
        Self::Replace(Box::new(screen))
    }
}

#[derive(Clone, Debug)]
pub enum Screen {
    Setup(SetupScreen),
    Play(PlayScreen),
    Practice(PracticeScreen),
    Review(ReviewScreen),
    Puzzle(PuzzleScreen),
    Prompt(PromptScreen),
    Network(NetworkScreen),
    Lobby(LobbyScreen),
    Menu(MenuScreen),
    Rename(RenameScreen),
    Options(OptionsScreen),
    Confirm(ConfirmScreen),
    Matches(MatchesScreen),
    Share(ShareScreen),
    Records(RecordsScreen),
    Help(HelpScreen),
}

/// Whichever screen `$screen` holds, as a shared or a mutable reference alike.
macro_rules! inner {
    ($screen:expr) => {
        match $screen {
            Screen::Setup(screen) => screen,
            Screen::Play(screen) => screen,
            Screen::Practice(screen) => screen,
            Screen::Review(screen) => screen,
            Screen::Puzzle(screen) => screen,
            Screen::Prompt(screen) => screen,
            Screen::Network(screen) => screen,
            Screen::Lobby(screen) => screen,
            Screen::Menu(screen) => screen,
            Screen::Rename(screen) => screen,
            Screen::Options(screen) => screen,
            Screen::Confirm(screen) => screen,
            Screen::Matches(screen) => screen,
            Screen::Share(screen) => screen,
            Screen::Records(screen) => screen,
            Screen::Help(screen) => screen,
        }
    };
}

impl Screen {
    pub fn behaviour(&self) -> &dyn Behaviour {
        inner!(self)
    }

    pub fn behaviour_mut(&mut self) -> &mut dyn Behaviour {
        inner!(self)
    }
}
