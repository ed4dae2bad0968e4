//! What the player does, in the app's own terms. `crate::input` makes these from terminal events.

use tictactoe::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// It goes into a text field, and never plays.
    Paste(String),
    Click(Target),
    Wheel(Step),
    /// Ctrl-C, which quits from any screen.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    Tab,
    BackTab,
    Enter,
    Esc,
    Backspace,
    Delete,
    /// Ctrl-U.
    ClearLine,
    F1,
}

impl Key {
    /// The key as a command: case does not count, and `hjkl` are the arrows.
    pub fn as_command(self) -> Self {
        let Self::Char(c) = self else { return self };
        match c.to_ascii_lowercase() {
            'h' => Self::Left,
            'j' => Self::Down,
            'k' => Self::Up,
            'l' => Self::Right,
            c => Self::Char(c),
        }
    }
}

/// Something on the screen that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    /// A row of a list or a form, and the way in which a choice there turns.
    Row(usize, Step),
    /// The position after this many moves.
    Move(usize),
    /// An entry of the footer, which presses its key.
    Key(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Previous,
    Next,
}

impl Step {
    /// The neighbour of `place` among `count` places, wrapping at the ends.
    pub fn around(self, place: usize, count: usize) -> usize {
        match self {
            Self::Previous => (place + count - 1) % count,
            Self::Next => (place + 1) % count,
        }
    }

    /// The neighbour of `place`, stopping at 0 and at `last`.
    pub fn within(self, place: usize, last: usize) -> usize {
        match self {
            Self::Previous => place.saturating_sub(1),
            Self::Next => last.min(place + 1),
        }
    }

    /// The neighbour of `current` in `all`, wrapping at the ends.
    pub fn cycle<T: Copy + PartialEq>(self, all: &[T], current: T) -> T {
        match all.iter().position(|&item| item == current) {
            Some(place) => all[self.around(place, all.len())],
            None => current,
        }
    }
}
