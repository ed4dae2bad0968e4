//! A question before something that cannot be undone.

use super::{Behaviour, Screen, Topic, Transition};
use crate::app::{
    Input, Key, Legend, Shared,
    form::{Field, Form, Gesture, Remark},
};

/// The harmless answer comes first, so that a second Enter does no harm.
const YES: usize = 1;

#[derive(Clone, Debug)]
pub struct ConfirmScreen {
    question: &'static str,
    /// What a yes would do.
    consequence: String,
    no_and_yes: [&'static str; 2],
    focus: usize,
}

impl ConfirmScreen {
    /// A yes comes back to the screen that asks, as [`Behaviour::confirmed`].
    pub fn ask(
        question: &'static str,
        consequence: String,
        no_and_yes: [&'static str; 2],
    ) -> Transition {
        Transition::push(Screen::Confirm(Self {
            question,
            consequence,
            no_and_yes,
            focus: 0,
        }))
    }

    pub fn in_words(&self) -> String {
        format!("{} {}", self.consequence, self.question)
    }

    pub fn form(&self) -> Form<'_> {
        Form {
            title: self.question,
            fields: self.no_and_yes.map(Field::button).into(),
            focus: self.focus,
            enter: "select",
            remark: Some(Remark::Preface(&self.consequence)),
        }
    }
}

impl Behaviour for ConfirmScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        match input {
            Input::Key(Key::Char('y')) => return Transition::Confirm,
            Input::Key(Key::Char('n')) => return Transition::Pop,
            _ => {}
        }
        let (focus, gesture) = self.form().read(input);
        self.focus = focus;
        match gesture {
            Some(Gesture::Enter) if focus == YES => Transition::Confirm,
            Some(Gesture::Enter | Gesture::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        Topic::new(
            self.question,
            "Nothing changes unless you choose Yes, or press y.",
        )
    }
}
