//! The store's thread, so that no key waits for the disk.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use super::Message;
use crate::{
    app::{Report, Request},
    store::Store,
};

/// How long a change waits for the one before it to reach the disk. Only keys that come faster than
/// the disk ever wait; that is what keeps a kill from losing more than the last move.
const CATCH_UP: Duration = Duration::from_millis(25);
/// A hung disk must not keep the game from ending.
const LAST_CHANCE: Duration = Duration::from_secs(5);

pub struct Saver {
    requests: Sender<Request>,
    reports: Receiver<Report>,
    done: Receiver<()>,
    outstanding: usize,
}

impl Saver {
    pub fn new(mut store: Store, messages: Sender<Message>) -> Self {
        let (requests, queue) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        let (finished, done) = mpsc::channel();
        for alert in store.take_alerts() {
            let _ = reporter.send(Report::Alert(alert));
        }
        thread::spawn(move || {
            for request in queue {
                let answer = store.handle(request);
                let alerts = store.take_alerts().into_iter().map(Report::Alert);
                for report in answer.into_iter().chain(alerts) {
                    let _ = reporter.send(report);
                    let _ = messages.send(Message::Stored);
                }
                let _ = finished.send(());
            }
        });
        Self {
            requests,
            reports,
            done,
            outstanding: 0,
        }
    }

    /// What the store has said since this was last asked.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.reports.try_iter()
    }

    pub fn send(&mut self, request: Request) {
        self.wait(CATCH_UP);
        self.outstanding += usize::from(self.requests.send(request).is_ok());
    }

    /// Waits for every request so far.
    pub fn flush(&mut self) {
        self.wait(LAST_CHANCE);
    }

    fn wait(&mut self, most: Duration) {
        let until = Instant::now() + most;
        while self.outstanding > 0
            && self
                .done
                .recv_timeout(until.saturating_duration_since(Instant::now()))
                .is_ok()
        {
            self.outstanding -= 1;
        }
    }
}
