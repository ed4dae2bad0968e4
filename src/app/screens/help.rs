//! The help for another screen: what it is, its signs and its keys.

use super::{Behaviour, Transition};
use crate::app::{Input, Key, Keymap, Legend, Rank, Scroll, Shared, Step, coach::Prospect};

/// What a screen says about itself.
#[derive(Clone, Debug)]
pub struct Topic {
    pub title: String,
    pub text: String,
    /// A few lines that show what the text says.
    pub picture: &'static [&'static str],
    /// Each with its meaning.
    pub signs: Vec<(Sign, &'static str)>,
}

impl Topic {
    pub fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_owned(),
            signs: Vec::new(),
            picture: &[],
        }
    }
}

/// Something drawn that needs explaining. Only the drawing knows what it looks like.
#[derive(Clone, Copy, Debug)]
pub enum Sign {
    Cursor,
    LastMove,
    Advice,
    Concern,
    WinningLine,
    Turn,
    Fading,
    BoardInPlay,
    Destination,
    Prospect(Prospect),
    Shown,
    Mistake,
    LargeDrop,
}

#[derive(Clone, Debug)]
pub struct HelpScreen {
    pub topic: Topic,
    pub keys: Vec<Legend>,
    pub scroll: Scroll,
}

#[derive(Clone, Copy)]
enum Action {
    Scroll(Step),
    Back,
}

impl HelpScreen {
    pub fn new(topic: Topic, keys: Vec<Legend>) -> Self {
        Self {
            topic,
            keys,
            scroll: Scroll::default(),
        }
    }

    fn keymap() -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind_up_down(Action::Scroll)
            .footer("scroll", Rank::Useful);
        keys.bind_back(Action::Back);
        keys.bind("enter", &[Key::Enter, Key::Char(' ')], Action::Back);
        keys
    }
}

impl Behaviour for HelpScreen {
    fn update(&mut self, input: &Input, _shared: &mut Shared) -> Transition {
        match Self::keymap().read(input) {
            Some(Action::Scroll(step)) => self.scroll.step(step),
            Some(Action::Back) => return Transition::Pop,
            None => {}
        }
        Transition::Stay
    }

    fn legends(&self) -> Vec<Legend> {
        Self::keymap().legends
    }

    fn topic(&self) -> Topic {
        self.topic.clone()
    }

    fn fitted(&mut self, hidden_lines: usize) {
        self.scroll.fit(hidden_lines);
    }
}
