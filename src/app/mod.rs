//! The game's state, and how an [`Action`] changes it.
//!
//! Nothing here touches a terminal, a clock or a file: the time is passed in and [`Effect`]s are
//! handed back, so whole matches run in unit tests. That includes searching: the app only puts a
//! [`Question`], and whoever drives it decides when and on which thread to answer.

mod action;
mod contest;
mod history;
mod list;
mod menu;
mod name;
pub mod notation;
mod options;
mod play;
pub mod records;
pub mod review;
mod screen;
mod seat;
mod settings;
pub mod setup;
pub mod status;
#[cfg(test)]
pub mod tests;
mod thinking;

use std::time::Duration;

pub use action::{Action, Effect, Report, Request};
pub use contest::{Match, RoundResult, Score};
pub use history::History;
pub use list::Step;
pub use menu::{MenuItem, ResetChoice};
pub use name::Name;
pub use notation::Digits;
pub use options::{Colours, OptionRow, Options};
pub use play::{Hint, Play};
pub use review::Review;
use screen::Flow;
pub use screen::Screen;
pub use seat::{BySeat, Seat};
pub use settings::{Players, Settings};
use setup::Setup;
pub use thinking::{Answer, Purpose, Question, Seed};

/// An alert stays until the first key after this long, so that fast play cannot hide it.
const ALERT_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct App {
    play: Play,
    /// A stack: the last one has the keys, and Esc returns to the one below.
    screens: Vec<Screen>,
    options: Options,
    chance: Seed,
    /// What the engine is working on.
    asked: Option<Question>,
    /// Counts the matches of this run.
    serial: u64,
    /// The match as the store last heard of it.
    saved: Option<Match>,
    requests: Vec<Request>,
    /// News of the saved files, and when it came.
    alert: Option<(String, Duration)>,
}

impl App {
    /// Starts at the board.
    pub fn playing(contest: Match, options: Options, chance: Seed) -> Self {
        Self {
            play: Play::new(contest),
            screens: Vec::new(),
            options,
            chance,
            asked: None,
            serial: 1,
            saved: None,
            requests: Vec::new(),
            alert: None,
        }
    }

    /// Starts at the board of a saved match, and says so.
    pub fn resuming(contest: Match, options: Options, chance: Seed) -> Self {
        let mut app = Self {
            serial: 0,
            ..Self::playing(contest, options, chance)
        };
        app.play.notice = Some(status::Notice::Resumed);
        app.play.cursor = app
            .play
            .contest
            .game()
            .moves()
            .last()
            .copied()
            .unwrap_or(app.play.cursor);
        app
    }

    /// Starts at the set-up.
    pub fn setting_up(options: Options, chance: Seed) -> Self {
        let settings = Settings::default();
        let screens = vec![Screen::Setup(Setup::new(&settings))];
        Self {
            screens,
            ..Self::playing(Match::new(settings), options, chance)
        }
    }

    /// The board that is being played on: the practice if there is one, or else the match.
    pub fn play(&self) -> &Play {
        let practice = self.screens.iter().find_map(|screen| {
            if let Screen::Practice(play) = screen {
                Some(play)
            } else {
                None
            }
        });
        practice.unwrap_or(&self.play)
    }

    fn play_mut(&mut self) -> &mut Play {
        let practice = self.screens.iter_mut().find_map(|screen| {
            if let Screen::Practice(play) = screen {
                Some(play)
            } else {
                None
            }
        });
        practice.unwrap_or(&mut self.play)
    }

    /// The screen that has the keys; `None` when the match has them.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last()
    }

    /// The review, if its board is the one on show.
    pub fn review(&self) -> Option<&Review> {
        let board = self
            .screens
            .iter()
            .rfind(|screen| matches!(screen, Screen::Review(_) | Screen::Practice(_)));
        if let Some(Screen::Review(review)) = board {
            Some(review)
        } else {
            None
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn alert(&self) -> Option<&str> {
        self.alert.as_ref().map(|(text, _)| text.as_str())
    }

    /// The first set-up has no match behind it.
    pub fn has_match(&self) -> bool {
        !matches!(self.screens.first(), Some(Screen::Setup(_)))
    }

    pub fn can_go_back(&self) -> bool {
        self.screens.len() > usize::from(!self.has_match())
    }

    /// `now` is the time since any fixed moment.
    pub fn update(&mut self, action: Action, now: Duration) -> Vec<Effect> {
        self.alert.take_if(|(_, since)| now >= *since + ALERT_TIME);
        match self.dispatch(action, now) {
            Flow::Continue => self.effects(),
            Flow::Quit => vec![Effect::Quit],
        }
    }

    /// Plays a typed digit or coordinate. `text` must be safe to print.
    pub fn enter(&mut self, text: &str) -> Vec<Effect> {
        self.play.enter(text, self.options.digits);
        self.effects()
    }

    /// Takes the engine's answer, unless its question has been overtaken.
    pub fn answer(&mut self, question: &Question, answer: Answer, now: Duration) -> Vec<Effect> {
        if self.asked.take_if(|asked| asked == question).is_some() {
            match (self.screens.last_mut(), answer) {
                (Some(Screen::Review(review)), Answer::Analysis(analysis)) => {
                    review.record(&question.game, analysis)
                }
                _ => self.play_mut().answer(answer, now),
            }
        }
        self.effects()
    }

    pub fn report(&mut self, report: Report, now: Duration) {
        match report {
            Report::Alert(text) => {
                let text = self
                    .alert
                    .take()
                    .map_or_else(|| text.clone(), |(earlier, _)| format!("{earlier}\n{text}"));
                self.alert = Some((text, now));
            }
            Report::Records(records) => {
                if let Some(Screen::Records(screen)) = self
                    .screens
                    .iter_mut()
                    .find(|screen| matches!(screen, Screen::Records(_)))
                {
                    screen.records = Some(records);
                }
            }
        }
    }

    /// What must be done to catch up with the state. Deriving this, instead of asking each action to
    /// say so, means that none can forget to. Call it once at the start too.
    pub fn effects(&mut self) -> Vec<Effect> {
        let contest = &self.play.contest;
        if self.has_match() && self.saved.as_ref() != Some(contest) {
            self.saved = Some(contest.clone());
            self.requests.push(Request::SaveMatch {
                contest: Box::new(contest.clone()),
                serial: self.serial,
            });
        }
        let mut effects: Vec<Effect> = self.requests.drain(..).map(Effect::Store).collect();
        let question = self.question();
        if self.asked != question {
            self.asked.clone_from(&question);
            effects.push(question.map_or(Effect::StopThinking, Effect::Think));
        }
        effects
    }

    fn question(&self) -> Option<Question> {
        let (purpose, game) = match self.screen() {
            Some(Screen::Review(review)) => (Purpose::Review, review.next_to_analyse()?),
            _ => (self.play().wants()?, self.play().contest.game().clone()),
        };
        Some(Question {
            purpose,
            game,
            chance: self.chance,
        })
    }
}
