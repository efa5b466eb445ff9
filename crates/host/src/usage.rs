//! What one session's processes and its search use of the level's time and memory.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use pargate_gate::clock::Clock;
use pargate_gate::memory::MemoryContention;
use pargate_gate::search::{SearchLimits, Searcher};
use pargate_gate::time_split::TimeSplit;
use pargate_solver::Limit;

use crate::process::LimitCheck;
use crate::sync::lock;

/// What the threads that monitor a session's processes share with the thread that searches.
pub(crate) struct Usage {
    pub clock: Clock,
    limits: Mutex<SearchLimits>,
    /// The memory of the search in the gate's own process.
    pub search_bytes: AtomicU64,
    /// The memory of all the session's processes.
    process_bytes: AtomicU64,
    /// Whether a process was killed to make room for other searches, so that the level must run again alone.
    pub has_contention: AtomicBool,
    /// Whether any process was killed for lack of memory.
    pub has_run_out_of_memory: AtomicBool,
    /// The sum over the requests that were timed.
    pub time_split: Mutex<TimeSplit>,
}

/// One process's part of [`Usage::process_bytes`], which is taken off again when this is dropped.
struct ProcessBytes {
    usage: Arc<Usage>,
    bytes: u64,
}

impl Usage {
    /// Starts the session's clock.
    pub fn new(searcher: &Searcher) -> Arc<Self> {
        let clock = searcher.start_clock();
        Arc::new(Self {
            clock,
            limits: Mutex::new(searcher.limits(clock)),
            search_bytes: AtomicU64::new(0),
            process_bytes: AtomicU64::new(0),
            has_contention: AtomicBool::new(false),
            has_run_out_of_memory: AtomicBool::new(false),
            time_split: Mutex::default(),
        })
    }

    /// Returns the limits for one more process. All the session's memory counts against them.
    pub fn limit_check(self: &Arc<Self>) -> LimitCheck {
        let mut own = ProcessBytes { usage: Arc::clone(self), bytes: 0 };
        Box::new(move |bytes| {
            own.resize(bytes);
            own.usage.limit()
        })
    }

    fn limit(&self) -> Option<Limit> {
        let bytes = self.process_bytes.load(Relaxed) + self.search_bytes.load(Relaxed);
        let limit = lock(&self.limits).check(bytes, 0).unwrap_or_else(|MemoryContention| {
            self.has_contention.store(true, Relaxed);
            Some(Limit::Memory)
        });
        self.has_run_out_of_memory.fetch_or(limit == Some(Limit::Memory), Relaxed);
        limit
    }
}

impl ProcessBytes {
    fn resize(&mut self, bytes: u64) {
        // If the process has shrunk, both operations wrap around, which subtracts the difference.
        self.usage.process_bytes.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for ProcessBytes {
    fn drop(&mut self) {
        self.resize(0);
    }
}
