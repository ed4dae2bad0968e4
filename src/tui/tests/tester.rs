//! Plays the app as a person would, with the engine answering only when it is told to.

use std::{sync::atomic::AtomicBool, time::Duration};

use fastrand::Rng;
use tictactoe::{Cell, Level, Rules, Variant};

use crate::{
    control::{
        Attempt, Context, Effect, EngineQuery, EngineResult, EngineTask, Engines, FirstPuzzle,
        LaunchTarget, MatchController, ReviewController, tests::context,
    },
    matches::{
        BySeat, HostOrJoin, Match, MatchSettings, PlayerKind, Players, Seat,
        progress::{PuzzleSeed, PuzzleSpec, Series},
    },
    net::NetEvent,
    store::StoreEvent,
    tui::{
        app::App,
        event::{ClickTarget, Event, Input, Key, Step},
        form::{FieldKind, Form},
        screens::{FormScreen, Screen},
    },
    wording::{self, Status, join_sentences},
};

/// It stands in for the event loop.
#[derive(Clone)]
pub struct Tester {
    pub app: App,
    pub cx: Context,
    /// All that the app has asked for.
    pub effects: Vec<Effect>,
}

impl Tester {
    pub fn start(start: LaunchTarget) -> Self {
        let mut cx = context();
        let app = App::new(start, &mut cx);
        Self {
            app,
            cx,
            effects: Vec::new(),
        }
        .collect_effects()
    }

    pub fn at_home() -> Self {
        Self::start(LaunchTarget::Home)
    }

    pub fn playing(names: [&str; 2], kinds: [PlayerKind; 2], settings: MatchSettings) -> Self {
        let players = Players::new(BySeat(names), BySeat(kinds)).unwrap();
        Self::start(LaunchTarget::NewMatch(MatchSettings {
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
            [PlayerKind::Human, PlayerKind::Human],
            MatchSettings {
                variant,
                ..MatchSettings::default()
            },
        )
    }

    pub fn ann_and_ben() -> Self {
        Self::ann_and_ben_on(Rules::CLASSIC)
    }

    pub fn ann_against(level: Level, opener: Seat) -> Self {
        Self::playing(
            ["Ann", ""],
            [PlayerKind::Human, PlayerKind::Computer(level)],
            MatchSettings {
                opener,
                ..MatchSettings::default()
            },
        )
    }

    pub fn two_computers() -> Self {
        Self::playing(
            ["", ""],
            [
                PlayerKind::Computer(Level::Expert),
                PlayerKind::Computer(Level::Expert),
            ],
            MatchSettings::default(),
        )
    }

    pub fn at_puzzle(length: u32, seed: u64) -> Self {
        let (series, seed) = (Series::MAIN, PuzzleSeed::Number(seed));
        Self::at_puzzle_of(PuzzleSpec {
            series,
            length,
            seed,
        })
    }

    pub fn at_puzzle_of(first: PuzzleSpec) -> Self {
        let last_settings = None;
        Self::start(LaunchTarget::Puzzles {
            first: FirstPuzzle::Chosen(first),
            last_settings,
        })
        .engine_answers()
    }

    pub fn in_lobby(plan: HostOrJoin) -> Self {
        Self::start(LaunchTarget::Lobby {
            plan,
            may_resume: false,
        })
    }

    pub fn gets(mut self, event: Event) -> Self {
        self.app.on_event(&event, &mut self.cx);
        self.collect_effects()
    }

    pub fn network_reports(self, event: NetEvent) -> Self {
        let id = self.app.endpoint().unwrap().id;
        self.gets(Event::Net(id, &event))
    }

    pub fn store_answers(self, event: StoreEvent) -> Self {
        self.gets(Event::Store(&event))
    }

    /// Answers the lobby's search for a saved match.
    pub fn store_finds(self, saved: Option<Match>) -> Self {
        let Screen::Lobby(lobby) = self.app.top() else {
            panic!("there is no lobby")
        };
        let plan = Box::new(lobby.controller.plan().clone());
        self.store_answers(StoreEvent::Found(plan, saved.map(Box::new)))
    }

    pub fn input(mut self, input: Input) -> Self {
        self.app.on_input(&input, &mut self.cx);
        self.collect_effects()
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
            tester.open_prompt().types(cell).press(Key::Enter)
        })
    }

    /// Plays each digit's cell of the 3x3 board, for whoever is to move.
    pub fn plays(self, digits: &str) -> Self {
        assert!(digits.chars().all(|c| c.is_ascii_digit()), "{digits}");
        self.types(digits)
    }

    /// The first player wins on the diagonal, after the second has thrown the draw away with move 2.
    pub fn opener_wins(self) -> Self {
        self.plays("12569")
    }

