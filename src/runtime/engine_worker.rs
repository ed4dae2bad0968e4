//! The engine's thread, on which a bot is asked for its moves too. It exists only while there is work.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Message, seated_bots::SeatedBots};
use crate::control::{EngineQuery, EngineResult, EngineTask, Engines};

pub struct EngineWorker {
    messages: Sender<Message>,
    cancelled: Arc<AtomicBool>,
    /// Each thread hands the engines on to the next.
    thread: Option<JoinHandle<Engines>>,
    pub bots: Arc<SeatedBots>,
}

impl EngineWorker {
    pub fn new(messages: Sender<Message>) -> Self {
        Self {
            messages,
            cancelled: Arc::default(),
            thread: None,
            bots: Arc::default(),
        }
    }

    /// Cancels any earlier search. A move is held back until `move_delay` has passed.
    pub fn start(&mut self, query: EngineQuery, move_delay: Duration) {
        self.cancel();
        self.cancelled = Arc::default();
        let (messages, cancelled) = (self.messages.clone(), Arc::clone(&self.cancelled));
        let (previous, bots) = (self.thread.take(), Arc::clone(&self.bots));
        let delay = if query.is_for_a_move() {
            move_delay
        } else {
            Duration::ZERO
        };
        let due = Instant::now() + delay;
        self.thread = Some(thread::spawn(move || {
            // So that two searches never hold their transposition tables at once.
            let handed_on = previous.and_then(|thread| thread.join().ok());
            let mut engines = handed_on.unwrap_or_default();
            let is_wanted = || !cancelled.load(Ordering::Relaxed);
            let run = || match &query.task {
                EngineTask::BotMove(game, seat, command) => {
                    let answer = bots.choose_move(*seat, command, game, &cancelled);
                    Some(answer.map_or_else(EngineResult::BotFailed, EngineResult::Move))
                }
                _ => query.run(&mut engines, &cancelled),
            };
            let Some(result) = is_wanted().then(run).flatten() else {
                return engines;
            };
            while is_wanted() && Instant::now() < due {
                thread::park_timeout(due.saturating_duration_since(Instant::now()));
            }
            if is_wanted() {
                let _ = messages.send(Message::Engine(Box::new(query), result));
            }
            engines
        }));
    }

    pub fn shut_down(&self) {
        self.cancel();
        self.bots.stop();
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }
}
