//! The game's state, and how an [`Action`] changes it.
//!
//! Nothing here touches a terminal, a clock or a file: the time is passed in and [`Effect`]s are
//! handed back, so whole matches run in unit tests.

mod action;
mod contest;
mod history;
mod list;
mod menu;
mod name;
pub mod notation;
mod options;
mod play;
mod seat;
mod settings;
pub mod setup;
pub mod status;
#[cfg(test)]
pub mod tests;

use std::time::Duration;

pub use action::{Action, Effect};
pub use contest::{Match, RoundResult};
pub use list::Step;
use list::{Gesture, navigate};
pub use menu::{MenuItem, ResetChoice};
pub use name::Name;
pub use notation::Digits;
pub use options::{Colours, OptionRow, Options};
pub use play::Play;
pub use seat::{BySeat, Seat};
pub use settings::{Players, Settings};
use setup::Setup;

/// What can lie over the board. Each variant holds all the state of its screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Screen {
    Setup(Setup),
    Menu(MenuItem),
    Options(OptionRow),
    ConfirmReset(ResetChoice),
    Help { scroll: usize },
}

#[derive(Clone, Debug)]
pub struct App {
    play: Play,
    /// A stack: the last one has the keys, and Esc returns to the one below.
    screens: Vec<Screen>,
    options: Options,
}

impl App {
    /// Starts at the board.
    pub fn playing(contest: Match, options: Options) -> Self {
        Self { play: Play::new(contest), screens: Vec::new(), options }
    }

    /// Starts at the set-up.
    pub fn setting_up(options: Options) -> Self {
        let mut app = Self::playing(Match::new(Settings::default()), options);
        app.open_setup();
        app
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The screen that has the keys; `None` when the board has them.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// The first set-up has no match behind it to go back to.
    pub fn can_go_back(&self) -> bool {
        !matches!(self.screens[..], [] | [Screen::Setup(_)])
    }

    /// `now` is the time since any fixed moment.
    pub fn update(&mut self, action: Action, now: Duration) -> Vec<Effect> {
        let quits = self.dispatch(action, now) == Flow::Quit;
        quits.then_some(Effect::Quit).into_iter().collect()
    }

    fn dispatch(&mut self, action: Action, now: Duration) -> Flow {
        let can_go_back = self.can_go_back();
        match (action, self.screens.last_mut()) {
            (Action::Quit, _) => return Flow::Quit,
            (Action::Back, _) if can_go_back => self.close(),
            (Action::Help | Action::Confirm, Some(Screen::Help { .. })) => self.close(),
            (Action::Help, _) => self.screens.push(Screen::Help { scroll: 0 }),
            (Action::Menu, None) => self.screens.push(Screen::Menu(MenuItem::Resume)),
            (_, None) => self.play.update(action, self.options.digits, now),
            (Action::ScrollTo(line), Some(Screen::Help { scroll })) => *scroll = line,
            (_, Some(Screen::Help { .. })) => {}
            (_, Some(Screen::Setup(setup))) => {
                if let Some(settings) = setup.update(action) {
                    self.play = Play::new(Match::new(settings));
                    self.screens.clear();
                }
            }
            (_, Some(Screen::Menu(item))) => {
                if navigate(&MenuItem::ALL, item, action).is_some_and(Gesture::presses) {
                    let item = *item;
                    return self.choose(item, now);
                }
            }
            (_, Some(Screen::Options(row))) => match navigate(&OptionRow::ALL, row, action) {
                Some(gesture) if *row == OptionRow::Back && gesture.presses() => self.close(),
                Some(gesture) => self.options.change(*row, gesture.step()),
                None => {}
            },
            (_, Some(Screen::ConfirmReset(choice))) => {
                if navigate(&ResetChoice::ALL, choice, action).is_some_and(Gesture::presses) {
                    if *choice == ResetChoice::Reset {
                        self.play.reset_score();
                    }
                    self.screens.clear();
                }
            }
        }
        Flow::Continue
    }

    fn choose(&mut self, item: MenuItem, now: Duration) -> Flow {
        match item {
            MenuItem::Resume => self.close(),
            MenuItem::Restart | MenuItem::Swap => {
                self.close();
                return self
                    .dispatch(if item == MenuItem::Swap { Action::Swap } else { Action::Restart }, now);
            }
            MenuItem::NewMatch => self.open_setup(),
            MenuItem::ResetScore => self.screens.push(Screen::ConfirmReset(ResetChoice::Keep)),
            MenuItem::Options => self.screens.push(Screen::Options(OptionRow::Digits)),
            MenuItem::Help => return self.dispatch(Action::Help, now),
            MenuItem::Quit => return Flow::Quit,
        }
        Flow::Continue
    }

    fn open_setup(&mut self) {
        self.screens.push(Screen::Setup(Setup::new(self.play.contest.settings())));
    }

    fn close(&mut self) {
        self.screens.pop();
    }
}

#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    Quit,
}
