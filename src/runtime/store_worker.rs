//! The thread that owns the [`Store`], so that the event loop does not block on the disk.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::Message;
use crate::store::{LOCK_TIMEOUT, Store, StoreEvent, StoreRequest};

/// How long a request waits for the previous one to reach the disk. This backpressure is why a kill
/// loses at most the last move. Only keys that come faster than the disk writes ever wait.
const BACKPRESSURE_TIMEOUT: Duration = Duration::from_millis(25);
/// How often a failed flush is retried.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A flush that takes longer than this is shown as an error.
const STALL_TIMEOUT: Duration = Duration::from_secs(2);
/// A hung disk must not keep the program from exiting.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);

enum StoreJob {
    StoreRequest(StoreRequest),
    /// Flush, and wait for the lock even if the last flush failed.
    Flush,
}

/// The thread's acknowledgement of a batch of jobs.
struct StoreAck {
    jobs: usize,
    error: Option<String>,
}

/// The event loop's handle to the store's thread.
pub struct StoreWorker {
    jobs: Sender<StoreJob>,
    batches_done: Receiver<StoreAck>,
    /// They do not join the loop's own queue. Piped lines may fill that, and each must see the store's
    /// answer to the one before.
    events: Receiver<StoreEvent>,
    jobs_in_flight: usize,
    /// When the thread last finished a batch, or was given a job while idle.
    last_activity: Instant,
    last_error: Option<String>,
}

impl StoreWorker {
    pub fn new(mut store: Store, event_loop: Sender<Message>) -> Self {
        let (jobs, job_receiver) = mpsc::channel();
        let (batch_sender, batches_done) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        // Sent from this thread, so that alerts from opening the store are on the first frame.
        for event in store.take_events() {
            let _ = event_sender.send(event);
        }
        let mut worker = Self {
            jobs,
            batches_done,
            events,
            jobs_in_flight: 0,
            last_activity: Instant::now(),
            last_error: None,
        };
        // Opening the store may have found a file to migrate or repair.
        if store.is_dirty() {
            worker.submit(StoreJob::Flush);
        }
        let reporter = StoreEventSender {
            events: event_sender,
            event_loop,
        };
        thread::spawn(move || run(store, &job_receiver, &batch_sender, &reporter));
        worker
    }

    pub fn send(&mut self, request: StoreRequest) {
        self.wait_for_jobs(BACKPRESSURE_TIMEOUT.saturating_sub(self.last_activity.elapsed()));
        self.submit(StoreJob::StoreRequest(request));
    }

    /// The next reply or alert, if one has arrived.
    pub fn next_event(&self) -> Option<StoreEvent> {
        self.events.try_recv().ok()
    }

    pub fn is_busy(&self) -> bool {
        self.jobs_in_flight > 0
    }

    /// Why saving is failing at the moment, in words for the player.
    pub fn error(&mut self) -> Option<String> {
        self.wait_for_jobs(Duration::ZERO);
        if self.is_busy() && self.last_activity.elapsed() >= STALL_TIMEOUT {
            return Some("The disk does not answer".to_owned());
        }
        self.last_error.clone()
    }

    /// Blocks until every request so far has been handled, or the disk counts as stalled.
    pub fn wait_until_idle(&mut self) {
        self.wait_for_jobs(STALL_TIMEOUT.saturating_sub(self.last_activity.elapsed()));
    }

    /// Flushes one last time. Returns the error if something is still unsaved.
    pub fn shut_down(mut self) -> Option<String> {
        self.submit(StoreJob::Flush);
        self.wait_for_jobs(SHUTDOWN_TIMEOUT);
        self.error()
            .or_else(|| self.is_busy().then(|| "The disk is too slow".to_owned()))
    }

    fn submit(&mut self, job: StoreJob) {
        if !self.is_busy() {
            self.last_activity = Instant::now();
        }
        if self.jobs.send(job).is_ok() {
            self.jobs_in_flight += 1;
        }
    }

    /// Receives acknowledgements until no job is in flight, or `timeout` has passed.
    fn wait_for_jobs(&mut self, timeout: Duration) {
        let deadline = Instant::now() + timeout;
        loop {
            // An idle thread still sends the results of its retries, so look without waiting.
            let time_left = if self.is_busy() {
                deadline.saturating_duration_since(Instant::now())
            } else {
                Duration::ZERO
            };
            let Ok(batch) = self.batches_done.recv_timeout(time_left) else {
                return;
            };
            self.jobs_in_flight -= batch.jobs;
            self.last_activity = Instant::now();
            self.last_error = batch.error;
        }
    }
}

/// Sends reports to the [`StoreWorker`], and wakes the event loop to collect them.
#[derive(Clone)]
struct StoreEventSender {
    events: Sender<StoreEvent>,
    event_loop: Sender<Message>,
}

impl StoreEventSender {
    fn send(&self, events: Vec<StoreEvent>) {
        for event in events {
            let _ = self.events.send(event);
            self.wake_event_loop();
        }
    }

    fn wake_event_loop(&self) {
        let _ = self.event_loop.send(Message::Wake);
    }
}

/// The thread's loop: take every waiting job, handle them all, and flush once.
fn run(
    mut store: Store,
    jobs: &Receiver<StoreJob>,
    batches_done: &Sender<StoreAck>,
    reporter: &StoreEventSender,
) {
    let mut last_error = None;
    loop {
        let is_failing = last_error.is_some();
        let idle_timeout = if is_failing {
            RETRY_INTERVAL
        } else {
            Duration::MAX
        };
        let first_job = match jobs.recv_timeout(idle_timeout) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let batch: Vec<StoreJob> = first_job.into_iter().chain(jobs.try_iter()).collect();
        let batch_size = batch.len();

        // A lock that has already timed out is not worth waiting for at every key.
        let mut waits_for_lock = !is_failing;
        let mut background_reads = Vec::new();
        for job in batch {
            match job {
                StoreJob::StoreRequest(request) => background_reads.extend(store.handle(request)),
                StoreJob::Flush => waits_for_lock = true,
            }
        }
        let lock_timeout = if waits_for_lock {
            LOCK_TIMEOUT
        } else {
            Duration::ZERO
        };
        let error = store.flush(lock_timeout).err().map(|e| e.to_string());

        reporter.send(store.take_events());
        let _ = batches_done.send(StoreAck {
            jobs: batch_size,
            error: error.clone(),
        });
        if error != last_error {
            reporter.wake_event_loop();
            last_error = error;
        }
        for read in background_reads {
            let reporter = reporter.clone();
            thread::spawn(move || reporter.send(read.run()));
        }
    }
}
