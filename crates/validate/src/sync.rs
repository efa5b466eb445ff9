//! A helper for data that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Even if a thread has panicked with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
