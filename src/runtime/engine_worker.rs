//! The engine's thread, on which a bot is asked for its moves too. It exists only while there is work, and
//! spreads the parts of a review over the cores.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Message, seated_bots::SeatedBots};
use crate::{
    control::{EngineQuery, EngineResult, EngineTask, Engines},
    parallel::{cores, map_in_parallel},
};

/// Results share a queue with the keys. A review can make them faster than they are shown, so without this
/// back pressure a key would wait behind hundreds.
const MAX_QUEUED_RESULTS: usize = 2;

pub struct EngineWorker {
    messages: Sender<Message>,
    /// A semaphore: this bounded channel holds one token for each result in `messages`.
    queued_results: (SyncSender<()>, Receiver<()>),
    cancelled: Arc<AtomicBool>,
    /// Each thread hands the engines on to the next.
    thread: Option<JoinHandle<Engines>>,
    pub bots: Arc<SeatedBots>,
}

impl EngineWorker {
    pub fn new(messages: Sender<Message>) -> Self {
        Self {
            messages,
            queued_results: mpsc::sync_channel(MAX_QUEUED_RESULTS),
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
            queued_results: self.queued_results.0.clone(),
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

    /// Makes room for another result. Call it for each one that leaves the queue, even if it is stale.
    pub fn acknowledge_result(&self) {
        let _ = self.queued_results.1.try_recv();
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
    queued_results: SyncSender<()>,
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
            EngineTask::BotMove(game, swap2, seat, command) => {
                let answer = self
                    .bots
                    .take_turn(*seat, command, game, *swap2, &self.cancelled);
                Some(answer.map_or_else(EngineResult::BotFailed, EngineResult::Turn))
            }
            _ => query.run(engines, &self.cancelled),
        };
        let Some(result) = is_wanted().then(run).flatten() else {
            return;
        };
        while is_wanted() && Instant::now() < self.due {
            thread::park_timeout(self.due.saturating_duration_since(Instant::now()));
        }
        if is_wanted() && self.queued_results.send(()).is_ok() {
            let message = Message::Engine(Box::new(query.clone()), result);
            let _ = self.messages.send(message);
        }
    }
}

#[cfg(test)]
mod tests {
    use tictactoe::{Mark, Rules};

    use super::*;
    use crate::{
        coach::{Effort, Pass, ReviewTask},
        control::Seed,
    };

    #[test]
    fn a_review_sends_every_position_but_queues_only_a_few_at_a_time() {
        let mut game = tictactoe::Game::new(Rules::CLASSIC, Mark::X);
        for cell in ["a1", "b2", "c3", "b1", "b3", "a3"] {
            game.play(cell.parse().unwrap()).unwrap();
        }
        let task = EngineTask::Review(ReviewTask {
            game,
            positions: (0..6).collect(),
            pass: Pass::BestMove(Effort::Quick),
        });
        let seed = Seed {
            value: 1,
            is_deterministic: true,
        };
        let query = EngineQuery { task, seed };
        let (sender, messages) = mpsc::channel();
        let mut worker = EngineWorker::new(sender);
        worker.start(query.clone(), Duration::ZERO);

        let mut unanswered = query.parts();
        while !unanswered.is_empty() {
            for message in messages.iter().take(MAX_QUEUED_RESULTS) {
                unanswered
                    .retain(|part| !matches!(&message, Message::Engine(it, _) if **it == *part));
            }
            assert!(messages.recv_timeout(Duration::from_millis(20)).is_err());
            (0..MAX_QUEUED_RESULTS).for_each(|_| worker.acknowledge_result());
        }
    }
}
