//! A question before something that cannot be undone.

use super::{FormScreen, HelpTopic, Screen, Transition};
use crate::{
    control::Context,
    tui::{
        event::{Input, Key, Reply},
        form::{Field, Form, FormAction, FormMessage},
    },
    wording::Confirmation,
};

/// The harmless answer comes first, so that a second Enter does no harm.
const YES_ROW: usize = 1;

#[derive(Clone, Debug)]
pub struct ConfirmScreen {
    confirmation: Confirmation,
    /// What a yes sends to the screen that asks.
    reply: Reply,
    focus: usize,
}

impl ConfirmScreen {
    /// A yes comes back to the screen that asks as [`Reply::Confirmed`].
    pub fn open(confirmation: Confirmation) -> Screen {
        Self::with_reply(confirmation, Reply::Confirmed)
    }

    pub fn with_reply(confirmation: Confirmation, reply: Reply) -> Screen {
        Screen::Confirm(Self {
            confirmation,
            reply,
            focus: 0,
        })
    }
}

impl FormScreen for ConfirmScreen {
    fn form(&self) -> Form<'_> {
        let Confirmation {
            question,
            consequence,
            no,
            yes,
        } = &self.confirmation;
        Form {
            title: question,
            fields: vec![Field::button(no), Field::button(yes)],
            focus: self.focus,
            enter: "select",
            can_go_back: true,
            message: Some(FormMessage::Intro(consequence)),
        }
    }

    fn on_input(&mut self, input: &Input, _cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.focus = focus;
        let is_yes = match (input, action) {
            (Input::Key(Key::Char('y')), _) => true,
            (Input::Key(Key::Char('n')), _) | (_, Some(FormAction::Back)) => false,
            (_, Some(FormAction::Enter)) => focus == YES_ROW,
            _ => return Transition::Stay,
        };
        Transition::Pop(is_yes.then(|| self.reply.clone()))
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            self.confirmation.question,
            "Nothing changes unless you choose Yes, or press y.",
        )
    }
}
