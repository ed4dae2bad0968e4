//! What goes into the app, and what comes out.

use tictactoe::Cell;

use super::Step;

/// Something the player asked for, by key, click or typed word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Digit(u8),
    Place(Cell),
    ClickRow(usize, Step),
    /// Scrolls a text to this line. Only the drawing knows how far it can go.
    ScrollTo(usize),
    Undo,
    Redo,
    Restart,
    Swap,
    Menu,
    Help,
    Quit,
    Type(char),
    Erase,
    Delete,
    Clear,
}

/// Something the app cannot do itself, and asks the runtime for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
}
