//! What a screen gets: the player's [`Input`], and an [`Event`] for everything else.

use tictactoe::Cell;

use crate::{
    control::{EngineResult, EngineTask, MatchCommand},
    matches::Seat,
    net::{EndpointId, NetEvent},
    store::StoreEvent,
};

pub enum Event<'a> {
    /// From the screen that this one opened.
    Reply(Reply),
    Engine(&'a EngineTask, &'a EngineResult),
    Store(&'a StoreEvent),
    Net(EndpointId, &'a NetEvent),
    /// A frame has been drawn. A screen that scrolls learns here how far it can.
    Drawn(WindowFit),
}

/// What a screen tells the one that opened it.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The answer to a question is yes.
    Confirmed,
    Command(MatchCommand),
    /// The menu leaves this to the board beneath it, whose round may have gone on meanwhile.
    Share,
}

/// How much of the top screen a frame had room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowFit {
    #[default]
    Whole,
    /// This many lines of a part that scrolls were out of view.
    Hides(usize),
    TooSmall,
}

/// What the player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// It goes into a text field, and never plays.
    Paste(String),
    Click(ClickTarget),
    Wheel(Step),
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

/// Something on the screen that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    Cell(Cell),
    /// A row of a list or a form, and the way in which a click changes a choice there.
    Row(usize, Step),
    /// A name on the home screen, where the rest of its row is a choice.
    Name(Seat),
    /// The position after this many moves.
    Move(usize),
    /// An entry of the footer, which presses its key.
    Key(Key),
}

/// One step through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Previous,
    Next,
}

impl Step {
    /// The neighbour of `index` among `count` places, wrapping at the ends.
    pub fn around(self, index: usize, count: usize) -> usize {
        match self {
            Self::Previous => (index + count - 1) % count,
            Self::Next => (index + 1) % count,
        }
    }

    /// The neighbour of `index`, stopping at 0 and at `last`.
    pub fn within(self, index: usize, last: usize) -> usize {
        match self {
            Self::Previous => index.saturating_sub(1),
            Self::Next => last.min(index + 1),
        }
    }

    /// The neighbour of `current` in `all`, wrapping at the ends. From outside `all` it is the first.
    pub fn cycle<T: Clone + PartialEq>(self, all: &[T], current: T) -> T {
        let index = all.iter().position(|item| *item == current);
        let next = all.get(index.map_or(0, |index| self.around(index, all.len())));
        next.cloned().unwrap_or(current)
    }
}

/// How far a text that is taller than its box has been scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    offset: usize,
    /// The lines that the last frame had no room for.
    hidden_lines: usize,
}

impl Scroll {
    pub fn step(&mut self, step: Step) {
        self.offset = step.within(self.offset, self.hidden_lines);
    }

    pub fn on_drawn(&mut self, fit: WindowFit) {
        let hidden_lines = if let WindowFit::Hides(lines) = fit {
            lines
        } else {
            0
        };
        self.offset = self.first_line(hidden_lines);
        self.hidden_lines = hidden_lines;
    }

    pub fn is_at_end(self) -> bool {
        self.offset >= self.hidden_lines
    }

    /// The first line on show in a frame that has no room for `hidden_lines`.
    pub fn first_line(self, hidden_lines: usize) -> usize {
        self.offset.min(hidden_lines)
    }
}
