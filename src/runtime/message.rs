//! What the threads send to the event loop.

use crate::{
    app::{Answer, Question, friend::Trouble},
    net::Signal,
};

/// What a frontend's own threads pick up.
pub enum Heard {
    Event(crossterm::event::Event),
    Line(String),
    /// The job is to stop, as after Ctrl-Z.
    #[cfg(unix)]
    Stop,
    #[cfg(unix)]
    Continue,
}

pub enum Message {
    Heard(Heard),
    Answer(Box<Question>, Answer),
    /// There is something to catch up with, such as a report of the store's.
    Wake,
    /// From the network's call with this number.
    Net(u64, Signal),
    End(Exit),
}

pub enum Exit {
    Quit,
    /// The program was started to host or to join, and could not.
    Failed(Trouble),
    #[cfg(unix)]
    Killed(i32),
}
