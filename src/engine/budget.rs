//! How long the engine may think, and the meter that holds it to that.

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
}

impl<'a> Budget<'a> {
    /// A fixed amount of work, for which one version of this crate gives the same answer on every
    /// 64-bit machine. A step is about what one position of a large board costs; a million take a second or so.
    pub fn steps(steps: u64) -> Self {
        Self {
            steps,
            time: None,
            cancelled: None,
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

    /// Also stops, with the best answer so far, once another thread sets `flag`.
    #[must_use]
    pub fn cancelled_by(self, flag: &'a AtomicBool) -> Self {
        Self {
            cancelled: Some(flag),
            ..self
        }
    }
}

/// The budget, or the part of it given to one task, has run out.
pub struct Spent;

pub struct Meter<'a> {
    budget: Budget<'a>,
    started: Instant,
    steps: u64,
    pub nodes: u64,
    /// The part of the budget that counts as the whole for now.
    confined: f64,
    /// The share of the whole budget at which the present task must stop.
    share: f64,
    /// The step at which it must stop, if that comes sooner.
    last_step: u64,
    next_look: u64,
}

impl<'a> Meter<'a> {
    /// Reading the clock costs more than a step, so it is read this seldom.
    const STEPS_BETWEEN_LOOKS: u64 = 256;

    pub fn new(budget: Budget<'a>) -> Self {
        Self {
            budget,
            started: Instant::now(),
            steps: 0,
            nodes: 0,
            confined: 1.0,
            share: 1.0,
            last_step: u64::MAX,
            next_look: 0,
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// About how many steps the whole budget holds, for sizing tables.
    pub fn capacity(&self) -> u64 {
        let by_time = self
            .budget
            .time
            .map(|time| u64::try_from(time.as_micros()).unwrap_or(u64::MAX));
        self.budget.steps.min(by_time.unwrap_or(u64::MAX))
    }

    /// Starts a task that may take `steps` more, until `share` of the whole budget is gone.
    pub fn allow(&mut self, share: f64, steps: u64) {
        (self.share, self.last_step, self.next_look) = (share, self.steps.saturating_add(steps), 0);
    }

    /// From now on, shares are counted of this `part` of the budget.
    pub fn confine_to(&mut self, part: f64) {
        self.confined = part;
        self.allow(1.0, u64::MAX);
    }

    pub fn has_used(&self, share: f64) -> bool {
        let share = share * self.confined;
        self.steps as f64 >= self.budget.steps as f64 * share
            || self.budget.time.is_some_and(|time| {
                self.started.elapsed().as_secs_f64() >= time.as_secs_f64() * share
            })
            || self
                .budget
                .cancelled
                .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Spent> {
        if self.steps >= self.next_look {
            if self.steps >= self.last_step || self.has_used(self.share) {
                return Err(Spent);
            }
            self.next_look = self.steps + Self::STEPS_BETWEEN_LOOKS;
        }
        self.steps += steps;
        Ok(())
    }
}
