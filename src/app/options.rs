//! The player's preferences, and the rows of the screen that changes them.

use super::{
    Digits,
    list::{Step, cycle},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    #[default]
    BlueOrange,
    Terminal,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub digits: Digits,
    pub colours: Colours,
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionRow {
    Digits,
    Colours,
    Characters,
    Back,
}

impl OptionRow {
    pub const ALL: [Self; 4] = [Self::Digits, Self::Colours, Self::Characters, Self::Back];
}

impl Options {
    pub fn copy(&mut self, row: OptionRow, from: Self) {
        match row {
            OptionRow::Digits => self.digits = from.digits,
            OptionRow::Colours => self.colours = from.colours,
            OptionRow::Characters => self.ascii = from.ascii,
            OptionRow::Back => {}
        }
    }

    pub fn change(&mut self, row: OptionRow, step: Step) {
        match row {
            OptionRow::Digits => {
                self.digits = cycle(&[Digits::Phone, Digits::Numpad], self.digits, step)
            }
            OptionRow::Colours => {
                let all = [Colours::BlueOrange, Colours::Terminal, Colours::None];
                self.colours = cycle(&all, self.colours, step);
            }
            OptionRow::Characters => self.ascii = !self.ascii,
            OptionRow::Back => {}
        }
    }
}
