//! The game's state: a stack of screens, and how [`Input`] changes it.
//!
//! Nothing here touches a terminal, a clock or a file: the time is passed in and [`Effect`]s are
//! handed back, so whole matches run in unit tests. That includes searching: the app only puts a
//! [`Question`], and the runtime decides when and on which thread to answer.

pub mod board;
mod by_name;
pub mod coach;
mod effect;
pub mod form;
pub mod friend;
mod input;
mod keymap;
mod names;
pub mod notation;
mod options;
mod outside;
mod preset;
pub mod puzzles;
pub mod screens;
mod scroll;
mod stack;
pub mod status;
#[cfg(test)]
pub mod tests;
mod text_field;
mod thinking;

use std::{mem, time::Duration};

use board::Board;
pub use effect::{Effect, FileId, Finding, KeptMatch, Listing, Report, Request};
use friend::{CallId, Plan};
pub use input::{Input, Key, Step, Target};
use keymap::Keymap;
pub use keymap::{Legend, Rank};
pub use notation::Digits;
pub use options::{Colours, Options, Preference};
pub use preset::Preset;
use puzzles::Day;
pub use screens::Screen;
use screens::{
    Behaviour, HelpScreen, LobbyScreen, PlayScreen, ReviewScreen, SetupScreen, ShareScreen,
    TooSmallScreen, Transition,
};
use scroll::Scroll;
use stack::Stack;
pub use text_field::TextField;
pub use thinking::{Answer, Effort, Question, Seed, Task};

use crate::matches::{Match, Round, Score};

/// An alert stays until the first key after this long, so that fast play cannot hide it.
const ALERT_TIME: Duration = Duration::from_secs(2);

/// What every screen may read and change.
#[derive(Clone, Debug)]
pub struct Shared {
    pub options: Options,
    pub seed: Seed,
    /// The time since any fixed moment.
    pub now: Duration,
    pub today: Day,
    /// For the store, which hears of them with the next effects.
    pub requests: Vec<Request>,
    /// For the clipboard, likewise.
    pub to_copy: Option<String>,
}

/// How much of the screen on show the last frame had room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    #[default]
    Whole,
    /// This many lines of a part that scrolls were out of view.
    Hides(usize),
    TooSmall,
}

/// The keys that every screen has.
#[derive(Clone, Copy)]
enum Everywhere {
    Help,
    Quit,
}

#[derive(Clone, Debug)]
pub struct App {
    stack: Stack,
    shared: Shared,
    fit: Fit,
    /// What the engine is working on.
    asked: Option<Question>,
    /// The match as the store last heard of it.
    saved: Option<Match>,
    /// News of the saved files, and when it came.
    alert: Option<(String, Duration)>,
    /// Why something is not on disk, for as long as that lasts.
    trouble: Option<String>,
    /// What the network is at work on.
    called: Option<CallId>,
    /// The last effect, once there is one.
    end: Option<Effect>,
}

impl App {
    pub fn new(first: Screen, options: Options, seed: Seed) -> Self {
        Self {
            stack: Stack::new(first),
            shared: Shared {
                options,
                seed,
                now: Duration::ZERO,
                today: Day::default(),
                requests: Vec::new(),
                to_copy: None,
            },
            fit: Fit::Whole,
            asked: None,
            saved: None,
            alert: None,
            trouble: None,
            called: None,
            end: None,
        }
    }

    /// Starts at a round that was played elsewhere. It is not kept unless it is played on here, and
    /// if it is over, its review opens.
    pub fn with_round(round: Round, options: Options, seed: Seed) -> Self {
        let match_ = Match::brought_in(round.clone(), Score::default());
        let first = Screen::Play(PlayScreen {
            board: Board::new(match_.clone(), None),
        });
        let mut app = Self {
            saved: Some(match_),
            ..Self::new(first, options, seed)
        };
        if round.is_over() {
            app.stack.push(ReviewScreen::of(round, false));
        }
        app
    }

    /// Starts by hosting or joining, or if it `goes_on`, with the match that did.
    pub fn with_plan(plan: Plan, goes_on: bool, options: Options, seed: Seed) -> Self {
        let mut app = Self::new(Screen::Setup(SetupScreen::first()), options, seed);
        app.stack = Stack::new(LobbyScreen::as_the_command(plan, goes_on, &mut app.shared));
        app
    }

    /// The screen on show.
    pub fn screen(&self) -> &Screen {
        self.stack.top()
    }

    /// The screen on show, then each one beneath it.
    pub fn screens(&self) -> impl Iterator<Item = &Screen> {
        self.stack.iter()
    }

