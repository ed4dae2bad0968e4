//! The engine's thread. It exists only while there is a search to run.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::Message;
use crate::control::EngineQuery;

pub struct EngineWorker {
    messages: Sender<Message>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl EngineWorker {
    pub fn new(messages: Sender<Message>) -> Self {
        Self {
            messages,
            cancelled: Arc::default(),
            thread: None,
        }
    }

    /// Cancels any earlier search. A move is held back until `move_delay` has passed.
    pub fn start(&mut self, query: EngineQuery, move_delay: Duration) {
        self.cancel();
        self.cancelled = Arc::default();
        let (messages, cancelled) = (self.messages.clone(), Arc::clone(&self.cancelled));
        let previous = self.thread.take();
        let delay = if query.is_for_a_move() {
            move_delay
        } else {
            Duration::ZERO
        };
        let due = Instant::now() + delay;
        self.thread = Some(thread::spawn(move || {
            // So that two searches never hold their transposition tables at once.
            previous.map(JoinHandle::join);
            let is_wanted = || !cancelled.load(Ordering::Relaxed);
            let Some(result) = is_wanted().then(|| query.run(&cancelled)).flatten() else {
                return;
            };
            while is_wanted() && Instant::now() < due {
                thread::park_timeout(due.saturating_duration_since(Instant::now()));
            }
            if is_wanted() {
                let _ = messages.send(Message::Engine(Box::new(query), result));
            }
        }));
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }
}
