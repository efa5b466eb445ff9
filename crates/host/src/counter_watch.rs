//! Decides when to look for [counters](crate::counters). A search that ends quickly never pays for that.

use std::io::Write;
use std::time::Duration;

use pargate_gate::checked_level::{CheckedLevel, Counter};
use pargate_gate::clock::Clock;
use pargate_gate::messages::undecided::describe_counters;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::quote;
use pargate_solver::Limit;

use crate::counters::Counters;
use crate::session::SessionFactory;

/// A search with a counter is cut short once it is this many moves past twice the length that was expected.
const MAX_EXTRA_MOVES: u32 = 1_000;
/// If a search with a counter has run for this long, the user is warned at once.
const WARNING_DELAY: Duration = Duration::from_secs(2);

/// Watches the search of one level.
pub(crate) struct CounterWatch<'a> {
    sessions: SessionFactory<'a>,
    level: &'a Level,
    clock: Clock,
    /// The level's par, or without one the search's first lower bound.
    expected_cost: Option<u32>,
    has_finished_slice: bool,
    counters: Option<Counters>,
}

impl<'a> CounterWatch<'a> {
    pub fn new(sessions: SessionFactory<'a>, level: &'a Level) -> Self {
        Self {
            sessions,
            level,
            clock: sessions.searcher.start_clock(),
            expected_cost: None,
            has_finished_slice: false,
            counters: None,
        }
    }

    /// Returns whether a search that has proved this lower bound should be cut short.
    pub fn should_stop(&mut self, lower_bound: u32) -> bool {
        self.has_finished_slice = true;
        if self.clock.elapsed() >= WARNING_DELAY && self.sessions.processes.claim_counter_warning() {
            self.warn();
        }
        let expected_cost = *self.expected_cost.get_or_insert(self.level.par().unwrap_or(lower_bound));
        let excess = lower_bound.saturating_sub(expected_cost.saturating_mul(2));
        if excess < MAX_EXTRA_MOVES {
            return false;
        }
        let Counters { fields, highest_cost } = self.during_search();
        !fields.is_empty() && excess / highest_cost >= MAX_EXTRA_MOVES
    }

    /// Returns the counters that kept the level's search from finishing, if any.
    pub fn finish(self, checked: &CheckedLevel) -> Vec<Counter> {
        let may_have_counters = match checked.assertion_limit().or(checked.limit()) {
            Some(Limit::Budget) => true,
            // Rules that did not even finish a slice are stuck in a call, and would be so again.
            Some(Limit::Timeout | Limit::Memory) => self.has_finished_slice,
            _ => false,
        };
        if !may_have_counters || checked.is_ok() {
            return Vec::new();
        }
        self.counters.unwrap_or_else(|| look_for_counters(self.sessions, self.level)).fields
    }

    fn warn(&mut self) {
        let id = quote(&self.level.id);
        let fields = &self.during_search().fields;
        if !fields.is_empty() {
            let (problem, cure) = describe_counters(fields);
            let warning = format!("warning: level {id} is slow: {problem}; {cure}");
            _ = writeln!(std::io::stderr(), "{}", sanitize::line(&warning));
        }
    }

    /// The search's process holds its states, so another process has to look for the counters.
    fn during_search(&mut self) -> &Counters {
        let sessions = SessionFactory { processes: &self.sessions.processes.fresh(), ..self.sessions };
        self.counters.get_or_insert_with(|| look_for_counters(sessions, self.level))
    }
}

/// This only serves a diagnosis, so any failure counts as finding nothing.
fn look_for_counters(sessions: SessionFactory, level: &Level) -> Counters {
    let found = level.custom().map(|custom| sessions.run(custom, |session| session.counters()));
    if let Some(Ok(Ok(counters))) = found { counters } else { Counters::default() }
}
