//! Measures how fast a search's workers are, and decides from that how to share the work. No result depends on it.

use std::time::{Duration, Instant};

/// With helpers, a request is sized to take at least this long.
const MIN_REQUEST_TIME: Duration = Duration::from_millis(10);
/// It is also sized to take this many times as long as the quickest one, since some programs take milliseconds to
/// answer even a request for one state.
const LATENCIES_PER_REQUEST: u32 = 5;
/// Work that takes less than this is worth neither a helper nor a handover.
const MIN_SHARED_TIME: Duration = Duration::from_millis(2);
/// Another helper joins only if the gate has waited for at least this share of the time since the last one did.
/// Otherwise it is the gate that holds the search up.
const MIN_WAITING_SHARE: f64 = 0.3;
/// The search *stalls* while it waits for a handover and no worker expands. No handover starts once stalls have taken
/// this share of the search's time, which limits what helpers can lose.
const MAX_STALLED_SHARE: f64 = 0.05;

pub(super) struct Pace {
    started: Instant,
    /// The time for each state in the last request.
    time_per_state: Duration,
    /// The time of the quickest request.
    latency: Duration,
    stalled: Duration,
    last_joined: Instant,
    waited_since_join: Duration,
}

impl Pace {
    pub fn new() -> Self {
        let started = Instant::now();
        Self {
            started,
            time_per_state: Duration::ZERO,
            latency: Duration::MAX,
            stalled: Duration::ZERO,
            last_joined: started,
            waited_since_join: Duration::ZERO,
        }
    }

    pub fn record_request(&mut self, states: usize, time: Duration) {
        self.time_per_state = time / states as u32;
        self.latency = self.latency.min(time);
    }

    pub fn record_wait(&mut self, time: Duration, is_stalled: bool) {
        self.waited_since_join += time;
        if is_stalled {
            self.stalled += time;
        }
    }

    pub fn record_join(&mut self) {
        self.last_joined = Instant::now();
        self.waited_since_join = Duration::ZERO;
    }

    pub fn states_per_request(&self) -> usize {
        let time = MIN_REQUEST_TIME.max(self.latency.saturating_mul(LATENCIES_PER_REQUEST));
        time.div_duration_f64(self.time_per_state) as usize
    }

    /// Returns whether it pays to share the work of expanding this many states.
    pub fn is_worth_sharing(&self, states: usize) -> bool {
        let can_afford_stall = self.stalled <= self.started.elapsed().mul_f64(MAX_STALLED_SHARE);
        self.time_per_state.mul_f64(states as f64) >= MIN_SHARED_TIME && can_afford_stall
    }

    /// Returns whether the search has waited for its workers enough to gain from another.
    pub fn is_held_up_by_workers(&self) -> bool {
        self.waited_since_join >= self.last_joined.elapsed().mul_f64(MIN_WAITING_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_round_trip_does_not_shrink_requests() {
        let latency = Duration::from_millis(30);
        let mut pace = Pace::new();
        let mut states = 1;
        for _ in 0..20 {
            pace.record_request(states, latency + Duration::from_millis(states as u64));
            states = pace.states_per_request().max(1);
        }
        assert!((100..=150).contains(&states), "{states}");
    }

    #[test]
    fn only_a_wait_in_which_no_worker_expands_stops_the_sharing() {
        let hour = Duration::from_secs(3600);
        let mut pace = Pace::new();
        pace.record_request(10, Duration::from_millis(10));
        pace.record_wait(hour, false);
        assert!(pace.is_worth_sharing(100) && !pace.is_worth_sharing(1));
        pace.record_wait(hour, true);
        assert!(!pace.is_worth_sharing(100));
    }
}
