//! The set-up: a form that becomes a match.

use std::num::NonZeroU32;

use tictactoe::{Mark, Rules, Variant};

use super::{
    FormScreen, HelpTopic, MatchesScreen, NetworkScreen, PlayScreen, PuzzleScreen, Screen,
    Transition,
};
use crate::{
    control::{Context, MatchController},
    matches::{MatchSettings, PlayerKind, Seat},
    presets::Preset,
    tui::{
        event::{Input, Step},
        form::{Field, Form, FormAction, FormMessage, NameFields},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SetupRow {
    Name(Seat),
    PlayerKind(Seat),
    Symbol,
    Opener,
    Game,
    Rows,
    Columns,
    WinLength,
    FirstTo,
    Start,
    Network,
    Puzzles,
    Matches,
}

/// How the set-up came to be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SetupOrigin {
    FirstLaunch,
    /// Esc leads back there.
    Menu,
    /// There may be saved matches, so it has a row for those.
    NoMatchInPlay,
}

#[derive(Clone, Debug)]
pub struct SetupScreen {
    focus: usize,
    names: NameFields,
    symbol: Mark,
    opener: Seat,
    preset: Preset,
    custom: Rules,
    first_to: Option<NonZeroU32>,
    /// The name that has the focus was typed just now, so Enter means "next".
    has_just_typed: bool,
    error: Option<String>,
    origin: SetupOrigin,
}

impl SetupScreen {
    pub fn first() -> Screen {
        Self::open(&MatchSettings::default(), SetupOrigin::FirstLaunch)
    }

    pub fn without_a_match(last: &MatchSettings) -> Screen {
        Self::open(last, SetupOrigin::NoMatchInPlay)
    }

    pub fn from_menu(last: &MatchSettings) -> Screen {
        Self::open(last, SetupOrigin::Menu)
    }

    /// Offers the `last` choices.
    fn open(last: &MatchSettings, origin: SetupOrigin) -> Screen {
        let preset = Preset::all()
            .into_iter()
            .find(|preset| preset.variant == Some(last.variant));
        let grid = last.variant.grid();
        Screen::Setup(Self {
            focus: 0,
            names: NameFields::new(&last.players.without_remote()),
            symbol: last.symbol,
            opener: last.opener,
            preset: preset.unwrap_or(Preset::CUSTOM),
            custom: if last.variant.is_resizable() {
                grid
            } else {
                Rules::CLASSIC
            },
            first_to: last.first_to,
            has_just_typed: false,
            error: None,
            origin,
        })
    }

    fn rows(&self) -> Vec<SetupRow> {
        let mut rows = Seat::BOTH.map(SetupRow::Name).to_vec();
        rows.extend([
            SetupRow::PlayerKind(Seat::Second),
            SetupRow::PlayerKind(Seat::First),
        ]);
        rows.extend([SetupRow::Symbol, SetupRow::Opener, SetupRow::Game]);
        if self.preset == Preset::CUSTOM {
            rows.extend([SetupRow::Rows, SetupRow::Columns, SetupRow::WinLength]);
        }
        rows.extend([
            SetupRow::FirstTo,
            SetupRow::Start,
            SetupRow::Network,
            SetupRow::Puzzles,
        ]);
        rows.extend((self.origin == SetupOrigin::NoMatchInPlay).then_some(SetupRow::Matches));
        rows
    }

    fn field(&self, row: SetupRow) -> Field<'_> {
        let kind = |seat| match self.names.kinds[seat] {
            PlayerKind::Human | PlayerKind::Remote => "Human".to_owned(),
            PlayerKind::Computer(level) => format!("Computer, {level}"),
        };
        match row {
            SetupRow::Name(seat) => self.names.field(seat),
            SetupRow::PlayerKind(Seat::Second) => Field::choice("Opponent", kind(Seat::Second)),
            SetupRow::PlayerKind(Seat::First) => Field::choice("Play as", kind(Seat::First)),
            SetupRow::Symbol => Field::choice(
                "Symbol",
                format!("{} for {}", self.symbol, self.names.name(Seat::First)),
            ),
            SetupRow::Opener => Field::choice("Opens", self.names.name(self.opener)),
            SetupRow::Game => Field {
                note: Some(self.preset.summary),
                ..Field::choice("Game", self.preset.name)
            },
            SetupRow::Rows => Field::choice("  Rows", self.custom.rows().to_string()),
            SetupRow::Columns => Field::choice("  Columns", self.custom.cols().to_string()),
            SetupRow::WinLength => Field::choice("  In a row", self.custom.k().to_string()),
            SetupRow::FirstTo => match self.first_to {
                Some(wins) => Field::choice("Length", format!("First to {wins}")),
                None => Field::choice("Length", "Endless"),
            },
            SetupRow::Matches => Field::button("Matches"),
            SetupRow::Puzzles => Field::button("Puzzles"),
            SetupRow::Network => Field::button("Play a friend at another machine"),
            SetupRow::Start => Field::button("Start"),
        }
    }

    fn change(&mut self, row: SetupRow, step: Step) {
        let (rows, cols, k) = (self.custom.rows(), self.custom.cols(), self.custom.k());
        let nudge = |number| step.within(number, usize::MAX);
        match row {
            SetupRow::PlayerKind(seat) => {
                self.names.kinds[seat] = step.cycle(&PlayerKind::ALL, self.names.kinds[seat])
            }
            SetupRow::Symbol => self.symbol = self.symbol.other(),
            SetupRow::Opener => self.opener = self.opener.other(),
            SetupRow::Game => self.preset = step.cycle(&Preset::all(), self.preset),
            SetupRow::Rows => self.resize(nudge(rows), cols),
            SetupRow::Columns => self.resize(rows, nudge(cols)),
            SetupRow::WinLength => {
                self.custom = Rules::new(rows, cols, nudge(k)).unwrap_or(self.custom)
            }
            SetupRow::FirstTo => {
                let wins = self.first_to.map_or(0, NonZeroU32::get);
                self.first_to = NonZeroU32::new(match step {
                    Step::Previous => wins.saturating_sub(1),
                    Step::Next => wins.saturating_add(1),
                });
            }
            SetupRow::Name(_)
            | SetupRow::Start
            | SetupRow::Network
            | SetupRow::Puzzles
            | SetupRow::Matches => {}
        }
    }

    /// k follows the size until the player sets one of their own.
    fn resize(&mut self, rows: usize, cols: usize) {
        let old = self.custom;
        let k = if old.k() == Rules::default_k(old.rows(), old.cols()) {
            Rules::default_k(rows, cols)
        } else {
            old.k().min(rows.max(cols))
        };
        self.custom = Rules::new(rows, cols, k).unwrap_or(old);
    }

    /// Fails if the names are not allowed.
    fn settings(&self) -> Result<MatchSettings, String> {
        Ok(MatchSettings {
            players: self.names.players()?,
            symbol: self.symbol,
            opener: self.opener,
            variant: self
                .preset
                .variant
                .unwrap_or(Variant::Standard(self.custom)),
            first_to: self.first_to,
        })
    }
}

