//! The player's preferences.

use crate::notation::DigitLayout;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    #[default]
    BlueOrange,
    Terminal,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub digits: DigitLayout,
    pub colours: Colours,
    pub ascii: bool,
    pub motion: bool,
    pub bell: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            digits: DigitLayout::default(),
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
    /// Takes that one option from `from`.
    pub fn copy(&mut self, preference: Preference, from: Self) {
        match preference {
            Preference::Digits => self.digits = from.digits,
            Preference::Colours => self.colours = from.colours,
            Preference::Characters => self.ascii = from.ascii,
            Preference::Motion => self.motion = from.motion,
            Preference::Bell => self.bell = from.bell,
        }
    }
}
