//! Rows of buttons, choices and text fields: what the menu, the options and the set-up are made of.
//!
//! A screen describes itself as a [`Form`] whenever it is asked. The form is what gets drawn, and it
//! reads the keys and clicks, so all forms look and handle alike.

use super::{Input, Key, Keymap, Legend, Rank, Step, Target, TextField};

pub struct Form<'a> {
    pub title: &'a str,
    pub fields: Vec<Field<'a>>,
    pub focus: usize,
    /// What Enter does just now, in a word.
    pub enter: &'static str,
    pub remark: Option<Remark<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark<'a> {
    /// What the form is about. It stands above the fields.
    Preface(&'a str),
    /// Why the form was not accepted. It stands below them.
    Objection(&'a str),
}

pub struct Field<'a> {
    pub label: &'static str,
    pub control: Control<'a>,
    /// A line below it that says what its value means.
    pub note: Option<&'static str>,
}

pub enum Control<'a> {
    Button,
    Choice(String),
    /// A value that cannot be changed.
    Fixed(String),
    Text {
        field: &'a TextField,
        placeholder: String,
    },
}

impl Field<'_> {
    pub fn button(label: &'static str) -> Self {
        Self {
            label,
            control: Control::Button,
            note: None,
        }
    }

    pub fn choice(label: &'static str, value: impl Into<String>) -> Self {
        Self {
            label,
            control: Control::Choice(value.into()),
            note: None,
        }
    }
}

/// What the player did to the field that has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Enter,
    Turn(Step),
    /// The input is for its text.
    Edit,
    Back,
}

#[derive(Clone, Copy)]
enum Action {
    Focus(Step),
    Gesture(Gesture),
}

impl Form<'_> {
    pub fn is_typing(&self) -> bool {
        matches!(self.fields[self.focus].control, Control::Text { .. })
    }

    pub fn legends(&self) -> Vec<Legend> {
        self.keymap().legends
    }

    /// The field that has the focus after `input`, and what was done to it.
    pub fn read(&self, input: &Input) -> (usize, Option<Gesture>) {
        if let Input::Click(Target::Row(row, step)) = *input
            && let Some(field) = self.fields.get(row)
        {
            return match field.control {
                Control::Button => (row, Some(Gesture::Enter)),
                Control::Choice(_) => (row, Some(Gesture::Turn(step))),
                Control::Fixed(_) | Control::Text { .. } => (row, None),
            };
        }
        match self.keymap().read(input) {
            Some(Action::Focus(step)) => (step.around(self.focus, self.fields.len()), None),
            Some(Action::Gesture(gesture)) => (self.focus, Some(gesture)),
            None => (self.focus, self.is_typing().then_some(Gesture::Edit)),
        }
    }

    fn keymap(&self) -> Keymap<Action> {
        let turn = |step| Action::Gesture(Gesture::Turn(step));
        let enter = Action::Gesture(Gesture::Enter);
        let mut keys = Keymap::new();
        keys.bind_up_down(Action::Focus)
            .footer("choose", Rank::Useful)
            .help("choose a row");
        match self.fields[self.focus].control {
            Control::Choice(_) => {
                keys.bind_left_right(turn)
                    .footer("change", Rank::Useful)
                    .help("change it (or space)");
                keys.bind("space", &[Key::Char(' ')], turn(Step::Next));
            }
            Control::Text { .. } => {
                keys.bind("ctrl-u", &[Key::ClearLine], Action::Gesture(Gesture::Edit))
                    .help("clear the text");
            }
            Control::Button | Control::Fixed(_) => {
                keys.bind("space", &[Key::Char(' ')], enter);
            }
        }
        keys.bind("enter", &[Key::Enter], enter)
            .footer(self.enter, Rank::Vital)
            .help(self.enter);
        keys.bind_back(Action::Gesture(Gesture::Back));
        keys
    }
}
