//! Shows progress on stderr, as a bar on a terminal and as an occasional line anywhere else.

use std::cell::Cell;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use pargate_gate::progress::Gauge;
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
const MAX_IDS_CHARS: usize = 200;
/// A level that has run for this long shows the progress of its search.
const LONG_LEVEL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    running: Mutex<Vec<Running>>,
}

/// A level that is being checked.
struct Running {
    id: String,
    started: Instant,
    gauge: Arc<Gauge>,
    search_started: Instant,
    /// When the level was last described, and its search's positions then.
    last_seen: Instant,
    positions: u64,
}

impl Running {
    /// Names the level and, once it has run for a while, says how far its search has come.
    fn describe(&mut self) -> String {
        let positions = self.gauge.positions();
        // Only a new search, such as an audit, has fewer positions than the last.
        if positions < std::mem::replace(&mut self.positions, positions) {
            self.search_started = self.last_seen;
        }
        self.last_seen = Instant::now();
        let id = quote(&self.id);
        if self.started.elapsed() < LONG_LEVEL || positions == 0 {
            return id;
        }
        let rate = HumanCount((positions as f64 / self.search_started.elapsed().as_secs_f64()) as u64);
        format!("{id} (depth {}, {} positions, {rate}/s)", self.gauge.depth(), HumanCount(positions))
    }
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
            let style = ProgressStyle::with_template("[{bar:10}] {pos}/{len} levels, {elapsed}  {wide_msg}");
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
        let ids: Vec<_> = lock(&self.running).iter_mut().map(Running::describe).collect();
        if ids.is_empty() {
            String::new()
        } else {
            sanitize::line(&format!("proving {}", clip(&ids.join(", "), MAX_IDS_CHARS)))
        }
    }
}

impl Observer for Progress {
    fn started(&self, level: &Level, gauge: &Arc<Gauge>) {
        let started = Instant::now();
        let gauge = Arc::clone(gauge);
        lock(&self.running).push(Running {
            id: level.id.clone(),
            started,
            gauge,
            search_started: started,
            last_seen: started,
            positions: 0,
        });
    }

    fn stopped(&self, gauge: &Arc<Gauge>, is_done: bool) {
        lock(&self.running).retain(|running| !Arc::ptr_eq(&running.gauge, gauge));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_level_shows_how_far_its_search_has_come() {
        let gauge = Arc::new(Gauge::default());
        gauge.during(|| pargate_gate::progress::report(12, 3_600_900));
        let running_since = |started| Running {
            id: "shed".into(),
            started,
            gauge: Arc::clone(&gauge),
            search_started: started,
            last_seen: started,
            positions: 0,
        };
        let now = Instant::now();
        // A start in the future counts as no time passed, however slowly this test runs.
        assert_eq!(running_since(now + Duration::from_secs(3600)).describe(), "`shed`");
        let described = running_since(now - LONG_LEVEL).describe();
        assert!(described.starts_with("`shed` (depth 12, 3,600,900 positions, "), "{described}");
        assert!(described.ends_with("/s)"), "{described}");
    }
}
