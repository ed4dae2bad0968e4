//! A question before something that cannot be undone.

use super::{Behaviour, Topic, Transition};
use crate::app::{
    Input, Legend, Shared,
    form::{Field, Form, Gesture},
};

/// The harmless answer comes first, so that a second Enter does no harm.
const YES: usize = 1;

#[derive(Clone, Debug)]
pub struct ConfirmScreen {
    question: &'static str,
    no_and_yes: [&'static str; 2],
    focus: usize,
    on_yes: Transition,
}

impl ConfirmScreen {
    pub fn new(question: &'static str, no_and_yes: [&'static str; 2], on_yes: Transition) -> Self {
        Self {
            question,
            no_and_yes,
            focus: 0,
            on_yes,
        }
    }

    pub fn form(&self) -> Form<'_> {
        Form {
            title: self.question,
            fields: self.no_and_yes.map(Field::button).into(),
            focus: self.focus,
            enter: "select",
            objection: None,
        }
    }
}

impl Behaviour for ConfirmScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        let (focus, gesture) = self.form().read(input);
        self.focus = focus;
        match gesture {
            Some(Gesture::Enter) if focus == YES => self.on_yes.clone(),
            Some(Gesture::Enter | Gesture::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        Topic::new(self.question, "Nothing changes unless you choose Yes.")
    }
}
