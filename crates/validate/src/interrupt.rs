//! Puts off Ctrl-C while a temporary file exists, and until child processes have been ended.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::sync::lock;

struct Signals {
    /// While it is set, a signal ends the process at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that came, or 0.
    pending: Arc<AtomicUsize>,
    clean_up: fn(),
}

/// Where a handler cannot be set, the signal does what it did before.
static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
    let signals = Signals { is_idle: Arc::new(true.into()), pending: Arc::default(), clean_up: || {} };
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
pub(crate) fn put_off<T>(work: impl FnOnce() -> T) -> T {
    let signals = lock(&SIGNALS);
    let was_idle = signals.is_idle.swap(false, SeqCst);
    let result = work();
    signals.is_idle.store(was_idle, SeqCst);
    signals.obey();
    result
}

/// From now on, a signal runs `clean_up` before it ends the process. Only Unix has the need: elsewhere
/// Ctrl-C reaches child processes by itself.
pub(crate) fn before_dying(clean_up: fn()) {
    #[cfg(unix)]
    {
        let mut signals = lock(&SIGNALS);
        let Ok(mut arrivals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        signals.clean_up = clean_up;
        signals.is_idle.store(false, SeqCst);
        std::thread::spawn(move || arrivals.forever().for_each(|_| lock(&SIGNALS).obey()));
    }
    _ = clean_up;
}

impl Signals {
    fn obey(&self) {
        if let signal @ 1.. = self.pending.load(SeqCst) {
            (self.clean_up)();
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
