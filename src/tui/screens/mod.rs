//! The screens. Each file holds one: its state, its keys, its update and its drawing.

mod confirm;
mod help;
mod history;
mod home;
mod lobby;
mod menu;
mod network;
mod options;
mod play;
mod players;
mod prompt;
mod puzzle;
mod review;
mod share;

pub use confirm::ConfirmScreen;
pub use help::{HelpScreen, HelpTopic, LegendSymbol};
pub use history::HistoryScreen;
pub use home::HomeScreen;
pub use lobby::LobbyScreen;
pub use menu::MenuScreen;
pub use network::NetworkScreen;
pub use options::OptionsScreen;
pub use play::PlayScreen;
pub use players::PlayersScreen;
pub use prompt::PromptScreen;
pub use puzzle::PuzzleScreen;
use ratatui::layout::Rect;
pub use review::ReviewScreen;
pub use share::ShareScreen;

use super::{
    board::BoardView,
    draw::{DrawContext, DrawResult},
    event::{Event, Input, Reply},
    form::Form,
    keymap::KeyHint,
};
use crate::{
    control::{Context, EngineTask},
    net::Endpoint,
};

/// What every screen does.
pub trait Component {
    /// Requests to the store and the like go out through `cx`.
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition;

    fn on_event(&mut self, _event: &Event, _cx: &mut Context) -> Transition {
        Transition::Stay
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult;

    /// Its keys, for the footer and the help.
    fn key_hints(&self) -> Vec<KeyHint>;

    /// What its help says besides the keys.
    fn help(&self) -> HelpTopic;

    /// Whether letters are text just now, and not shortcuts.
    fn is_typing(&self) -> bool {
        false
    }
}

/// A screen that is only a [`Form`], which gives it its drawing and its keys.
pub trait FormScreen {
    /// Whether it has the window to itself. Otherwise it is a dialog beside the board.
    const IS_PAGE: bool = false;

    fn form(&self) -> Form<'_>;

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition;

    fn help(&self) -> HelpTopic;
}

impl<S: FormScreen> Component for S {
    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        FormScreen::on_input(self, input, cx)
    }

    fn draw(&self, ui: &mut DrawContext, window: Rect) -> DrawResult {
        if S::IS_PAGE {
            ui.form_page(&self.form(), window)
        } else {
            ui.form_dialog(&self.form(), window)
        }
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        self.form().key_hints()
    }

    fn help(&self) -> HelpTopic {
        FormScreen::help(self)
    }

    fn is_typing(&self) -> bool {
        self.form().is_typing()
    }
}

/// What an input or an event does to the stack of screens.
#[derive(Clone, Debug)]
pub enum Transition {
    Stay,
    Push(Box<Screen>),
    /// Closes the screen. The one beneath gets the reply, if there is one, as [`Event::Reply`].
    Pop(Option<Reply>),
    /// Closes every screen but the lowest, which gets the reply.
    PopAll(Reply),
    /// Closes every screen, and opens one or two others.
    Replace {
        bottom: Box<Screen>,
        top: Option<Box<Screen>>,
    },
}

impl Transition {
    pub fn push(screen: Screen) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: Screen) -> Self {
        Self::Replace {
            bottom: Box::new(screen),
            top: None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Screen {
    Home(HomeScreen),
    Play(PlayScreen),
    Review(ReviewScreen),
    Puzzle(PuzzleScreen),
    Prompt(PromptScreen),
    Network(NetworkScreen),
    Lobby(LobbyScreen),
    Menu(MenuScreen),
    Players(PlayersScreen),
    Options(OptionsScreen),
    Confirm(ConfirmScreen),
    History(HistoryScreen),
    Share(ShareScreen),
    Help(HelpScreen),
}

/// The screen inside a [`Screen`]. A macro serves shared and mutable references with one list.
macro_rules! inner {
    ($screen:expr) => {
        match $screen {
            Screen::Home(screen) => screen,
            Screen::Play(screen) => screen,
            Screen::Review(screen) => screen,
            Screen::Puzzle(screen) => screen,
            Screen::Prompt(screen) => screen,
            Screen::Network(screen) => screen,
            Screen::Lobby(screen) => screen,
            Screen::Menu(screen) => screen,
            Screen::Players(screen) => screen,
            Screen::Options(screen) => screen,
            Screen::Confirm(screen) => screen,
            Screen::History(screen) => screen,
            Screen::Share(screen) => screen,
            Screen::Help(screen) => screen,
        }
    };
}

impl Screen {
    pub fn component(&self) -> &dyn Component {
        inner!(self)
    }

    pub fn component_mut(&mut self) -> &mut dyn Component {
        inner!(self)
    }

    /// The board that is played on here.
    pub fn board(&self) -> Option<BoardView<'_>> {
        match self {
            Self::Play(screen) => Some(screen.board()),
            Self::Puzzle(screen) => screen.board(),
            _ => None,
        }
    }

    pub fn engine_task(&self) -> Option<EngineTask> {
        match self {
            Self::Play(screen) => screen.controller.engine_task(),
            Self::Review(screen) => screen.controller.engine_task(),
            Self::Puzzle(screen) => screen.controller.engine_task(),
            _ => None,
        }
    }

    pub fn endpoint(&self) -> Option<Endpoint> {
        match self {
            Self::Play(screen) => screen.controller.endpoint(),
            Self::Lobby(screen) => screen.controller.endpoint(),
            _ => None,
        }
    }

    /// Whether the computer waits with its move in a match that this screen hides.
    pub fn pauses_match(&self) -> bool {
        matches!(self, Self::Review(_) | Self::Puzzle(_) | Self::Lobby(_))
    }
}
