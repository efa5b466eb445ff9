//! Lets another thread see how far a level's search has come.
//!
//! A level is checked on one thread, so its searches find their [`Gauge`] there and need not be handed it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

thread_local! {
    static CURRENT: RefCell<Option<Arc<Gauge>>> = const { RefCell::new(None) };
}

/// The progress of the search that a level is running.
#[derive(Debug, Default)]
pub struct Gauge {
    depth: AtomicU32,
    positions: AtomicU64,
}

impl Gauge {
    /// Runs `check`, whose searches report to this gauge.
    pub fn during<T>(self: &Arc<Self>, check: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(Arc::clone(self)));
        let result = check();
        CURRENT.set(outer);
        result
    }

    /// Returns the length that every solution has been proved to have at least.
    pub fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    /// Returns the number of positions that the search has visited.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }
}

/// Updates this thread's gauge, if it has one.
pub fn report(depth: u32, positions: u64) {
    CURRENT.with_borrow(|gauge| {
        if let Some(gauge) = gauge {
            gauge.depth.store(depth, Relaxed);
            gauge.positions.store(positions, Relaxed);
        }
    });
}
