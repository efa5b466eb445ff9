//! Runs an engine one slice at a time, within a budget.

use std::fmt;

use super::engine::Engine;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::GameError;
use crate::game::outcome::{Limit, Outcome};

/// The most memory that a search may use. The searches index their tables with 32 bits, which is enough up to this
/// size.
const MAX_BYTES: u64 = 48 << 30;

pub(crate) type SearchResult = Result<Outcome, GameError>;

/// An engine, with its budget, its meter and, once it has ended, its result.
pub(crate) struct SlicedSearch<E> {
    /// The engine is dropped when the search ends, to free its memory, unless `keeps_engine` is set.
    engine: Option<E>,
    keeps_engine: bool,
    result: Option<SearchResult>,
    budget: u64,
    meter: Meter,
    /// The engine's final lower bound, which is saved before the engine is dropped.
    lower_bound: u32,
}

impl<E: Engine<End = SearchResult>> SlicedSearch<E> {
    pub fn new(engine: E, budget: u64) -> Self {
        let meter = Meter::default();
        Self { engine: Some(engine), keeps_engine: false, result: None, budget, meter, lower_bound: 0 }
    }

    /// Keeps the engine after the search ends, so that [`engine`](Self::engine) still returns it.
    pub fn keeping_engine(self) -> Self {
        Self { keeps_engine: true, ..self }
    }

    /// Runs ticks for about `slice` units of work, and at least one tick. Returns `None` if the search has not ended.
    pub fn advance(&mut self, slice: u64) -> Option<SearchResult> {
        let pause_at = self.meter.elapsed().saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        self.advance_until(|meter| meter.elapsed() >= pause_at)
    }

    /// Runs at least one tick, and more until `should_pause`. Returns `None` if the search has not ended.
    pub fn advance_until(&mut self, should_pause: impl Fn(&Meter) -> bool) -> Option<SearchResult> {
        while let (None, Some(engine)) = (&self.result, &mut self.engine) {
            let result = engine.tick(&mut self.meter);
            let bytes = engine.bytes();
            if engine.is_memory_charged() {
                self.meter.peak_bytes = self.meter.peak_bytes.max(bytes);
            }
            match result {
                Some(Err(error)) => self.end(Err(error)),
                // The budget is tested before the outcome, so an answer that took more than the budget is discarded.
                _ if self.meter.work() > self.budget => _ = self.stop(Limit::Budget),
                Some(outcome) => self.end(outcome),
                None if bytes > MAX_BYTES => _ = self.stop(Limit::Memory),
                None if should_pause(&self.meter) => break,
                None => {}
            }
        }
        self.result.clone()
    }

    pub fn finish(&mut self) -> SearchResult {
        loop {
            if let Some(result) = self.advance(u64::MAX) {
                return result;
            }
        }
    }

    /// Ends the search as undecided, unless it already has an outcome.
    pub fn stop(&mut self, limit: Limit) -> Outcome {
        if let Some(Ok(outcome)) = &self.result {
            return outcome.clone();
        }
        let outcome = Outcome::Undecided { limit, lower_bound: self.lower_bound() };
        self.end(Ok(outcome.clone()));
        outcome
    }

    pub fn end(&mut self, result: SearchResult) {
        self.lower_bound = self.lower_bound();
        self.result = Some(result);
        self.engine.take_if(|_| !self.keeps_engine);
    }

    /// Frees the engine of a search that has ended, even if it was to be kept.
    pub fn drop_engine(&mut self) {
        self.engine = None;
    }

    pub fn has_ended(&self) -> bool {
        self.result.is_some()
    }

    pub fn is_decided(&self) -> bool {
        matches!(self.result, Some(Ok(Outcome::Solved(_) | Outcome::Unsolvable)))
    }

    /// Returns the effort that is charged to the budget.
    pub fn effort(&self) -> u64 {
        self.meter.effort
    }

    /// Returns all effort so far, whether or not it is charged to the budget.
    pub fn elapsed(&self) -> u64 {
        self.meter.elapsed()
    }

    pub fn engine(&self) -> Option<&E> {
        self.engine.as_ref()
    }

    pub fn lower_bound(&self) -> u32 {
        self.engine().map_or(self.lower_bound, E::lower_bound)
    }

    pub fn visited(&self) -> u64 {
        self.meter.visited
    }

    pub fn memory(&self) -> u64 {
        self.engine().map_or(0, |engine| engine.bytes() + engine.overhead())
    }

    pub fn table_memory(&self) -> u64 {
        self.engine().map_or(0, E::shared_bytes)
    }
}

impl<E> SlicedSearch<E> {
    pub fn work(&self) -> u64 {
        self.meter.work().min(self.budget)
    }
}

impl<E> fmt::Debug for SlicedSearch<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedSearch").field("budget", &self.budget).field("work", &self.work()).finish_non_exhaustive()
    }
}
