//! Changing the options. Each change shows at once, and is saved.

use super::{Behaviour, Topic, Transition};
use crate::app::{
    Colours, Digits, Input, Legend, Options, Preference, Request, Shared, Step,
    form::{Field, Form, Gesture},
};

#[derive(Clone, Debug)]
pub struct OptionsScreen {
    options: Options,
    /// One of the preferences, or the button after them.
    focus: usize,
}

impl OptionsScreen {
    pub fn new(options: Options) -> Self {
        Self { options, focus: 0 }
    }

    pub fn form(&self) -> Form<'_> {
        let choices = Preference::ALL.map(|preference| self.field(preference));
        Form {
            title: "Options",
            fields: choices.into_iter().chain([Field::button("Back")]).collect(),
            focus: self.focus,
            enter: "select",
            remark: None,
        }
    }

    fn field(&self, preference: Preference) -> Field<'_> {
        let Options {
            digits,
            colours,
            ascii,
            motion,
            bell,
        } = self.options;
        let digits = match digits {
            Digits::Phone => "1 at top left",
            Digits::Numpad => "7 at top left",
        };
        let colours = match colours {
            Colours::BlueOrange => "Blue, orange",
            Colours::Terminal => "Terminal's own",
            Colours::None => "None",
        };
        match preference {
            Preference::Digits => Field::choice("Digits", digits),
            Preference::Colours => Field::choice("Colours", colours),
            Preference::Characters => {
                Field::choice("Characters", if ascii { "ASCII" } else { "Unicode" })
            }
            Preference::Bell => Field::choice("Bell", if bell { "On" } else { "Off" }),
            Preference::Motion => Field::choice("Motion", if motion { "On" } else { "Off" }),
        }
    }

    fn change(&mut self, preference: Preference, step: Step, shared: &mut Shared) {
        self.options.change(preference, step);
        shared.options = self.options;
        shared
            .requests
            .push(Request::SaveOption(preference, self.options));
    }
}

impl Behaviour for OptionsScreen {
    fn update(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        let (focus, gesture) = self.form().read(input);
        self.focus = focus;
        match (gesture, Preference::ALL.get(focus)) {
            (Some(Gesture::Turn(step)), Some(&preference)) => self.change(preference, step, shared),
            (Some(Gesture::Enter), Some(&preference)) => {
                self.change(preference, Step::Next, shared)
            }
            (Some(Gesture::Enter | Gesture::Back), _) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        self.form().legends()
    }

    fn topic(&self) -> Topic {
        Topic::new(
            "Options",
            "Digits lays 1-9 out as on a phone or on a numeric keypad. ASCII is for fonts without \
             box drawing. With Motion off, a winning line lights all at once. The bell rings \
             when a friend at another machine has moved.",
        )
    }
}
