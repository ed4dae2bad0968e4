//! The store's thread, so that no key waits for the disk.

use std::{
    mem,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::Message;
use crate::{
    app::{Report, Request},
    store::{PATIENCE, Store},
};

/// How long a change waits for the one before it to reach the disk. Only keys that come faster than
/// the disk ever wait; that is what keeps a kill from losing more than the last move.
const CATCH_UP: Duration = Duration::from_millis(25);
/// How often a write that failed is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// A write that takes longer than this is shown as trouble.
const LATE: Duration = Duration::from_secs(2);
/// A hung disk must not keep the game from ending.
const LAST_CHANCE: Duration = Duration::from_secs(5);

enum Job {
    Request(Request),
    /// One more try at whatever is behind.
    Retry,
}

/// What the thread says after each round of work.
struct Progress {
    jobs_done: usize,
    trouble: Option<String>,
}

pub struct Saver {
    jobs: Sender<Job>,
    progress: Receiver<Progress>,
    reports: Receiver<Report>,
    /// Not yet handed to the thread.
    queued: Vec<Request>,
    outstanding: usize,
    /// When the thread last said something, or was last found idle.
    heard: Instant,
    trouble: Option<String>,
}

impl Saver {
    pub fn new(mut store: Store, messages: Sender<Message>) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (progressed, progress) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        // What the launch found belongs on the first frame.
        for report in store.take_reports() {
            let _ = reporter.send(report);
        }
        let is_behind = store.is_behind();
        let outbox = Outbox { reporter, messages };
        thread::spawn(move || work(store, &queue, &progressed, &outbox));
        let mut saver = Self {
            jobs,
            progress,
            reports,
            queued: Vec::new(),
            outstanding: 0,
            heard: Instant::now(),
            trouble: None,
        };
        // Only then, since the first request waits for any job before it, and the first frame for that.
        if is_behind {
            saver.submit(Job::Retry);
        }
        saver
    }

    /// The thread gets it from [`Self::dispatch`], so that it takes no core from the frame being drawn.
    pub fn queue(&mut self, request: Request) {
        self.wait(CATCH_UP.saturating_sub(self.heard.elapsed()));
        self.queued.push(request);
    }

    pub fn dispatch(&mut self) {
        for request in mem::take(&mut self.queued) {
            self.submit(Job::Request(request));
        }
    }

    /// What the store has said since this was last asked.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.reports.try_iter()
    }

    pub fn is_busy(&self) -> bool {
        self.outstanding > 0
    }

    /// Why something is not on disk.
    pub fn trouble(&mut self) -> Option<String> {
        self.wait(Duration::ZERO);
        if self.is_busy() && self.heard.elapsed() >= LATE {
            return Some("The disk does not answer".to_owned());
        }
        self.trouble.clone()
    }

    /// Waits for the requests so far, unless the disk is late.
    pub fn settle(&mut self) {
        self.dispatch();
        self.wait(LATE.saturating_sub(self.heard.elapsed()));
    }

    /// Tries once more whatever is behind, and returns why something still is.
    pub fn finish(mut self) -> Option<String> {
        self.dispatch();
        self.submit(Job::Retry);
        self.wait(LAST_CHANCE);
        self.trouble()
            .or_else(|| self.is_busy().then(|| "The disk is too slow".to_owned()))
    }

    fn submit(&mut self, job: Job) {
        if !self.is_busy() {
            self.heard = Instant::now();
        }
        self.outstanding += usize::from(self.jobs.send(job).is_ok());
    }

    /// Takes in the thread's progress, and waits for at most `most` until it has done every job.
    fn wait(&mut self, most: Duration) {
        let until = Instant::now() + most;
        loop {
            let time_left = if self.is_busy() {
                until.saturating_duration_since(Instant::now())
            } else {
                Duration::ZERO
            };
            let Ok(Progress { jobs_done, trouble }) = self.progress.recv_timeout(time_left) else {
                return;
            };
            self.outstanding -= jobs_done;
            self.heard = Instant::now();
            self.trouble = trouble;
        }
    }
}

/// The way back to the event loop.
#[derive(Clone)]
struct Outbox {
    reporter: Sender<Report>,
    messages: Sender<Message>,
}

impl Outbox {
    fn send(&self, reports: Vec<Report>) {
        for report in reports {
            let _ = self.reporter.send(report);
            self.wake();
        }
    }

    fn wake(&self) {
        let _ = self.messages.send(Message::Wake);
    }
}

fn work(mut store: Store, queue: &Receiver<Job>, progressed: &Sender<Progress>, outbox: &Outbox) {
    let mut trouble = None;
    loop {
        let first = match queue.recv_timeout(if trouble.is_some() {
            RETRY
        } else {
            Duration::MAX
        }) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        // All that has piled up goes to the disk in one write.
        let jobs: Vec<Job> = first.into_iter().chain(queue.try_iter()).collect();
        let jobs_done = jobs.len();
        // A lock that has been held for long is not worth waiting for at every key.
        let is_patient = trouble.is_none() || jobs.iter().any(|job| matches!(job, Job::Retry));
        let mut readings = Vec::new();
        for job in jobs {
            if let Job::Request(request) = job {
                readings.extend(store.handle(request));
            }
        }

        let earlier = trouble;
        trouble = store.flush(if is_patient { PATIENCE } else { Duration::ZERO });
        outbox.send(store.take_reports());
        let _ = progressed.send(Progress {
            jobs_done,
            trouble: trouble.clone(),
        });
        if trouble != earlier {
            outbox.wake();
        }
        for reading in readings {
            let outbox = outbox.clone();
            thread::spawn(move || outbox.send(reading.run()));
        }
    }
}