    /// The board that is being played on. The first set-up has none behind it.
    pub fn board(&self) -> Option<&Board> {
        self.screens().find_map(|screen| screen.behaviour().board())
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    pub fn options(&self) -> Options {
        self.shared.options
    }

    pub fn alert(&self) -> Option<&str> {
        self.alert.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn take_alert(&mut self) -> Option<String> {
        self.alert.take().map(|(text, _)| text)
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Returns whether that is news.
    pub fn set_trouble(&mut self, trouble: Option<String>) -> bool {
        mem::replace(&mut self.trouble, trouble) != self.trouble
    }

    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    /// Whether the next frame would differ from the last although nothing happens.
    pub fn is_moving(&self) -> bool {
        self.board()
            .is_some_and(|board| board.sweep(&self.shared) < 1.0)
    }

    /// The keys of the screen on show, for its footer and its help.
    pub fn legends(&self) -> Vec<Legend> {
        self.legends_of(self.screen().behaviour())
    }

    pub fn legends_of(&self, screen: &dyn Behaviour) -> Vec<Legend> {
        let mut legends = screen.legends();
        legends.extend(self.keys_everywhere(screen).legends);
        legends
    }

    pub fn set_time(&mut self, now: Duration) {
        self.shared.now = now;
    }

    pub fn set_today(&mut self, today: Day) {
        self.shared.today = today;
    }

    pub fn update(&mut self, input: Input) {
        self.alert
            .take_if(|(_, since)| self.shared.now >= *since + ALERT_TIME);
        // Nothing may be played blind, so a window that is too small is a screen of its own.
        let too_small = (self.fit == Fit::TooSmall).then(|| TooSmallScreen::over(self.screen()));
        let screen = match &too_small {
            Some(too_small) => too_small,
            None => self.screen().behaviour(),
        };
        let input = match input {
            Input::Click(Target::Key(key)) => Input::Key(key),
            Input::Key(key) if !screen.is_typing() => Input::Key(key.as_command()),
            input => input,
        };
        let transition = match self.keys_everywhere(screen).read(&input) {
            _ if input == Input::Interrupt => Transition::Quit,
            Some(Everywhere::Quit) => Transition::Quit,
            Some(Everywhere::Help) => Transition::Help,
            None => match too_small {
                Some(mut too_small) => too_small.update(&input, &mut self.shared),
                None => self.stack.top_mut().update(&input, &mut self.shared),
            },
        };
        self.follow(transition);
    }

    pub fn follow(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => self.stack.push(*screen),
            Transition::Pop => self.stack.pop(),
            Transition::Replace(screen) => {
                self.stack = Stack::new(*screen);
                self.shared.seed.advance();
            }
            Transition::ReplaceBeneath(screen) => self.stack.replace_beneath(*screen),
            Transition::TellBoard(action) => self.stack.tell_board(action, &mut self.shared),
            Transition::BackToBoard(action) => {
                self.stack.uncover_board();
                self.stack.tell_board(action, &mut self.shared);
            }
            Transition::Confirm => {
                self.stack.pop();
                let transition = self.stack.top_mut().confirmed(&mut self.shared);
                self.follow(transition);
            }
            Transition::Leave => {
                self.stack.uncover_board();
                self.stack.pop();
            }
            Transition::Forward(key) => {
                let transition = self
                    .stack
                    .top_mut()
                    .update(&Input::Key(key), &mut self.shared);
                self.follow(transition);
            }
            Transition::Share => {
                if let Some(game) = self.board().map(|board| board.round().game().clone()) {
                    self.stack
                        .push(Screen::Share(ShareScreen::new(&game, &mut self.shared)));
                }
            }
            Transition::Help => self.toggle_help(),
            Transition::HelpWithBoard => {
                self.stack.uncover_board();
                self.toggle_help();
            }
            Transition::Quit => self.end = Some(Effect::Quit),
            Transition::Fail(trouble) => self.end = Some(Effect::Fail(trouble)),
        }
    }

    pub fn drawn(&mut self, fit: Fit) {
        self.fit = fit;
        let hidden_lines = if let Fit::Hides(lines) = fit {
            lines
        } else {
            0
        };
        self.stack.top_mut().fitted(hidden_lines);
    }

    fn keys_everywhere(&self, screen: &dyn Behaviour) -> Keymap<Everywhere> {
        let offers_help = !matches!(self.screen(), Screen::Help(_));
        let (help_label, help_keys, quit_label, quit_keys): (_, &[Key], _, &[Key]) =
            if screen.is_typing() {
                ("f1", &[Key::F1], "ctrl-c", &[])
            } else {
                ("?", &[Key::Char('?'), Key::F1], "q", &[Key::Char('q')])
            };
        let mut keys = Keymap::new();
        keys.bind(help_label, help_keys, Everywhere::Help)
            .footer_if(offers_help, "help", Rank::Vital)
            .help("this help");
        keys.bind(quit_label, quit_keys, Everywhere::Quit)
            .footer("quit", Rank::Vital)
            .help("quit");
        keys
    }

    fn toggle_help(&mut self) {
        if let Screen::Help(_) = self.screen() {
            self.stack.pop();
        } else {
            let help = HelpScreen::new(self.screen().behaviour().topic(), self.legends());
            self.stack.push(Screen::Help(help));
        }
    }
}
