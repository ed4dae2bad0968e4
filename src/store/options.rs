//! The player's preferences.

use serde::{Deserialize, Serialize};

use crate::notation::DigitLayout;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colours {
    #[default]
    BlueOrange,
    Terminal,
    None,
}

/// What the keyboard's top row types without Shift. A terminal cannot tell, so the player says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TopRow {
    #[default]
    Digits,
    #[serde(rename = "azerty-french")]
    FrenchAzerty,
    /// Apple's French keyboards have this row too.
    #[serde(rename = "azerty-belgian")]
    BelgianAzerty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub digits: DigitLayout,
    pub top_row: TopRow,
    pub colours: Colours,
    pub ascii: bool,
    pub motion: bool,
    pub bell: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            digits: DigitLayout::default(),
            top_row: TopRow::default(),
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
    TopRow,
}

impl OptionKey {
    pub const ALL: [Self; 6] = [
        Self::Digits,
        Self::Colours,
        Self::Characters,
        Self::Motion,
        Self::Bell,
        Self::TopRow,
    ];
}

impl Options {
    /// Takes that one option from `from`.
    pub fn copy(&mut self, key: OptionKey, from: Self) {
        match key {
            OptionKey::Digits => self.digits = from.digits,
            OptionKey::TopRow => self.top_row = from.top_row,
            OptionKey::Colours => self.colours = from.colours,
            OptionKey::Characters => self.ascii = from.ascii,
            OptionKey::Motion => self.motion = from.motion,
            OptionKey::Bell => self.bell = from.bell,
        }
    }
}
