//! The player's preferences.

use super::{Digits, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    #[default]
    BlueOrange,
    Terminal,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub digits: Digits,
    pub colours: Colours,
    pub ascii: bool,
    pub motion: bool,
    pub bell: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            digits: Digits::default(),
            colours: Colours::default(),
            ascii: false,
            motion: true,
            bell: true,
        }
    }
}

/// Names one of the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Digits,
    Colours,
    Characters,
    Motion,
    Bell,
}

impl Preference {
    pub const ALL: [Self; 5] = [
        Self::Digits,
        Self::Colours,
        Self::Characters,
        Self::Motion,
        Self::Bell,
    ];
}

impl Options {
    pub fn copy(&mut self, preference: Preference, from: Self) {
        match preference {
            Preference::Digits => self.digits = from.digits,
            Preference::Colours => self.colours = from.colours,
            Preference::Characters => self.ascii = from.ascii,
            Preference::Motion => self.motion = from.motion,
            Preference::Bell => self.bell = from.bell,
        }
    }

    pub fn change(&mut self, preference: Preference, step: Step) {
        match preference {
            Preference::Digits => {
                self.digits = step.cycle(&[Digits::Phone, Digits::Numpad], self.digits)
            }
            Preference::Colours => {
                let all = [Colours::BlueOrange, Colours::Terminal, Colours::None];
                self.colours = step.cycle(&all, self.colours);
            }
            Preference::Characters => self.ascii = !self.ascii,
            Preference::Motion => self.motion = !self.motion,
            Preference::Bell => self.bell = !self.bell,
        }
    }
}
