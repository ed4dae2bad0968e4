//! Rows of buttons, choices and text fields: what the menu, the options and the home screen are made of.
//!
//! A screen describes itself as a [`Form`] whenever it is asked. The form is what gets drawn, and it
//! reads the keys and clicks, so all forms look and handle alike.

use super::{
    event::{ClickTarget, Input, Key, Step},
    keymap::{KeyHint, Keymap, Priority},
    text_field::TextField,
};
use crate::matches::{BySeat, Name, PlayerKind, Players, Seat};

pub struct Form<'a> {
    pub title: &'a str,
    pub fields: Vec<Field<'a>>,
    pub focus: usize,
    /// What Enter does just now, in a word.
    pub enter: &'static str,
    /// The first screen has none beneath it, so it does not offer Esc.
    pub can_go_back: bool,
    pub message: Option<FormMessage<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormMessage<'a> {
    /// What the form is about. It stands above the fields.
    Intro(&'a str),
    /// Why the form was not accepted. It stands below them.
    Error(&'a str),
}

pub struct Field<'a> {
    pub label: &'static str,
    pub kind: FieldKind<'a>,
    /// A blank line parts it from the next field.
    pub ends_group: bool,
}

pub enum FieldKind<'a> {
    Button,
    Choice(String),
    Text {
        field: &'a TextField,
        placeholder: String,
    },
}

impl Field<'_> {
    pub fn button(label: &'static str) -> Self {
        Self {
            label,
            kind: FieldKind::Button,
            ends_group: false,
        }
    }

    pub fn choice(label: &'static str, value: impl Into<String>) -> Self {
        Self {
            label,
            kind: FieldKind::Choice(value.into()),
            ends_group: false,
        }
    }
}

/// What the player did to the field that has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormAction {
    Enter,
    /// Chose the next or the previous value.
    Change(Step),
    /// The input is for its text.
    Edit,
    Back,
}

#[derive(Clone, Copy)]
enum FormKey {
    Focus(Step),
    Field(FormAction),
}

impl Form<'_> {
    pub fn is_typing(&self) -> bool {
        matches!(self.fields[self.focus].kind, FieldKind::Text { .. })
    }

    pub fn key_hints(&self) -> Vec<KeyHint> {
        self.keymap().hints
    }

    /// The field that has the focus after `input`, and what was done to it.
    pub fn interpret(&self, input: &Input) -> (usize, Option<FormAction>) {
        if let Input::Click(ClickTarget::Row(row, step)) = *input
            && let Some(field) = self.fields.get(row)
        {
            return match field.kind {
                FieldKind::Button => (row, Some(FormAction::Enter)),
                FieldKind::Choice(_) => (row, Some(FormAction::Change(step))),
                FieldKind::Text { .. } => (row, None),
            };
        }
        match self.keymap().action_for(input) {
            Some(FormKey::Focus(step)) => (step.around(self.focus, self.fields.len()), None),
            Some(FormKey::Field(action)) => (self.focus, Some(action)),
            None => (self.focus, self.is_typing().then_some(FormAction::Edit)),
        }
    }

    fn keymap(&self) -> Keymap<FormKey> {
        let change = |step| FormKey::Field(FormAction::Change(step));
        let enter = FormKey::Field(FormAction::Enter);
        let mut keys = Keymap::new();
        keys.bind_up_down(FormKey::Focus)
            .footer("choose", Priority::Normal)
            .help("choose a row");
        match self.fields[self.focus].kind {
            FieldKind::Choice(_) => {
                keys.bind_left_right(change)
                    .footer("change", Priority::Normal)
                    .help("change it (or space)");
                keys.bind("space", &[Key::Char(' ')], change(Step::Next));
            }
            FieldKind::Text { .. } => {
                keys.bind(
                    "ctrl-u",
                    &[Key::ClearLine],
                    FormKey::Field(FormAction::Edit),
                )
                .help("clear the text");
            }
            FieldKind::Button => {
                keys.bind("space", &[Key::Char(' ')], enter);
            }
        }
        keys.bind("enter", &[Key::Enter], enter)
            .footer(self.enter, Priority::High)
            .help(self.enter);
        if self.can_go_back {
            keys.bind_back(FormKey::Field(FormAction::Back));
        }
        keys
    }
}

/// The two name fields, as the home screen and the renaming both have them.
#[derive(Clone, Debug)]
pub struct NameFields {
    fields: BySeat<TextField>,
    pub kinds: BySeat<PlayerKind>,
}

impl NameFields {
    pub fn new(players: &Players) -> Self {
        Self {
            fields: BySeat::from_fn(|seat| TextField::of_name(players, seat)),
            kinds: players.player_kinds(),
        }
    }

    /// What the player in `seat` would be called.
    pub fn name(&self, seat: Seat) -> String {
        let name = Players::name_at(seat, &self.fields[seat].text(), &self.kinds);
        name.unwrap_or_else(|_| Name::of_seat(seat)).to_string()
    }

    pub fn field(&self, seat: Seat) -> Field<'_> {
        let label = match seat {
            Seat::First => "Name 1",
            Seat::Second => "Name 2",
        };
        let kind = FieldKind::Text {
            field: &self.fields[seat],
            placeholder: Name::of_seat(seat).to_string(),
        };
        Field {
            label,
            kind,
            ends_group: false,
        }
    }

    pub fn text_field(&self, seat: Seat) -> &TextField {
        &self.fields[seat]
    }

    /// Returns whether the name changed.
    pub fn edit(&mut self, seat: Seat, input: &Input) -> bool {
        self.fields[seat].edit(input)
    }

    pub fn players(&self) -> Result<Players, String> {
        let [first, second] = self.fields.0.each_ref().map(TextField::text);
        Players::new(BySeat([&first, &second]), self.kinds.clone())
    }
}
