//! Tables that are built once, a little at a time, by whichever searches need them.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};

use super::executor::Threads;

/// What helping another search counts as, so that a slice spent on that still ends.
const HELPING_EFFORT: u64 = 20_000;

/// The lookup tables of sliding-tile searches. Clones share them, across threads too.
///
/// Sharing saves time and memory, and changes no outcome and no work: building a table is never
/// charged to a budget.
#[derive(Clone, Default)]
pub struct Tables(Arc<Mutex<HashMap<Key, Arc<dyn Stored>>>>);

/// A table's builder, and all else that the table depends on.
type Key = (TypeId, Vec<u64>);

trait Stored: Any + Send + Sync {
    fn bytes(&self) -> u64;
}

impl Tables {
    /// No tables yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// About how many bytes the tables hold.
    pub fn memory(&self) -> u64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).values().map(|table| table.bytes()).sum()
    }

    /// Frees the tables that no search is using.
    pub fn trim(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, table| Arc::strong_count(table) > 1);
    }

    /// The table that `B` builds from `parameters`. `start` is called, and must be quick, if there is none yet.
    pub(crate) fn get<B: Builder>(&self, parameters: &[u64], start: impl FnOnce() -> B) -> Arc<Shared<B>> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let table = tables.entry((TypeId::of::<B>(), parameters.into())).or_insert_with(|| {
            Arc::new(Shared { builder: Mutex::new(Some(start())), table: OnceLock::new(), bytes: AtomicU64::new(0) })
        });
        (Arc::clone(table) as Arc<dyn Any + Send + Sync>).downcast().expect("a key has one type of table")
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("memory", &self.memory()).finish()
    }
}

pub(crate) trait Builder: Send + 'static {
    type Table: Send + Sync;

    /// Does a little of the work, and gives the table up when it is complete.
    fn tick(&mut self, threads: &Threads, effort: &mut u64) -> Option<Self::Table>;

    /// The memory held while building, and afterwards that of the table.
    fn bytes(&self) -> u64;
}

pub(crate) struct Shared<B: Builder> {
    builder: Mutex<Option<B>>,
    table: OnceLock<Arc<B::Table>>,
    bytes: AtomicU64,
}

impl<B: Builder> Shared<B> {
    pub fn table(&self) -> Option<Arc<B::Table>> {
        self.table.get().cloned()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// The table if it is complete. If not, brings it a little nearer.
    pub fn advance(&self, threads: &Threads, effort: &mut u64) -> Option<Arc<B::Table>> {
        self.table().or_else(|| {
            let lock = match self.builder.try_lock() {
                Ok(unfinished) => Ok(unfinished),
                Err(TryLockError::Poisoned(poison)) => Err(poison),
                Err(TryLockError::WouldBlock) if threads.help() => {
                    *effort += HELPING_EFFORT;
                    return None;
                }
                Err(TryLockError::WouldBlock) => self.builder.lock(),
            };
            let mut unfinished = lock.expect("a panic has left a table half built");
            let builder = unfinished.as_mut()?;
            let table = builder.tick(threads, effort);
            self.bytes.store(builder.bytes(), Relaxed);
            _ = self.table.set(Arc::new(table?));
            *unfinished = None;
            None
        })
    }
}

impl<B: Builder> Stored for Shared<B> {
    fn bytes(&self) -> u64 {
        Shared::bytes(self)
    }
}
