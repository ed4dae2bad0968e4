//! The engine's thread, on which a bot is asked for its moves too. It exists only while there is work, and
//! spreads the parts of a review over the cores.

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
use crate::{
    control::{EngineQuery, EngineResult, EngineTask, Engines},
    parallel::{cores, map_in_parallel},
};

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
        let delay = if query.is_for_a_move() {
            move_delay
        } else {
            Duration::ZERO
        };
        let job = Job {
            messages: self.messages.clone(),
            cancelled: Arc::clone(&self.cancelled),
            bots: Arc::clone(&self.bots),
            due: Instant::now() + delay,
        };
        let previous = self.thread.take();
        self.thread = Some(thread::spawn(move || {
            // So that two jobs never hold their transposition tables at once.
            let handed_on = previous.and_then(|thread| thread.join().ok());
            let mut engines = handed_on.unwrap_or_default();
            match query.parts().as_slice() {
                [whole] => job.answer(whole, &mut engines),
                parts => {
                    let answer = |part: &EngineQuery| job.answer(part, &mut Engines::default());
                    map_in_parallel(parts, cores(), answer);
                }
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

/// What the threads that work on one query share.
struct Job {
    messages: Sender<Message>,
    cancelled: Arc<AtomicBool>,
    bots: Arc<SeatedBots>,
    /// No result is sent before this.
    due: Instant,
}

impl Job {
    /// Runs `query` and sends its result, unless the job is cancelled first.
    fn answer(&self, query: &EngineQuery, engines: &mut Engines) {
        let is_wanted = || !self.cancelled.load(Ordering::Relaxed);
        let run = || match &query.task {
            EngineTask::BotMove(game, seat, command) => {
                let answer = self.bots.choose_move(*seat, command, game, &self.cancelled);
                Some(answer.map_or_else(EngineResult::BotFailed, EngineResult::Move))
            }
            _ => query.run(engines, &self.cancelled),
        };
        let Some(result) = is_wanted().then(run).flatten() else {
            return;
        };
        while is_wanted() && Instant::now() < self.due {
            thread::park_timeout(self.due.saturating_duration_since(Instant::now()));
        }
        if is_wanted() {
            let message = Message::Engine(Box::new(query.clone()), result);
            let _ = self.messages.send(message);
        }
    }
}
