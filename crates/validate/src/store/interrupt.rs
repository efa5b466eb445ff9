//! Puts off Ctrl-C for the moment in which a temporary file exists.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// While it is set, a signal ends the process at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that came, or 0.
    pending: Arc<AtomicUsize>,
}

/// Where a handler cannot be set, the signal does what it did before.
static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
    let signals = Signals { is_idle: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize);
        _ = flag::register_conditional_default(signal, Arc::clone(&signals.is_idle));
    }
    // With any handler, a write past `ulimit -f` fails as on a full disk, and does not end the process.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    Mutex::new(signals)
});

/// Runs `work` to its end, and only then lets a signal that came meanwhile end the process.
pub(super) fn put_off<T>(work: impl FnOnce() -> T) -> T {
    let signals = SIGNALS.lock().unwrap_or_else(PoisonError::into_inner);
    signals.is_idle.store(false, SeqCst);
    let result = work();
    signals.is_idle.store(true, SeqCst);
    if let signal @ 1.. = signals.pending.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}
