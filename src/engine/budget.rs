//! How long the engine may think, and the time manager that enforces it.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// A limit on one call to the engine.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    steps: u64,
    time: Option<Duration>,
    cancelled: Option<&'a AtomicBool>,
    pub(super) threads: usize,
}

impl<'a> Budget<'a> {
    /// A fixed amount of work, for which one version of this crate gives the same answer on every
    /// 64-bit machine. A step is about what one position of a large board costs, and a million take
    /// a second or so. Such a budget never reads the clock.
    pub fn steps(steps: u64) -> Self {
        Self {
            steps,
            time: None,
            cancelled: None,
            threads: 1,
        }
    }

    /// As much work as fits in `time`.
    pub fn time(time: Duration) -> Self {
        Self::steps(u64::MAX).within(time)
    }

    /// Also stops after `time`.
    #[must_use]
    pub fn within(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Also stops after `steps`.
    pub(super) fn at_most(self, steps: u64) -> Self {
        Self {
            steps: self.steps.min(steps),
            ..self
        }
    }

    /// Lets an analysis, or the [expert](crate::Level::Expert), use so many `threads`, each of which gets the
    /// whole limit. With more than one, the same steps no longer always give the same answer.
    #[must_use]
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Also stops, with the best answer so far, once another thread sets `flag`.
    #[must_use]
    pub fn cancelled_by(self, flag: &'a AtomicBool) -> Self {
        Self {
            cancelled: Some(flag),
            ..self
        }
    }
}

/// The budget, or the part of it given to the current task, has run out. A search unwinds with `?`.
pub struct OutOfBudget;

/// Counts the nodes (positions visited) and the steps of one call to the engine, and tells a search when
/// to stop. The call is a series of tasks, such as a proof and then a search, each with its own limit.
pub struct TimeManager<'a> {
    budget: Budget<'a>,
    /// `None` without a time limit, so that a budget of steps works even where there is no clock.
    started: Option<Instant>,
    steps: u64,
    pub nodes: u64,
    /// Every share is a share of this fraction of the budget.
    usable: f64,
    /// The current task stops once this share of the budget is used.
    task_share: f64,
    /// It also stops at this step.
    task_last_step: u64,
    /// The step at which the limits are next checked.
    next_check: u64,
}

impl<'a> TimeManager<'a> {
    /// Reading the clock costs more than a step, so the limits are checked only this often.
    const STEPS_BETWEEN_CHECKS: u64 = 256;

    pub fn new(budget: Budget<'a>) -> Self {
        Self {
            budget,
            started: budget.time.map(|_| Instant::now()),
            steps: 0,
            nodes: 0,
            usable: 1.0,
            task_share: 1.0,
            task_last_step: u64::MAX,
            next_check: 0,
        }
    }

    pub fn budget(&self) -> Budget<'a> {
        self.budget
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// About how many steps the whole budget holds, for sizing tables.
    pub fn estimated_steps(&self) -> u64 {
        let by_time = self
            .budget
            .time
            .map(|time| u64::try_from(time.as_micros()).unwrap_or(u64::MAX));
        self.budget.steps.min(by_time.unwrap_or(u64::MAX))
    }

    /// Starts a task that stops after `steps` more, or once `share` of the budget is used.
    pub fn start_task(&mut self, share: f64, steps: u64) {
        self.task_share = share;
        self.task_last_step = self.steps.saturating_add(steps);
        self.next_check = 0;
    }

    /// Treats `share` of the budget as the whole of it, until this is called again.
    pub fn limit_to_share(&mut self, share: f64) {
        self.usable = share;
        self.start_task(1.0, u64::MAX);
    }

    /// Whether `share` of the steps or of the time is gone. A cancelled call has used everything.
    pub fn has_used(&self, share: f64) -> bool {
        let share = share * self.usable;
        let Budget { steps, time, .. } = self.budget;
        let is_late = |(started, time): (Instant, Duration)| {
            started.elapsed().as_secs_f64() >= time.as_secs_f64() * share
        };
        self.steps as f64 >= steps as f64 * share
            || self.started.zip(time).is_some_and(is_late)
            || self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        let flag = self.budget.cancelled;
        flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Counts `steps` of work, unless the current task must stop.
    pub fn spend(&mut self, steps: u64) -> Result<(), OutOfBudget> {
        if self.steps >= self.next_check {
            if self.steps >= self.task_last_step || self.has_used(self.task_share) {
                return Err(OutOfBudget);
            }
            self.next_check = self.steps + Self::STEPS_BETWEEN_CHECKS;
        }
        self.steps += steps;
        Ok(())
    }
}
