//! The memory that a run's searches share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// glibc keeps freed blocks of up to 32 MiB for each thread, unless it is given a threshold.
#[allow(unsafe_code, reason = "a C call, without which a run is some 70 MiB over its limit")]
fn give_freed_tables_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and is called before any search has a thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

#[derive(Debug)]
pub(super) struct Pool {
    limit: u64,
    used: AtomicU64,
    holders: AtomicU64,
}

/// One search's part of the pool, given back when dropped.
pub(super) struct Share {
    pool: Arc<Pool>,
    bytes: u64,
    /// What it needs of the shared tables, which the pool counts once for all searches.
    table_bytes: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Fits,
    /// The pool is full and this search is one of the larger ones, but it may fit alone.
    Crowded,
    TooLarge,
}

impl Pool {
    pub fn new(limit: u64) -> Arc<Self> {
        give_freed_tables_back();
        Arc::new(Self { limit, used: AtomicU64::new(0), holders: AtomicU64::new(0) })
    }

    pub fn join(self: &Arc<Self>) -> Share {
        self.holders.fetch_add(1, Relaxed);
        Share { pool: Arc::clone(self), bytes: 0, table_bytes: 0 }
    }

    fn is_full(&self, all_tables: u64) -> bool {
        self.used.load(Relaxed) + all_tables > self.limit
    }
}

impl Share {
    pub fn resize(&mut self, bytes: u64, table_bytes: u64) {
        self.pool.used.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        (self.bytes, self.table_bytes) = (bytes, table_bytes);
    }

    pub fn is_pool_full(&self, all_tables: u64) -> bool {
        self.pool.is_full(all_tables)
    }

    pub fn fit(&self, all_tables: u64) -> Fit {
        let (needed, holders) = (self.bytes + self.table_bytes, self.pool.holders.load(Relaxed));
        let average = (self.pool.used.load(Relaxed) + all_tables) / holders;
        if needed > self.pool.limit {
            Fit::TooLarge
        } else if holders > 1 && self.pool.is_full(all_tables) && needed >= average {
            Fit::Crowded
        } else {
            Fit::Fits
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.used.fetch_sub(self.bytes, Relaxed);
        self.pool.holders.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_larger_search_makes_way_and_then_fits_alone() {
        let pool = Pool::new(100);
        let (mut small, mut large) = (pool.join(), pool.join());
        small.resize(10, 20);
        large.resize(60, 20);
        assert_eq!([small.fit(20), large.fit(20)], [Fit::Fits, Fit::Fits]);
        large.resize(71, 20);
        assert_eq!([small.fit(20), large.fit(20)], [Fit::Fits, Fit::Crowded]);
        drop(small);
        assert_eq!(large.fit(20), Fit::Fits);
        large.resize(81, 20);
        assert_eq!(large.fit(20), Fit::TooLarge);
    }
}