    pub fn ends_in_a_draw(self) -> Self {
        self.plays("213546879")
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

    pub fn accept(self) -> Self {
        self.types("y")
    }

    pub fn decline(self) -> Self {
        self.types("n")
    }

    pub fn space(self) -> Self {
        self.types(" ")
    }

    pub fn open_prompt(self) -> Self {
        self.types(":")
    }

    pub fn show_solution(self) -> Self {
        self.types("s").engine_answers()
    }

    pub fn next_puzzle(self) -> Self {
        self.types("n")
    }

    pub fn ask_for_hint(self) -> Self {
        self.types("t")
    }

    pub fn ask_for_review(self) -> Self {
        self.types("v")
    }

    pub fn toggle_values(self) -> Self {
        self.types("a")
    }

    pub fn resign(self) -> Self {
        self.menu().choose("Resign").choose("Yes, resign")
    }

    /// In a match in which only one player is at this keyboard.
    pub fn renames(self, name: &str) -> Self {
        self.menu()
            .choose("Players")
            .press(Key::ClearLine)
            .types(name)
            .press(Key::Enter)
    }

    pub fn hint(self) -> Self {
        self.ask_for_hint().engine_answers()
    }

    pub fn review(self) -> Self {
        self.ask_for_review().engine_answers()
    }

    pub fn values(self) -> Self {
        self.toggle_values().engine_answers()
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

    pub fn choose_more(self) -> Self {
        self.choose("More")
    }

    /// Turns the choice with `label` until it shows `value`.
    #[track_caller]
    pub fn set(mut self, label: &str, value: &str) -> Self {
        self = self.go_to(label);
        for _ in 0..20 {
            let form = self.form();
            if matches!(&form.fields[form.focus].kind, FieldKind::Choice(shown) if shown == value) {
                return self;
            }
            self = self.press(Key::Right);
        }
        panic!("{label} is never {value}");
    }

    pub fn waits(mut self, milliseconds: u64) -> Self {
        self.cx.now += Duration::from_millis(milliseconds);
        self
    }

    pub fn is_animating(&self) -> bool {
        self.app.is_animating(&self.cx)
    }

    pub fn query(&self) -> Option<EngineQuery> {
        self.cx.query().cloned()
    }

    pub fn engine_returns(mut self, query: &EngineQuery, result: &EngineResult) -> Self {
        if self.cx.finish_query(query) {
            self.gets(Event::Engine(&query.task, result))
        } else {
            self
        }
    }

    /// A hasty search takes no time on any board.
    pub fn engine_runs(self, query: &EngineQuery, is_hasty: bool) -> Self {
        let result = query
            .run(&mut Engines::default(), &AtomicBool::new(is_hasty))
            .unwrap();
        self.engine_returns(query, &result)
    }

    /// Runs every part of one query, if one is wanted.
    pub fn engine_answers_once(self, is_hasty: bool) -> Self {
        let parts = self.query().into_iter().flat_map(|query| query.parts());
        parts.fold(self, |game, part| game.engine_runs(&part, is_hasty))
    }

    pub fn engine_answers(mut self) -> Self {
        while self.query().is_some() {
            self = self.engine_answers_once(false);
        }
        self
    }

    /// One random input, or an answer of the engine's.
    pub fn random_step(self, rng: &mut Rng) -> Self {
        if let Some(query) = self.query().filter(|_| rng.bool()) {
            let is_hasty = match &query.task {
                EngineTask::Move(game, _)
                | EngineTask::BotMove(game, ..)
                | EngineTask::Swap2(game, ..)
                | EngineTask::Hint(game)
                | EngineTask::Values(game, _) => game.rules().cells().count() > 16,
                EngineTask::Review(task) => task.game.rules().cells().count() > 16,
                EngineTask::Puzzle(_) => false,
            };
            // Parts can finish in any order, and the player may act before the last one does.
            let mut parts = query.parts();
            rng.shuffle(&mut parts);
            let finished = parts.iter().take(rng.usize(1..=2 * parts.len()));
            return finished.fold(self, |game, part| game.engine_runs(part, is_hasty));
        }
        use Key::{Backspace, ClearLine, Delete, Down, End, Enter, Esc, Home, Left, Right, Up};
        let step = if rng.bool() {
            Step::Next
        } else {
            Step::Previous
        };
        let input = match rng.u8(..12) {
            0..3 => Input::Key(Key::Char(rng.digit(10))),
            3 => Input::Click(ClickTarget::Cell(Cell::new(rng.usize(..6), rng.usize(..6)))),
            4 => Input::Click(ClickTarget::Row(rng.usize(..12), step)),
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

    pub fn controller(&self) -> &MatchController {
        self.app.board().unwrap().controller
    }

    pub fn cursor(&self) -> Cell {
        self.app.board().unwrap().state.cursor
    }

    #[track_caller]
    pub fn attempt(&self) -> &Attempt {
        match self.app.top() {
            Screen::Puzzle(screen) => screen.controller.attempt().unwrap(),
            other => panic!("there is no puzzle on {other:?}"),
        }
    }

    #[track_caller]
    pub fn open_review(&self) -> &ReviewController {
        match self.app.top() {
            Screen::Review(screen) => &screen.controller,
            other => panic!("there is no review on {other:?}"),
        }
    }

    pub fn moves(&self) -> usize {
        self.controller().round().moves().len()
    }

    /// The first player's wins, the second player's, and the draws.
    pub fn score(&self) -> [u32; 3] {
        let score = self.controller().match_().score();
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
        join_sentences(&self.status().details)
    }

    #[track_caller]
    pub fn form(&self) -> Form<'_> {
        match self.app.top() {
            Screen::Home(screen) => screen.form(),
            Screen::Menu(screen) => screen.form(),
            Screen::Network(screen) => screen.form(),
            Screen::Players(screen) => screen.form(),
            Screen::Options(screen) => screen.form(),
            Screen::Confirm(screen) => screen.form(),
            other => panic!("there is no form on {other:?}"),
        }
    }

    fn status(&self) -> Status {
        let digits = self.cx.options.digits;
        let notice = self
            .app
            .board()
            .and_then(|board| board.state.notice.as_ref());
        match self.app.top() {
            Screen::Review(screen) => wording::coach::review::status(&screen.controller, digits),
            Screen::Puzzle(screen) => screen.status(&self.cx).unwrap(),
            _ => wording::play::status(self.controller(), notice, self.cursor(), digits),
        }
    }

    fn collect_effects(mut self) -> Self {
        if let Some(stopped) = self.cx.set_endpoint(self.app.endpoint()) {
            self.app
                .on_event(&Event::Net(stopped, &NetEvent::Disconnected), &mut self.cx);
        }
        self.cx.set_engine_task(self.app.engine_task());
        self.effects.extend(self.cx.take_effects());
        self
    }
}
