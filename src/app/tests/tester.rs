//! Plays the app as a person would, with the engine answering only when it is told to.

use std::{sync::atomic::AtomicBool, time::Duration};

use fastrand::Rng;
use tictactoe::{Cell, Level, Rules, Variant};

use crate::{
    app::{
        App, Effect, Finding, Input, Key, Options, Question, Report, Screen, Seed, Step, Target,
        Task,
        board::Board,
        form::{Control, Form},
        friend::{News, Plan},
        puzzles::{Attempt, Recipe},
        screens::{PlayScreen, SetupScreen},
        status::Status,
    },
    matches::{BySeat, Mover, Players, Seat, Settings},
};

#[derive(Clone)]
pub struct Tester {
    pub app: App,
    /// All that the app has asked for.
    pub effects: Vec<Effect>,
}

impl Tester {
    pub fn on(first: Screen) -> Self {
        let app = App::new(
            first,
            Options::default(),
            Seed {
                value: 1,
                exact: true,
            },
        );
        Self {
            app,
            effects: Vec::new(),
        }
        .catch_up()
    }

    pub fn at_setup() -> Self {
        Self::on(Screen::Setup(SetupScreen::first()))
    }

    pub fn playing(names: [&str; 2], movers: [Mover; 2], settings: Settings) -> Self {
        let players = Players::new(BySeat(names), BySeat(movers)).unwrap();
        Self::on(PlayScreen::new_match(Settings {
            players,
            ..settings
        }))
    }

    pub fn ann_and_ben_on(rules: Rules) -> Self {
        Self::ann_and_ben_at(Variant::Standard(rules))
    }

    pub fn ann_and_ben_at(variant: Variant) -> Self {
        Self::playing(
            ["Ann", "Ben"],
            [Mover::Human; 2],
            Settings {
                variant,
                ..Settings::default()
            },
        )
    }

    pub fn ann_and_ben() -> Self {
        Self::ann_and_ben_on(Rules::CLASSIC)
    }

    pub fn ann_against(level: Level, opener: Seat) -> Self {
        Self::playing(
            ["Ann", ""],
            [Mover::Human, Mover::Computer(level)],
            Settings {
                opener,
                ..Settings::default()
            },
        )
    }

    pub fn two_computers() -> Self {
        Self::playing(
            ["", ""],
            [Mover::Computer(Level::Expert); 2],
            Settings::default(),
        )
    }

    pub fn at_puzzle(length: u32, seed: u64) -> Self {
        let mut tester = Self::at_setup();
        tester.app.open_puzzles(Recipe { length, seed });
        tester.catch_up().engine_answers()
    }

    pub fn hears(mut self, news: News) -> Self {
        self.app.hear_news(news);
        self.catch_up()
    }

    pub fn with_plan(plan: Plan) -> Self {
        let mut tester = Self::at_setup();
        tester.app.open_lobby(plan);
        tester.app.report(Report::Found(Finding::Nothing));
        tester.catch_up()
    }

    pub fn input(mut self, input: Input) -> Self {
        self.app.update(input);
        self.catch_up()
    }

    pub fn press(self, key: Key) -> Self {
        self.input(Input::Key(key))
    }

    /// Presses the key of each character.
    pub fn types(self, text: &str) -> Self {
        text.chars().map(Key::Char).fold(self, Self::press)
    }

    /// Plays each of `cells` by the prompt.
    pub fn places(self, cells: &str) -> Self {
        cells.split(' ').fold(self, |tester, cell| {
            tester.types(":").types(cell).press(Key::Enter)
        })
    }

    pub fn undo(self) -> Self {
        self.types("u")
    }

    pub fn redo(self) -> Self {
        self.types("y")
    }

    pub fn restart(self) -> Self {
        self.types("r")
    }

    pub fn swap(self) -> Self {
        self.types("s")
    }

    pub fn call_draw(self) -> Self {
        self.types("d")
    }

    pub fn hint(self) -> Self {
        self.types("t").engine_answers()
    }

    pub fn review(self) -> Self {
        self.types("v").engine_answers()
    }

    pub fn values(self) -> Self {
        self.types("a").engine_answers()
    }

    pub fn menu(self) -> Self {
        self.types("m")
    }

    pub fn help(self) -> Self {
        self.press(Key::F1)
    }

    pub fn back(self) -> Self {
        self.press(Key::Esc)
    }

    /// Moves down to the row with `label`.
    #[track_caller]
    pub fn go_to(mut self, label: &str) -> Self {
        for _ in 0..self.form().fields.len() {
            let form = self.form();
            if form.fields[form.focus].label.trim() == label {
                return self;
            }
            self = self.press(Key::Down);
        }
        panic!("there is no row {label}");
    }

