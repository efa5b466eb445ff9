//! The child processes of a run. Starting one takes longer than most levels do, so each serves many levels.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pargate_levels::config::rules::Rules;
use pargate_solver::Limit;

use crate::error::ModuleError;
use crate::interrupt;
use crate::jobs::Jobs;
use crate::process::{GodotProjects, Launch, LimitCheck, Process, Variant};
use crate::sync::lock;

/// Loading the rules is not charged to any level. It has a timeout of its own, which is at least this long.
const MIN_LOADING_TIMEOUT: Duration = Duration::from_secs(3);
/// A process is not used again if it holds more than this after a level, or more than half of the memory limit.
const MAX_IDLE_BYTES: u64 = 512 << 20;

/// Starts processes on demand, and keeps the idle ones for later levels.
pub struct ProcessPool {
    /// The run's jobs. A level gets one more process for each that is spare.
    pub jobs: Jobs,
    is_allowed: bool,
    max_memory: u64,
    timeout: Option<Duration>,
    idle: Mutex<Vec<(Arc<Rules>, Process)>>,
    godot_projects: Arc<GodotProjects>,
    stubs_read: Mutex<BTreeSet<String>>,
    is_counter_warning_claimed: AtomicBool,
}

/// A process that may still have to load its rules, for which any thread can wait.
pub(crate) struct PendingProcess(Box<dyn FnOnce() -> Result<Process, ModuleError> + Send>);

impl PendingProcess {
    pub fn finish(self) -> Result<Process, ModuleError> {
        self.0()
    }
}

impl ProcessPool {
    /// Creates an empty pool. Unless `is_allowed`, it refuses to start any process.
    pub fn new(is_allowed: bool, max_memory: u64, timeout: Option<Duration>) -> Self {
        Self {
            jobs: Jobs::default(),
            is_allowed,
            max_memory,
            timeout,
            idle: Mutex::default(),
            godot_projects: Arc::default(),
            stubs_read: Mutex::default(),
            is_counter_warning_claimed: AtomicBool::new(false),
        }
    }

    /// Returns an empty pool with the same settings, for levels that need a process which has played no other.
    pub fn fresh(&self) -> Self {
        let godot_projects = Arc::clone(&self.godot_projects);
        Self { godot_projects, ..Self::new(self.is_allowed, self.max_memory, self.timeout) }
    }

    /// Returns the stubs that the rules have read while they played, in alphabetical order.
    pub fn stubs_read(&self) -> Vec<String> {
        lock(&self.stubs_read).iter().cloned().collect()
    }

    /// Returns true for the first caller only, so that a run warns about counters at most once.
    pub(crate) fn claim_counter_warning(&self) -> bool {
        !self.is_counter_warning_claimed.swap(true, Relaxed)
    }

    pub(crate) fn kill_idle_processes(&self) {
        lock(&self.idle).clear();
    }

    /// Returns an idle process for `rules`, or else starts one. A new process replaces an idle one of other rules, so
    /// that the number of processes does not grow with the number of modules.
    pub(crate) fn take(&self, rules: &Arc<Rules>) -> Result<Process, ModuleError> {
        self.prepare(rules)?.finish()
    }

    /// Does the part of [`take`](Self::take) that needs no waiting for a process.
    pub(crate) fn prepare(&self, rules: &Arc<Rules>) -> Result<PendingProcess, ModuleError> {
        if !self.is_allowed {
            return Err(ModuleError::NotAllowed);
        }
        if interrupt::is_received() {
            return Err(ModuleError::Stopped(Limit::Interrupted));
        }
        let mut idle = lock(&self.idle);
        if let Some(index) = idle.iter().rposition(|(served, _)| served == rules) {
            let (_, process) = idle.remove(index);
            return Ok(PendingProcess(Box::new(|| Ok(process))));
        }
        // Killing a process waits for it to exit, so the lock is released first.
        let displaced = idle.pop();
        drop(idle);
        drop(displaced);
        self.launch(rules, None)
    }

    /// Starts a process that is not part of the pool.
    pub(crate) fn start(&self, rules: &Arc<Rules>, variant: Variant) -> Result<Process, ModuleError> {
        self.launch(rules, Some(variant))?.finish()
    }

    fn launch(&self, rules: &Arc<Rules>, variant: Option<Variant>) -> Result<PendingProcess, ModuleError> {
        // The launch may import a Godot project, which must not count against the time for loading.
        let launch = Launch::new(rules, self.max_memory, variant, &self.godot_projects)?;
        let limits = self.loading_limits();
        let rules = Arc::clone(rules);
        Ok(PendingProcess(Box::new(move || Process::start(&rules, launch, limits))))
    }

    /// Returns whether a process that has finished a level can serve another.
    pub(crate) fn can_reuse(&self, process: &Process) -> bool {
        process.is_reusable(MAX_IDLE_BYTES.min(self.max_memory / 2))
    }

    /// Keeps the process for another level if it is fit for that, and otherwise kills it.
    pub(crate) fn give_back(&self, rules: &Arc<Rules>, process: Process) {
        process.set_limit_check(None);
        lock(&self.stubs_read).extend(process.stubs.read.iter().cloned());
        if self.can_reuse(&process) {
            lock(&self.idle).push((Arc::clone(rules), process));
        }
    }

    /// Returns the limits for a process that is loading its rules or building its levels.
    pub(crate) fn loading_limits(&self) -> LimitCheck {
        let started = Instant::now();
        let timeout = self.timeout.map(|timeout| timeout.max(MIN_LOADING_TIMEOUT));
        let max_memory = self.max_memory;
        Box::new(move |bytes| {
            let is_late = timeout.is_some_and(|timeout| started.elapsed() >= timeout);
            let limits = [
                (interrupt::is_received(), Limit::Interrupted),
                (bytes > max_memory, Limit::Memory),
                (is_late, Limit::Timeout),
            ];
            limits.into_iter().find_map(|(is_reached, limit)| is_reached.then_some(limit))
        })
    }
}
