//! Shows progress on stderr, as a bar on a terminal and as an occasional line anywhere else.

use std::cell::Cell;
use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pargate_host::sync::lock;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::{clip, quote};

use crate::checker::Observer;

/// The time between updates of the bar. A run that ends before the first update shows nothing.
const BAR_INTERVAL: Duration = Duration::from_millis(250);
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// A spinner's work is short, so a log hears of it sooner.
const SPINNER_LOG_INTERVAL: Duration = Duration::from_secs(2);
/// A longer list of the running levels is clipped.
const MAX_IDS_CHARS: usize = 100;

#[derive(Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    running: Mutex<Vec<String>>,
}

impl Progress {
    /// Runs `work`, which checks `total` levels, and shows its progress until it returns.
    pub fn during<T>(total: usize, work: impl FnOnce(&Self) -> T) -> T {
        let progress = &Self::default();
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                progress.show(total, |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout))
            });
            // Dropping the sender ends the other thread, even if `work` panics.
            let _working = working;
            work(progress)
        })
    }

    fn show(&self, total: usize, still_working_after: impl Fn(Duration) -> bool) {
        let started = Instant::now();
        if can_redraw() {
            let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len} levels, {elapsed}  {wide_msg}");
            let bar = ProgressBar::new(total as u64).with_style(style.expect("it is valid").progress_chars("=> "));
            while still_working_after(BAR_INTERVAL) {
                bar.set_position(self.done.load(Relaxed) as u64);
                bar.set_message(self.activity());
            }
            bar.finish_and_clear();
        } else {
            while still_working_after(LOG_INTERVAL) {
                let done = self.done.load(Relaxed);
                let seconds = started.elapsed().as_secs();
                let line = format!("checked {done} of {total} levels in {seconds} s; {}", self.activity());
                _ = writeln!(std::io::stderr(), "{}", line.trim_end_matches("; "));
            }
        }
    }

    /// Names the levels that are running. It is empty while none is, as during the isolation check.
    fn activity(&self) -> String {
        let ids: Vec<_> = lock(&self.running).iter().map(|id| quote(id)).collect();
        if ids.is_empty() {
            String::new()
        } else {
            sanitize::line(&format!("proving {}", clip(&ids.join(", "), MAX_IDS_CHARS)))
        }
    }
}

impl Observer for Progress {
    fn started(&self, level: &Level) {
        lock(&self.running).push(level.id.clone());
    }

    fn stopped(&self, level: &Level, is_done: bool) {
        let mut running = lock(&self.running);
        if let Some(index) = running.iter().position(|id| *id == level.id) {
            running.remove(index);
        }
        self.done.fetch_add(usize::from(is_done), Relaxed);
    }
}

/// Shows which step is running, for work whose amount is not known beforehand.
pub(crate) struct Spinner {
    /// This is `None` without a terminal.
    bar: Option<ProgressBar>,
    last_logged: Cell<Instant>,
}

impl Spinner {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{elapsed}  {wide_msg}").expect("it is valid");
        let bar = can_redraw().then(|| ProgressBar::new_spinner().with_style(style));
        bar.iter().for_each(|bar| bar.enable_steady_tick(BAR_INTERVAL));
        Self { bar, last_logged: Cell::new(Instant::now()) }
    }

    pub fn show(&self, activity: &str) {
        let activity = sanitize::line(activity);
        if let Some(bar) = &self.bar {
            bar.set_message(activity);
        } else if self.last_logged.get().elapsed() >= SPINNER_LOG_INTERVAL {
            self.last_logged.set(Instant::now());
            _ = writeln!(std::io::stderr(), "still working: {activity}");
        }
    }

    /// Clears the spinner while `talk` uses the terminal.
    pub fn hidden_during<T>(&self, talk: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(talk),
            None => talk(),
        }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn can_redraw() -> bool {
    std::io::stderr().is_terminal() && std::env::var("TERM").is_ok_and(|term| term != "dumb")
}
