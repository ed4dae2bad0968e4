//! The screens that can lie over the board, and where each action goes.

use std::time::Duration;

use super::{
    Action, App, Match, MenuItem, OptionRow, Play, Request, ResetChoice, Review, Settings,
    list::{Gesture, navigate},
    records::RecordsScreen,
    setup::Setup,
};

/// Each variant holds all the state of its screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Screen {
    Setup(Setup),
    Menu(MenuItem),
    Options(OptionRow),
    ConfirmReset(ResetChoice),
    Help {
        scroll: usize,
    },
    Records(RecordsScreen),
    Review(Review),
    /// A second board, played like the first, whose results do not count.
    Practice(Play),
}

#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Quit,
}

impl App {
    pub(super) fn dispatch(&mut self, action: Action, now: Duration) -> Flow {
        let can_go_back = self.can_go_back();
        match (action, self.screens.last_mut()) {
            (Action::Quit, _) => return Flow::Quit,
            (Action::Back, _) if can_go_back => self.close(),
            (Action::Help | Action::Confirm, Some(Screen::Help { .. })) => self.close(),
            (Action::Help, _) => self.screens.push(Screen::Help { scroll: 0 }),
            (Action::Menu, None | Some(Screen::Practice(_))) => {
                self.screens.push(Screen::Menu(MenuItem::Resume))
            }
            (Action::Review, None) if self.play.contest.is_over() => self
                .screens
                .extend(Review::new(self.play.contest.clone()).map(Screen::Review)),
            (_, None | Some(Screen::Practice(_))) => self.play_on(action, now),
            (Action::ScrollTo(line), Some(Screen::Help { scroll })) => *scroll = line,
            (_, Some(Screen::Help { .. })) => {}
            (Action::Confirm, Some(Screen::Review(review))) => {
                let practice = Play::new(review.contest.practice_from(review.practice_from()));
                self.screens.push(Screen::Practice(practice));
            }
            (_, Some(Screen::Review(review))) => review.update(action),
            (_, Some(Screen::Records(records))) => {
                let review = records.update(action).and_then(Review::new);
                self.screens.extend(review.map(Screen::Review));
            }
            (_, Some(Screen::Setup(setup))) => {
                if let Some(settings) = setup.update(action) {
                    self.start_match(settings);
                }
            }
            (_, Some(&mut Screen::Menu(focus))) => return self.use_menu(focus, action, now),
            (_, Some(Screen::Options(row))) => match navigate(&OptionRow::ALL, row, action) {
                Some(gesture) if *row == OptionRow::Back && gesture.presses() => self.close(),
                Some(gesture) => {
                    self.options.change(*row, gesture.step());
                    self.requests.push(Request::SaveOption(*row, self.options));
                }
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

    pub fn start_match(&mut self, settings: Settings) {
        self.play = Play::new(Match::new(settings));
        (self.serial, self.saved) = (self.serial + 1, None);
        self.chance.advance();
        self.screens.clear();
    }

    fn play_on(&mut self, action: Action, now: Duration) {
        let (digits, round) = (self.options.digits, self.play().contest.round());
        self.play_mut().update(action, digits, now);
        if action == Action::Restart || self.play().contest.round() != round {
            self.chance.advance();
        }
    }

    fn use_menu(&mut self, mut focus: MenuItem, action: Action, now: Duration) -> Flow {
        let gesture = navigate(&MenuItem::all_for(&self.play().contest), &mut focus, action);
        if let Some(screen) = self.screens.last_mut() {
            *screen = Screen::Menu(focus);
        }
        match gesture {
            Some(gesture) if focus == MenuItem::Level => {
                self.play_mut().contest.change_level(gesture.step())
            }
            Some(gesture) if gesture.presses() => return self.choose(focus, now),
            _ => {}
        }
        Flow::Continue
    }

    fn choose(&mut self, item: MenuItem, now: Duration) -> Flow {
        let action = match item {
            MenuItem::Resume | MenuItem::Level => None,
            MenuItem::Restart => Some(Action::Restart),
            MenuItem::Swap => Some(Action::Swap),
            MenuItem::LeavePractice => Some(Action::Back),
            MenuItem::Quit => Some(Action::Quit),
            MenuItem::NewMatch => {
                return self.open(Screen::Setup(Setup::new(self.play.contest.settings())));
            }
            MenuItem::ResetScore => return self.open(Screen::ConfirmReset(ResetChoice::Keep)),
            MenuItem::Options => return self.open(Screen::Options(OptionRow::Digits)),
            MenuItem::Records => {
                self.requests.push(Request::ReadRecords);
                return self.open(Screen::Records(RecordsScreen::default()));
            }
            MenuItem::Help => return self.open(Screen::Help { scroll: 0 }),
        };
        self.close();
        action.map_or(Flow::Continue, |action| self.dispatch(action, now))
    }

    fn open(&mut self, screen: Screen) -> Flow {
        self.screens.push(screen);
        Flow::Continue
    }

    fn close(&mut self) {
        self.screens.pop();
    }
}
