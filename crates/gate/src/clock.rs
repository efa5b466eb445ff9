//! The time limit of one level, and the interruption of a whole run.

use std::time::{Duration, Instant};

use pargate_solver::Limit;

/// Measures the time that one level has had. The default never advances, for WebAssembly, which has no clock.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    started: Option<Instant>,
    timeout: Option<Duration>,
    is_interrupted: Option<fn() -> bool>,
}

impl Clock {
    pub(crate) fn start(timeout: Option<Duration>, is_interrupted: Option<fn() -> bool>) -> Self {
        Self { started: Some(Instant::now()), timeout, is_interrupted }
    }

    /// Returns the time since the clock was started.
    pub fn elapsed(self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    /// Returns the time that the level may take.
    pub fn timeout(self) -> Option<Duration> {
        self.timeout
    }

    pub(crate) fn is_interrupted(self) -> bool {
        self.is_interrupted.is_some_and(|is_interrupted| is_interrupted())
    }

    /// Returns why the level has no time left, or `None` if it has some.
    pub(crate) fn limit(self) -> Option<Limit> {
        if self.is_interrupted() {
            return Some(Limit::Interrupted);
        }
        self.timeout.is_some_and(|timeout| self.elapsed() >= timeout).then_some(Limit::Timeout)
    }

    pub(crate) fn has_run_out(self) -> bool {
        self.limit().is_some()
    }
}
