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
pub enum OptionKey {
    Digits,
    Colours,
    Characters,
    Motion,
    Bell,
}

impl OptionKey {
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
    pub fn copy(&mut self, key: OptionKey, from: Self) {
        match key {
            OptionKey::Digits => self.digits = from.digits,
            OptionKey::Colours => self.colours = from.colours,
            OptionKey::Characters => self.ascii = from.ascii,
            OptionKey::Motion => self.motion = from.motion,
            OptionKey::Bell => self.bell = from.bell,
        }
    }
}
