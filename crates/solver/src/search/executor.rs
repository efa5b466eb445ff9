//! Lets a caller lend its threads to a search.
//!
//! A search cuts its work into parts by the level alone. No part reads what another writes, and their
//! results are merged in a fixed order, so the threads change nothing but the time.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

/// The most parts that a search cuts its work into, and so the most threads that it can use.
pub(crate) const MAX_PARTS: usize = 32;

/// Threads that may help with a search. See [`Options::executor`](crate::Options::executor).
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
    /// Calls `task` on as many threads as can be spared, and returns when every call has.
    ///
    /// Each call takes parts of the work until none is left, so more than `parts` calls gain nothing. All of it
    /// takes a few milliseconds at most, which suits a pool better than new threads.
    ///
    /// If the thread starts another search while it waits, as one of rayon's may, that search may have to build
    /// [tables](crate::Tables) of its own.
    fn share(&self, parts: usize, task: &(dyn Fn() + Sync));

    /// Called over and over while another search builds a table that this one needs. A pool can let the
    /// thread take up that search's task. By default, and on `false`, the thread sleeps until its turn.
    fn help(&self) -> bool {
        false
    }
}

/// The caller's executor, or else the calling thread alone.
#[derive(Default)]
pub(crate) struct Threads(Option<AssertUnwindSafe<Arc<dyn Executor>>>);

impl Threads {
    pub const NONE: &Self = &Self(None);

    pub fn new(executor: impl Executor + 'static) -> Self {
        Self(Some(AssertUnwindSafe(Arc::new(executor))))
    }

    pub fn are_lent(&self) -> bool {
        self.0.is_some()
    }

    /// These, or none for work that is over before another thread would wake.
    pub fn only_if(&self, is_worth_it: bool) -> &Self {
        if is_worth_it { self } else { Self::NONE }
    }

    /// Does `work` on each part, in any order.
    #[inline]
    pub fn each<T>(&self, parts: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let count = parts.len();
        if !self.are_lent() || count <= 1 {
            return parts.for_each(work);
        }
        let parts = Mutex::new(parts);
        let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let task = || std::iter::from_fn(next).for_each(&work);
        self.share(count, &task);
        // No proof may rest on the executor's having called it.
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
