//! The set-up: a form that becomes a match.

use std::num::NonZeroU32;

use tictactoe::{Mark, Rules, Variant};

use super::{
    Behaviour, MatchesScreen, NetworkScreen, PlayScreen, PuzzleScreen, Screen, Topic, Transition,
};
use crate::{
    app::{
        Input, Key, Legend, Preset, Shared, Step,
        form::{Field, Form, Gesture, Remark},
        names::Names,
    },
    matches::{Mover, Seat, Settings},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Name(Seat),
    Mover(Seat),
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

/// Where else the set-up leads. Without a match in play there is no screen beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WayOut {
    None,
    Back,
    Matches,
}

#[derive(Clone, Debug)]
pub struct SetupScreen {
    focus: usize,
    names: Names,
    symbol: Mark,
    opener: Seat,
    preset: Preset,
    custom: Rules,
    first_to: Option<NonZeroU32>,
    /// The name that has the focus was typed just now, so Enter means "next".
    has_just_typed: bool,
    objection: Option<String>,
    way_out: WayOut,
}

impl SetupScreen {
    pub fn first() -> Self {
        Self {
            way_out: WayOut::None,
            ..Self::after(&Settings::default())
        }
    }

    /// With no match in play, but a way to those that are kept. It offers the `last` settings.
    pub fn without_a_match(last: &Settings) -> Self {
        Self {
            way_out: WayOut::Matches,
            ..Self::after(last)
        }
    }

    /// Offers the `last` choices.
    pub fn after(last: &Settings) -> Self {
        let preset = Preset::all()
            .into_iter()
            .find(|preset| preset.variant == Some(last.variant));
        let grid = last.variant.grid();
        Self {
            focus: 0,
            names: Names::new(&last.players.without_a_friend()),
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
            objection: None,
            way_out: WayOut::Back,
        }
    }

