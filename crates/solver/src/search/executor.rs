//! Lets a search use the caller's threads, since this crate starts none of its own.
//!
//! How a search splits its work into parts depends on the level, never on the number of threads. No part reads what
//! another writes, and their results are merged in a fixed order, so threads change only the running time.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

/// The most parts that a search splits its work into, and so the most threads that it can use.
pub(crate) const MAX_PARTS: usize = 32;

/// One part of some work. A list of these runs work of different kinds side by side without nested calls of
/// [`Executor::share`], which would deadlock a pool that runs one task at a time.
pub(crate) type Part<'a> = Box<dyn FnOnce() + Send + 'a>;

/// A source of threads, such as a thread pool, that a search can use. See
/// [`Options::executor`](crate::Options::executor).
///
/// ```
/// use pargate_solver::{Board, Executor, Options};
///
/// struct TwoThreads;
///
/// impl Executor for TwoThreads {
///     fn share(&self, _parts: usize, task: &(dyn Fn() + Sync)) {
///         std::thread::scope(|scope| {
///             scope.spawn(task);
///             task();
///         });
///     }
/// }
///
/// let board = Board::tiles(&["8 6 7", "2 5 4", "3 _ 1"])?;
/// let alone = board.search(&Options::new())?.finish();
/// assert_eq!(board.search(&Options::new().executor(TwoThreads))?.finish(), alone);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Executor: Send + Sync {
    /// Calls `task` on as many threads as are available, and returns when every call has returned.
    ///
    /// Each call of `task` takes parts of the work until none is left, so more than `parts` calls gain nothing. The
    /// whole task takes at most a few milliseconds, so a pool is a better fit than new threads.
    ///
    /// A work-stealing pool such as rayon's may start another search on this thread while it waits. That search may
    /// then have to build its own copy of the [tables](crate::Tables).
    fn share(&self, parts: usize, task: &(dyn Fn() + Sync));

    /// Is called repeatedly while this search waits for another search to build a table that both need.
    ///
    /// A pool can use the call to run the other search's task on this thread, and return `true`. After `false`, which
    /// is the default, the thread blocks until the table is unlocked.
    fn help(&self) -> bool {
        false
    }
}

/// The caller's executor, if there is one. Without one, all work runs on the calling thread.
#[derive(Default)]
pub(crate) struct Threads(Option<AssertUnwindSafe<Arc<dyn Executor>>>);

impl Threads {
    pub const NONE: &Self = &Self(None);

    pub fn new(executor: impl Executor + 'static) -> Self {
        Self(Some(AssertUnwindSafe(Arc::new(executor))))
    }

    /// Returns whether the caller supplied an executor.
    pub fn has_executor(&self) -> bool {
        self.0.is_some()
    }

    /// Returns these threads if `is_worth_it`, and otherwise none. Use it for work that may end before another thread
    /// could wake up.
    pub fn only_if(&self, is_worth_it: bool) -> &Self {
        if is_worth_it { self } else { Self::NONE }
    }

    /// Calls `work` once on each part, in any order, and returns when all parts are done.
    #[inline]
    pub fn for_each<T>(&self, parts: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let count = parts.len();
        if !self.has_executor() || count <= 1 {
            return parts.for_each(work);
        }
        let parts = Mutex::new(parts);
        let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let task = || std::iter::from_fn(next).for_each(&work);
        self.share(count, &task);
        // Run any parts that are left, so that a proof never depends on the executor having called the task.
        task();
    }

    pub fn share(&self, parts: usize, task: &(dyn Fn() + Sync)) {
        self.0.iter().for_each(|executor| executor.share(parts, task));
    }

    pub fn help(&self) -> bool {
        self.0.as_ref().is_some_and(|executor| executor.help())
    }
}

impl Clone for Threads {
    fn clone(&self) -> Self {
        Self(self.0.as_deref().cloned().map(AssertUnwindSafe))
    }
}

impl fmt::Debug for Threads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "lent" } else { "none" })
    }
}