impl FormScreen for SetupScreen {
    const IS_PAGE: bool = true;

    fn form(&self) -> Form<'_> {
        Form {
            title: "New match",
            fields: self.rows().into_iter().map(|row| self.field(row)).collect(),
            focus: self.focus,
            enter: match self.rows()[self.focus] {
                _ if self.has_just_typed => "next",
                SetupRow::Network | SetupRow::Puzzles | SetupRow::Matches => "open",
                _ => "start",
            },
            can_go_back: self.origin == SetupOrigin::Menu,
            message: self.error.as_deref().map(FormMessage::Error),
        }
    }

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.has_just_typed &= focus == self.focus;
        self.focus = focus;
        self.error = None;
        match (action, self.rows()[focus]) {
            (Some(FormAction::Edit), SetupRow::Name(seat)) => {
                self.has_just_typed |= self.names.edit(seat, input)
            }
            (Some(FormAction::Enter), _) if self.has_just_typed => {
                self.has_just_typed = false;
                self.focus += 1;
            }
            (Some(FormAction::Enter), SetupRow::Matches) => {
                return Transition::push(MatchesScreen::open(None, cx));
            }
            (Some(FormAction::Enter), SetupRow::Puzzles) => {
                return Transition::push(PuzzleScreen::daily(cx));
            }
            (Some(FormAction::Enter), row) => match self.settings() {
                Ok(settings) if row == SetupRow::Network => {
                    return Transition::push(NetworkScreen::open(settings, false));
                }
                Ok(settings) => return PlayScreen::switch_to(MatchController::new(settings), cx),
                Err(error) => self.error = Some(error),
            },
            (Some(FormAction::Change(step)), row) => self.change(row, step),
            (Some(FormAction::Back), _) => return Transition::Pop(None),
            _ => {}
        }
        Transition::Stay
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "New match",
            "Enter starts the match from any of its rows, except just after you have typed a name. Opponent \
             is the second player, and Play as the first: give both to the computer to watch it play.",
        )
    }
}
