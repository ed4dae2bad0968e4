//! The event loop's end of the network: the call that is under way, and its connection.

use std::{sync::mpsc::Sender, time::Duration};

use super::Message;
use crate::{
    app::friend::{Call, Letter, News},
    net::{Connection, Signal, Station},
};

/// A friend who has stopped reading must not keep the game from ending.
const LAST_LETTERS: Duration = Duration::from_millis(300);

pub struct Operator {
    messages: Sender<Message>,
    /// Counts the calls, so that what an ended one had already sent is known for stale.
    number: u64,
    station: Option<Station>,
    connection: Option<Connection>,
}

impl Operator {
    pub fn new(messages: Sender<Message>) -> Self {
        Self {
            messages,
            number: 0,
            station: None,
            connection: None,
        }
    }

    pub fn call(&mut self, call: Option<Call>) {
        self.number += 1;
        self.send(Letter::Bye);
        self.hang_up();
        self.station.iter().for_each(Station::end);
        if let Some(call) = call {
            let (messages, number) = (self.messages.clone(), self.number);
            let tell = move |signal| drop(messages.send(Message::Net(number, signal)));
            self.station = Some(Station::start(call, self.station.take(), tell));
        }
    }

    /// What the app is to hear of `signal`, which came from the call with this `number`.
    pub fn receive(&mut self, number: u64, signal: Signal) -> Option<News> {
        match signal {
            _ if number != self.number => None,
            Signal::Opened(connection) => {
                self.connection = Some(connection);
                None
            }
            Signal::News(news) => Some(news),
        }
    }

    pub fn send(&self, letter: Letter) {
        if let Some(connection) = &self.connection {
            connection.send(letter);
        }
    }

    pub fn hang_up(&mut self) {
        self.connection = None;
    }

    pub fn finish(self) {
        self.send(Letter::Bye);
        if let Some(connection) = self.connection {
            connection.close(LAST_LETTERS);
        }
    }
}
