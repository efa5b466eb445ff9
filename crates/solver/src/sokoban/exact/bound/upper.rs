//! An upper bound on the shortest length, from a [finder](crate::sokoban::finder) that belongs to the exact search.
//!
//! The finder that a caller can ask for is not used, because how long it runs depends on the budget and on the par. A
//! level's work must depend on neither.
//!
//! **Why it is sound.** A solution counts only after the plain rules have replayed it.

use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::finder::{Finder, FinderProgress};
use crate::grid::rules::{Position, Rules};
use crate::search::executor::Threads;
use crate::sokoban::warehouse::Warehouse;

pub struct UpperBound {
    level: Warehouse,
    start: Position,
    metric: Metric,
    /// The finder, until it has nothing left to try.
    finder: Option<Box<dyn Finder>>,
    /// The length of the shortest solution so far.
    pub length: Option<u32>,
}

impl UpperBound {
    pub fn new(level: Warehouse, start: Position, metric: Metric) -> Self {
        Self { finder: level.finder(&start, metric), level, start, metric, length: None }
    }

    pub fn can_improve(&self) -> bool {
        self.finder.is_some()
    }

    /// Frees the finder, and keeps the bound.
    pub fn stop(&mut self) {
        self.finder = None;
    }

    /// Runs one tick of the finder, and returns its effort.
    pub fn advance(&mut self, threads: &Threads) -> u64 {
        let mut meter = Meter::default();
        match self.finder.as_mut().map(|finder| finder.tick(&mut meter, threads)) {
            Some(FinderProgress::Searching) => {}
            Some(FinderProgress::Found(steps)) => {
                self.length = self.length.into_iter().chain(self.replay(&steps)).min()
            }
            Some(FinderProgress::Exhausted) | None => self.stop(),
        }
        meter.effort
    }

    /// Returns the length of the steps, if they are legal and win.
    fn replay(&self, directions: &[Direction]) -> Option<u32> {
        let mut position = self.start.clone();
        let steps = directions.iter().map(|&direction| self.level.step(&mut position, direction));
        let length = steps.map(|step| Some(u32::from(step?.counts(self.metric)))).sum::<Option<u32>>()?;
        self.level.is_won(&position).then_some(length)
    }

    pub fn bytes(&self) -> u64 {
        self.finder.as_ref().map_or(0, |finder| finder.bytes())
    }
}