    pub fn form(&self) -> Form<'_> {
        Form {
            title: "New match",
            fields: self
                .items()
                .into_iter()
                .map(|item| self.field(item))
                .collect(),
            focus: self.focus,
            enter: match self.items()[self.focus] {
                _ if self.has_just_typed => "next",
                Item::Network | Item::Puzzles | Item::Matches => "open",
                _ => "start",
            },
            remark: self.objection.as_deref().map(Remark::Objection),
        }
    }

    fn items(&self) -> Vec<Item> {
        let mut items = Seat::BOTH.map(Item::Name).to_vec();
        items.extend([Item::Mover(Seat::Second), Item::Mover(Seat::First)]);
        items.extend([Item::Symbol, Item::Opener, Item::Game]);
        if self.preset == Preset::CUSTOM {
            items.extend([Item::Rows, Item::Columns, Item::WinLength]);
        }
        items.extend([Item::FirstTo, Item::Start, Item::Network, Item::Puzzles]);
        items.extend((self.way_out == WayOut::Matches).then_some(Item::Matches));
        items
    }

    fn field(&self, item: Item) -> Field<'_> {
        let mover = |seat| match self.names.movers[seat] {
            Mover::Human | Mover::Friend => "Human".to_owned(),
            Mover::Computer(level) => format!("Computer, {level}"),
        };
        match item {
            Item::Name(seat) => self.names.field(seat),
            Item::Mover(Seat::Second) => Field::choice("Opponent", mover(Seat::Second)),
            Item::Mover(Seat::First) => Field::choice("Play as", mover(Seat::First)),
            Item::Symbol => Field::choice(
                "Symbol",
                format!("{} for {}", self.symbol, self.names.name(Seat::First)),
            ),
            Item::Opener => Field::choice("Opens", self.names.name(self.opener)),
            Item::Game => Field {
                note: Some(self.preset.idea),
                ..Field::choice("Game", self.preset.name)
            },
            Item::Rows => Field::choice("  Rows", self.custom.rows().to_string()),
            Item::Columns => Field::choice("  Columns", self.custom.cols().to_string()),
            Item::WinLength => Field::choice("  In a row", self.custom.k().to_string()),
            Item::FirstTo => match self.first_to {
                Some(wins) => Field::choice("Length", format!("First to {wins}")),
                None => Field::choice("Length", "Endless"),
            },
            Item::Matches => Field::button("Matches"),
            Item::Puzzles => Field::button("Puzzles"),
            Item::Network => Field::button("Play a friend at another machine"),
            Item::Start => Field::button("Start"),
        }
    }

    fn change(&mut self, item: Item, step: Step) {
        let (rows, cols, k) = (self.custom.rows(), self.custom.cols(), self.custom.k());
        let nudge = |number| step.within(number, usize::MAX);
        match item {
            Item::Mover(seat) => {
                self.names.movers[seat] = step.cycle(&Mover::ALL, self.names.movers[seat])
            }
            Item::Symbol => self.symbol = self.symbol.other(),
            Item::Opener => self.opener = self.opener.other(),
            Item::Game => self.preset = step.cycle(&Preset::all(), self.preset),
            Item::Rows => self.resize(nudge(rows), cols),
            Item::Columns => self.resize(rows, nudge(cols)),
            Item::WinLength => {
                self.custom = Rules::new(rows, cols, nudge(k)).unwrap_or(self.custom)
            }
            Item::FirstTo => {
                let wins = self.first_to.map_or(0, NonZeroU32::get);
                self.first_to = NonZeroU32::new(match step {
                    Step::Previous => wins.saturating_sub(1),
                    Step::Next => wins.saturating_add(1),
                });
            }
            Item::Name(_) | Item::Start | Item::Network | Item::Puzzles | Item::Matches => {}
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

    /// `go` takes the settings to wherever they lead, if they are sound.
    fn finish(&mut self, go: fn(Settings) -> Transition) -> Transition {
        match self.names.players() {
            Ok(players) => go(Settings {
                players,
                symbol: self.symbol,
                opener: self.opener,
                variant: self
                    .preset
                    .variant
                    .unwrap_or(Variant::Standard(self.custom)),
                first_to: self.first_to,
            }),
            Err(objection) => {
                self.objection = Some(objection);
                Transition::Stay
            }
        }
    }
}

impl Behaviour for SetupScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        let (focus, gesture) = self.form().read(input);
        self.has_just_typed &= focus == self.focus;
        self.focus = focus;
        self.objection = None;
        match (gesture, self.items()[focus]) {
            (Some(Gesture::Edit), Item::Name(seat)) => {
                self.has_just_typed |= self.names.edit(seat, input)
            }
            (Some(Gesture::Enter), _) if self.has_just_typed => {
                self.has_just_typed = false;
                self.focus += 1;
            }
            (Some(Gesture::Enter), Item::Matches) => {
                return Transition::push(Screen::Matches(MatchesScreen::new(None, shared)));
            }
            (Some(Gesture::Enter), Item::Puzzles) => {
                return Transition::push(PuzzleScreen::todays(shared));
            }
            (Some(Gesture::Enter), Item::Network) => {
                return self.finish(|settings| {
                    Transition::push(Screen::Network(NetworkScreen::new(settings)))
                });
            }
            (Some(Gesture::Enter), _) => {
                return self
                    .finish(|settings| Transition::replace(PlayScreen::new_match(settings)));
            }
            (Some(Gesture::Turn(step)), item) => self.change(item, step),
            (Some(Gesture::Back), _) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        let mut legends = self.form().legends();
        legends.retain(|legend| self.way_out == WayOut::Back || legend.button != Some(Key::Esc));
        legends
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "New match",
            "Enter starts the match from any of its rows, except just after you have typed a name. Opponent \
             is the second player, and Play as the first: give both to the computer to watch it play.",
        )
    }

    fn is_typing(&self) -> bool {
        self.form().is_typing()
    }
}
