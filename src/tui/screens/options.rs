//! Changing the options. Each change shows at once, and is saved.

use super::{FormScreen, HelpTopic, Screen, Transition};
use crate::{
    control::Context,
    notation::DigitLayout,
    store::{
        StoreRequest,
        options::{Colours, OptionKey, Options, TopRow},
    },
    tui::{
        event::{Input, Step},
        form::{Field, Form, FormAction},
    },
};

#[derive(Clone, Debug)]
pub struct OptionsScreen {
    options: Options,
    /// One of the preferences, or the button after them.
    focus: usize,
}

impl OptionsScreen {
    pub fn open(options: Options) -> Screen {
        Screen::Options(Self { options, focus: 0 })
    }

    fn field(&self, key: OptionKey) -> Field<'_> {
        let Options {
            digits,
            top_row,
            colours,
            ascii,
            motion,
            bell,
        } = self.options;
        let digits = match digits {
            DigitLayout::Phone => "1 at top left",
            DigitLayout::Numpad => "7 at top left",
        };
        let colours = match colours {
            Colours::BlueOrange => "Blue, orange",
            Colours::Terminal => "Terminal's own",
            Colours::None => "None",
        };
        let top_row = match top_row {
            TopRow::Digits => "Digits",
            TopRow::FrenchAzerty => "AZERTY French",
            TopRow::BelgianAzerty => "AZERTY Belgian",
        };
        match key {
            OptionKey::TopRow => Field::choice("Top row", top_row),
            OptionKey::Digits => Field::choice("Digits", digits),
            OptionKey::Colours => Field::choice("Colours", colours),
            OptionKey::Characters => {
                Field::choice("Characters", if ascii { "ASCII" } else { "Unicode" })
            }
            OptionKey::Bell => Field::choice("Bell", if bell { "On" } else { "Off" }),
            OptionKey::Motion => Field::choice("Motion", if motion { "On" } else { "Off" }),
        }
    }

    fn change(&mut self, key: OptionKey, step: Step, cx: &mut Context) {
        let options = &mut self.options;
        match key {
            OptionKey::Digits => {
                options.digits =
                    step.cycle(&[DigitLayout::Phone, DigitLayout::Numpad], options.digits);
            }
            OptionKey::Colours => {
                let all = [Colours::BlueOrange, Colours::Terminal, Colours::None];
                options.colours = step.cycle(&all, options.colours);
            }
            OptionKey::TopRow => {
                let all = [TopRow::Digits, TopRow::FrenchAzerty, TopRow::BelgianAzerty];
                options.top_row = step.cycle(&all, options.top_row);
            }
            OptionKey::Characters => options.ascii = !options.ascii,
            OptionKey::Motion => options.motion = !options.motion,
            OptionKey::Bell => options.bell = !options.bell,
        }
        cx.options = self.options;
        cx.ask_store(StoreRequest::SaveOption(key, self.options));
    }
}

impl FormScreen for OptionsScreen {
    fn form(&self) -> Form<'_> {
        let choices = OptionKey::ALL.map(|key| self.field(key));
        Form {
            title: "Options",
            fields: choices.into_iter().chain([Field::button("Back")]).collect(),
            focus: self.focus,
            enter: "select",
            can_go_back: true,
            message: None,
        }
    }

    fn on_input(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (focus, action) = self.form().interpret(input);
        self.focus = focus;
        match (action, OptionKey::ALL.get(focus)) {
            (Some(FormAction::Change(step)), Some(&key)) => self.change(key, step, cx),
            (Some(FormAction::Enter), Some(&key)) => self.change(key, Step::Next, cx),
            (Some(FormAction::Enter | FormAction::Back), _) => return Transition::Pop(None),
            _ => {}
        }
        Transition::Stay
    }

    fn help(&self) -> HelpTopic {
        HelpTopic::new(
            "Options",
            "Digits lays 1-9 out as on a phone or on a numeric keypad. ASCII is for fonts without \
             box drawing. With Motion off, a winning line lights all at once. The bell rings \
             when a friend at another machine has moved. With AZERTY, the top row plays without Shift.",
        )
    }
}
