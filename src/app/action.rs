//! What goes into the app, and what comes out.

use tictactoe::Cell;

use super::{Match, OptionRow, Options, Question, Step, records::Records};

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
    /// Goes to a line of the help or a move of the review. Only the drawing knows which is where.
    ScrollTo(usize),
    Undo,
    Redo,
    Restart,
    Swap,
    Hint,
    CallDraw,
    Review,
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
    /// Replaces any earlier question.
    Think(Question),
    StopThinking,
    Store(Request),
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// `serial` tells one match from the next, and is 0 for one that was resumed.
    SaveMatch {
        contest: Box<Match>,
        serial: u64,
    },
    /// Only the row that changed is saved: flags may have set the others for this run.
    SaveOption(OptionRow, Options),
    ReadRecords,
}

/// What the store has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Records(Records),
    Alert(String),
}
