//! The processes of a run. Starting one takes longer than most levels do, so each serves many.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pargate_levels::config::rules::Rules;
use pargate_solver::Limit;

use super::failure::Unusable;
use super::process::{Guard, Process};
use crate::interrupt;
use crate::sync::lock;

/// Loading is no level's fault, so it has a timeout of its own, and at least this much.
const LEAST_LOADING_TIME: Duration = Duration::from_secs(3);
/// A process that holds more than this after a level is not used again.
const MAX_IDLE_BYTES: u64 = 512 << 20;

pub(crate) struct Hosts {
    is_allowed: bool,
    max_memory: u64,
    timeout: Option<Duration>,
    idle: Mutex<Vec<(Arc<Rules>, Process)>>,
}

impl Hosts {
    /// Nothing is run unless `is_allowed`.
    pub fn new(is_allowed: bool, max_memory: u64, timeout: Option<Duration>) -> Self {
        Self { is_allowed, max_memory, timeout, idle: Mutex::default() }
    }

    /// The same settings, without any process that has seen a level.
    pub fn fresh(&self) -> Self {
        Self::new(self.is_allowed, self.max_memory, self.timeout)
    }

    pub fn end_idle_processes(&self) {
        lock(&self.idle).clear();
    }

    /// An idle process for `rules`, or else a new one in the place of another's.
    pub fn take(&self, rules: &Rules) -> Result<Process, Unusable> {
        if !self.is_allowed {
            return Err(Unusable::NotAllowed);
        }
        if interrupt::has_come() {
            return Err(Unusable::Stopped(Limit::Interrupted));
        }
        let mut idle = lock(&self.idle);
        if let Some(place) = idle.iter().position(|(served, _)| **served == *rules) {
            return Ok(idle.swap_remove(place).1);
        }
        let displaced = idle.pop();
        drop(idle);
        drop(displaced);
        Process::start(rules, self.max_memory, self.loading_guard())
    }

    pub fn give_back(&self, rules: &Arc<Rules>, process: Process) {
        process.set_guard(None);
        if process.is_reusable(MAX_IDLE_BYTES.min(self.max_memory / 2)) {
            lock(&self.idle).push((Arc::clone(rules), process));
        }
    }

    pub(super) fn loading_guard(&self) -> Guard {
        let started = Instant::now();
        let timeout = self.timeout.map(|timeout| timeout.max(LEAST_LOADING_TIME));
        let max_memory = self.max_memory;
        Box::new(move |bytes| {
            let is_late = timeout.is_some_and(|timeout| started.elapsed() >= timeout);
            let limits = [
                (interrupt::has_come(), Limit::Interrupted),
                (bytes > max_memory, Limit::Memory),
                (is_late, Limit::Timeout),
            ];
            limits.into_iter().find_map(|(is_reached, limit)| is_reached.then_some(limit))
        })
    }
}
