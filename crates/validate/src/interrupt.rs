//! What SIGTERM, SIGHUP and Ctrl-C do. The process exits with 128 plus the signal's number, and leaves no temporary
//! file or child process. A gate that is under way first gets a moment to report what it has proved.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock};
use std::time::Duration;

use pargate_levels::error::Cause;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::sync::lock;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A gate that has not ended by then is blocked, as on a full pipe. GitHub's runner waits for 10 s.
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static REPORTS_FIRST: AtomicBool = AtomicBool::new(false);
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();
/// The process is not ended while this is held.
static BUSY: Mutex<()> = Mutex::new(());

#[derive(Debug, thiserror::Error)]
#[error("the run was interrupted by {}, so all that it had not proved is undecided", low_level::signal_name(*.0).unwrap_or("a signal"))]
pub(crate) struct Interruption(i32);

impl Interruption {
    pub fn exit_code(&self) -> u8 {
        128 + self.0 as u8
    }
}

impl Cause for Interruption {
    fn code(&self) -> &'static str {
        "interrupted"
    }

    fn help(&self) -> Option<String> {
        Some("to fit a time limit, set `--timeout` or `--budget`, or split the run with `--partition`".into())
    }
}

pub(crate) fn received() -> Option<Interruption> {
    Some(SIGNAL.load(SeqCst) as i32).filter(|&signal| signal != 0).map(Interruption)
}

pub(crate) fn has_come() -> bool {
    received().is_some()
}

/// From now on, the caller answers a signal by ending its work and reporting.
pub(crate) fn report_before_exit() {
    REPORTS_FIRST.store(true, SeqCst);
    listen();
}

/// Runs `work` to its end before a signal may end the process.
pub(crate) fn put_off<T>(work: impl FnOnce() -> T) -> T {
    listen();
    let _busy = lock(&BUSY);
    work()
}

/// From now on, `clean_up` runs before a signal ends the process. There is room for one such function.
pub(crate) fn before_exit(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
    listen();
}

/// Where a handler cannot be set, the signal does what it did before.
pub(crate) fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
        // With any handler, a write past `ulimit -f` fails as on a full disk, and does not end the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        std::thread::spawn(exit_after_signal);
    });
}

/// It polls, since Windows has no way to wait for a signal.
fn exit_after_signal() {
    let interruption = loop {
        match received() {
            Some(interruption) => break interruption,
            None => std::thread::sleep(POLL_INTERVAL),
        }
    };
    if REPORTS_FIRST.load(SeqCst) {
        std::thread::sleep(TIME_TO_REPORT);
    }
    let _busy = lock(&BUSY);
    CLEAN_UP.get().inspect(|clean_up| clean_up());
    low_level::exit(interruption.exit_code().into());
}

/// SIGHUP, unless the process was started with it ignored, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code, reason = "a C call, since no safe one reads a signal's disposition")]
fn hangup() -> Option<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills in the old one.
    let is_ignored = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    };
    (!is_ignored).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
