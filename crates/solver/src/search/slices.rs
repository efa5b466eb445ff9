//! Runs an engine a slice at a time, within a budget.

use std::fmt;

use super::engine::Engine;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::GameError;
use crate::game::outcome::{Limit, Outcome};

/// Tables number their entries in 32 bits, which is enough up to this size.
const MAX_BYTES: u64 = 48 << 30;

pub(crate) type Ending = Result<Outcome, GameError>;

pub(crate) struct Slices<E> {
    /// It is dropped at the end, which frees its memory, unless it is kept.
    engine: Option<E>,
    keeps_engine: bool,
    ending: Option<Ending>,
    budget: u64,
    meter: Meter,
    lower_bound: u32,
}

impl<E: Engine<End = Ending>> Slices<E> {
    pub fn new(engine: E, budget: u64) -> Self {
        let meter = Meter::default();
        Self { engine: Some(engine), keeps_engine: false, ending: None, budget, meter, lower_bound: 0 }
    }

    /// Lets [`engine`](Self::engine) answer after the end too.
    pub fn keeping_engine(self) -> Self {
        Self { keeps_engine: true, ..self }
    }

    /// `None` if `slice` units of work have not ended the search.
    pub fn advance(&mut self, slice: u64) -> Option<Ending> {
        let pause_at = self.meter.elapsed().saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        while let (None, Some(engine)) = (&self.ending, &mut self.engine) {
            let ending = engine.tick(&mut self.meter);
            let bytes = engine.bytes();
            if engine.pays_for_memory() {
                self.meter.peak_bytes = self.meter.peak_bytes.max(bytes);
            }
            match ending {
                Some(Err(error)) => self.end(Err(error)),
                _ if self.meter.work() > self.budget => _ = self.stop(Limit::Budget),
                Some(outcome) => self.end(outcome),
                None if bytes > MAX_BYTES => _ = self.stop(Limit::Memory),
                None if self.meter.elapsed() >= pause_at => break,
                None => {}
            }
        }
        self.ending.clone()
    }

    pub fn finish(&mut self) -> Ending {
        loop {
            if let Some(ending) = self.advance(u64::MAX) {
                return ending;
            }
        }
    }

    /// Ends the search as undecided, unless it has an outcome.
    pub fn stop(&mut self, limit: Limit) -> Outcome {
        if let Some(Ok(outcome)) = &self.ending {
            return outcome.clone();
        }
        let outcome = Outcome::Undecided { limit, lower_bound: self.lower_bound() };
        self.end(Ok(outcome.clone()));
        outcome
    }

    pub fn end(&mut self, ending: Ending) {
        self.lower_bound = self.lower_bound();
        self.ending = Some(ending);
        self.engine.take_if(|_| !self.keeps_engine);
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    pub fn is_decided(&self) -> bool {
        matches!(self.ending, Some(Ok(Outcome::Solved(_) | Outcome::Unsolvable)))
    }

    /// The effort that has filled its slices.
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

impl<E> Slices<E> {
    pub fn work(&self) -> u64 {
        self.meter.work().min(self.budget)
    }
}

impl<E> fmt::Debug for Slices<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slices").field("budget", &self.budget).field("work", &self.work()).finish_non_exhaustive()
    }
}
