//! The engine's thread. It exists only while there is a question.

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
use crate::app::Question;

pub struct Thinker {
    messages: Sender<Message>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Thinker {
    pub fn new(messages: Sender<Message>) -> Self {
        Self {
            messages,
            cancelled: Arc::default(),
            thread: None,
        }
    }

    /// A move is held back until `pace` has passed.
    pub fn ask(&mut self, question: Question, pace: Duration) {
        self.stop();
        self.cancelled = Arc::default();
        let (messages, cancelled, previous) = (
            self.messages.clone(),
            Arc::clone(&self.cancelled),
            self.thread.take(),
        );
        let due = Instant::now()
            + if question.is_for_a_move() {
                pace
            } else {
                Duration::ZERO
            };
        self.thread = Some(thread::spawn(move || {
            // Two searches never hold their tables at once.
            previous.map(JoinHandle::join);
            let is_wanted = || !cancelled.load(Ordering::Relaxed);
            let Some(answer) = is_wanted().then(|| question.answer(&cancelled)).flatten() else {
                return;
            };
            while is_wanted() && Instant::now() < due {
                thread::park_timeout(due.saturating_duration_since(Instant::now()));
            }
            if is_wanted() {
                let _ = messages.send(Message::Answer(Box::new(question), answer));
            }
        }));
    }

    pub fn stop(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }
}