    #[track_caller]
    pub fn choose(self, label: &str) -> Self {
        self.go_to(label).press(Key::Enter)
    }

    /// Turns the choice with `label` until it shows `value`.
    #[track_caller]
    pub fn set(mut self, label: &str, value: &str) -> Self {
        self = self.go_to(label);
        for _ in 0..20 {
            let form = self.form();
            if matches!(&form.fields[form.focus].control, Control::Choice(shown) if shown == value)
            {
                return self;
            }
            self = self.press(Key::Right);
        }
        panic!("{label} is never {value}");
    }

    pub fn waits(mut self, milliseconds: u64) -> Self {
        self.app
            .set_time(self.app.shared().now + Duration::from_millis(milliseconds));
        self
    }

    pub fn question(&self) -> Option<Question> {
        self.app.asked.clone()
    }

    /// Answers one question, if there is one. A hasty answer takes no time on any board.
    pub fn engine_answers_once(mut self, is_hasty: bool) -> Self {
        if let Some(question) = self.question() {
            let answer = question.answer(&AtomicBool::new(is_hasty)).unwrap();
            self.app.answer(&question, answer);
        }
        self.catch_up()
    }

    pub fn engine_answers(mut self) -> Self {
        while self.question().is_some() {
            self = self.engine_answers_once(false);
        }
        self
    }

    /// One random input, or an answer of the engine's.
    pub fn stir(self, rng: &mut Rng) -> Self {
        if let Some(question) = self.question().filter(|_| rng.bool()) {
            let is_hasty = match question.task {
                Task::Reply(game, _)
                | Task::Hint(game)
                | Task::Values(game, _)
                | Task::Review(game, _) => game.grid().cells().count() > 16,
                Task::MakePuzzle(_) | Task::SolvePuzzle(..) => false,
            };
            return self.engine_answers_once(is_hasty);
        }
        use Key::{Backspace, ClearLine, Delete, Down, End, Enter, Esc, Home, Left, Right, Up};
        let step = if rng.bool() {
            Step::Next
        } else {
            Step::Previous
        };
        let input = match rng.u8(..12) {
            0..3 => Input::Key(Key::Char(rng.digit(10))),
            3 => Input::Click(Target::Cell(Cell::new(rng.usize(..6), rng.usize(..6)))),
            4 => Input::Click(Target::Row(rng.usize(..12), step)),
            5 => Input::Paste(
                rng.choice(["a", "b2", " 山", "\u{301}\x1b\u{200d}"])
                    .unwrap()
                    .to_owned(),
            ),
            6 | 7 => Input::Key(Key::Char(
                rng.choice("uuyrstdvmaan?: ".as_bytes())
                    .map(|&c| c.into())
                    .unwrap(),
            )),
            8 => Input::Key(
                rng.choice([Backspace, Delete, ClearLine, Home, End])
                    .unwrap(),
            ),
            _ => Input::Key(
                rng.choice([Up, Down, Left, Right, Enter, Enter, Esc])
                    .unwrap(),
            ),
        };
        self.waits(1000).input(input)
    }

    pub fn board(&self) -> &Board {
        self.app.board().unwrap()
    }

    #[track_caller]
    pub fn attempt(&self) -> &Attempt {
        match self.app.screen() {
            Screen::Puzzle(screen) => screen.attempt.as_ref().unwrap(),
            other => panic!("there is no puzzle on {other:?}"),
        }
    }

    pub fn moves(&self) -> usize {
        self.board().round().moves().len()
    }

    /// The first player's wins, the second player's, and the draws.
    pub fn score(&self) -> [u32; 3] {
        let score = self.board().match_().score();
        [
            score.wins[Seat::First],
            score.wins[Seat::Second],
            score.draws,
        ]
    }

    pub fn headline(&self) -> String {
        self.status().headline
    }

    pub fn detail(&self) -> String {
        self.status().detail.unwrap_or_default()
    }

    #[track_caller]
    pub fn form(&self) -> Form<'_> {
        match self.app.screen() {
            Screen::Setup(screen) => screen.form(),
            Screen::Menu(screen) => screen.form(),
            Screen::Network(screen) => screen.form(),
            Screen::Rename(screen) => screen.form(),
            Screen::Options(screen) => screen.form(),
            Screen::Confirm(screen) => screen.form(),
            other => panic!("there is no form on {other:?}"),
        }
    }

    fn status(&self) -> Status {
        let digits = self.app.options().digits;
        match self.app.screen() {
            Screen::Review(screen) => screen.review.status(digits),
            Screen::Puzzle(_) => self.attempt().status(digits),
            _ => Status::of(self.board(), digits),
        }
    }

    fn catch_up(mut self) -> Self {
        self.effects.extend(self.app.effects());
        self
    }
}
