//! The fast Sokoban search: breadth-first from both ends on bitboards, pruned by dead patterns.
//!
//! Larger patterns prune more and cost more to learn, so the two take turns. The search runs until
//! it has cost about as much as the next size of pattern will, that size is learned, and the search
//! goes on, or starts afresh if much of it is now known to be dead. An easy level never pays for patterns that it does not need.

mod bits;
mod freeze;
mod legs;
mod map;
mod patterns;
mod route;
mod schedule;
mod seeds;
mod side;
mod subproblem;
mod symmetry;
mod table;
mod two_ended;

use self::legs::Legs;
use self::map::{Crop, Map};
use self::patterns::Patterns;
use self::schedule::Waste;
use self::side::Way;
use self::subproblem::{Progress, Subproblem};
use self::table::Table;
use self::two_ended::{Meeting, TwoEnded};
use super::Warehouse;
use crate::Metric;
use crate::budget::Meter;
use crate::engine::{Engine, Proof};
use crate::rules::Position;

/// A larger search stops keeping its route, and leaves that to [`Legs`].
const MAX_BYTES_WITH_ROUTE: u64 = 640 << 20;

/// Lets tests reach, on small boards, what only large ones would.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tuning {
    /// Learn patterns of up to this many boxes on a fixed schedule.
    pub eager_patterns: usize,
    /// The effort of searching before each of those lessons. Unless it is 0, the search never restarts.
    pub eager_interval: u64,
    /// Keep no arrivals, however small the search.
    pub forget_route: bool,
    /// Use bitboards of at least this many words.
    pub least_words: usize,
}

/// The search on the narrowest bitboards that hold the level.
pub(super) fn engine(level: &Warehouse, start: &Position, metric: Metric, tuning: Tuning) -> Box<dyn Engine> {
    let crop = Crop::new(level);
    let widths = [
        Fast::<1>::boxed,
        Fast::<2>::boxed,
        Fast::<3>::boxed,
        Fast::<4>::boxed,
        Fast::<6>::boxed,
        Fast::<8>::boxed,
        Fast::<16>::boxed,
        Fast::<64>::boxed,
        Fast::<256>::boxed,
        Fast::<1024>::boxed,
    ];
    let narrowest = widths.iter().find_map(|boxed| boxed(level, &crop, start, metric, tuning));
    narrowest.expect("the widest bitboard holds the largest board")
}

struct Fast<const N: usize> {
    map: Map<N>,
    metric: Metric,
    tuning: Tuning,
    /// Indexed by [`Way`].
    patterns: [Patterns<N>; 2],
    /// The most boxes in a pattern learned so far.
    learned: usize,
    search: TwoEnded<N>,
    /// The effort at which the next lesson starts, or at which the one under way did.
    lesson_at: u64,
    lesson: Option<Subproblem<N>>,
    legs: Option<Legs<N>>,
    /// The best bound of the searches before this one.
    lower_bound: u32,
}

impl<const N: usize> Fast<N> {
    fn boxed(
        level: &Warehouse,
        crop: &Crop,
        start: &Position,
        metric: Metric,
        tuning: Tuning,
    ) -> Option<Box<dyn Engine>> {
        let map = Map::new(level, crop, start).filter(|_| N >= tuning.least_words)?;
        let patterns = [Way::Push, Way::Pull].map(|way| Patterns::new(&map, way));
        let search = TwoEnded::new(&map, &patterns, metric, map.start, None);
        let mut fast = Self {
            map,
            metric,
            tuning,
            patterns,
            learned: 0,
            search,
            lesson_at: 0,
            lesson: None,
            legs: None,
            lower_bound: 0,
        };
        fast.plan_lesson(0, schedule::FIRST_ALLOWANCE);
        Some(Box::new(fast))
    }

    fn plan_lesson(&mut self, effort: u64, allowance: u64) {
        let boxes = self.map.start.boxes.len();
        self.lesson_at = match self.learned + 1 {
            next if next <= self.tuning.eager_patterns.min(boxes) => effort + self.tuning.eager_interval,
            next if next < boxes => effort.saturating_add(allowance),
            _ => u64::MAX,
        };
    }

    fn restart(&mut self) {
        self.lower_bound = self.lower_bound();
        self.search = TwoEnded::new(&self.map, &self.patterns, self.metric, self.map.start, None);
    }

    fn advance_search(&mut self, meter: &mut Meter) -> Option<Proof> {
        if self.tuning.forget_route || self.search.bytes() > MAX_BYTES_WITH_ROUTE {
            self.search.forget_route();
        }
        let Meeting::At(meeting) = self.search.tick(&self.map, &self.patterns, meter)? else {
            return Some(Proof::Unsolvable);
        };
        let length = self.search.length();
        if self.search.has_route() {
            return Some(Proof::Shortest {
                directions: self.map.steps_along(&self.search.route(&self.map, meeting).0),
                length,
            });
        }
        self.legs = Some(Legs::new(&self.map, &self.patterns, self.metric, meeting, length));
        // This frees its tables.
        self.restart();
        None
    }

    #[cold]
    fn end_lesson(&mut self, useful: &Table<N>, meter: &mut Meter) {
        self.learned += 1;
        let lesson = meter.effort - self.lesson_at;
        let waste = Waste::sample(&self.map, self.search.tables(), useful, self.learned, &mut meter.effort);
        if waste.repays_a_restart() && self.tuning.eager_interval == 0 {
            self.restart();
        }
        self.plan_lesson(meter.effort, waste.allowance(&self.map, self.learned, lesson));
    }
}

impl<const N: usize> Engine for Fast<N> {
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(legs) = &mut self.legs {
            let cells = legs.tick(&self.map, &self.patterns, meter)?;
            return Some(Proof::Shortest { directions: self.map.steps_along(&cells), length: legs.length });
        }
        match &mut self.lesson {
            None if meter.effort < self.lesson_at => return self.advance_search(meter),
            None => {
                self.lesson = Some(Subproblem::new(&self.map, &self.patterns, self.learned + 1));
                self.lesson_at = meter.effort;
            }
            Some(lesson) => match lesson.tick(&self.map, &mut self.patterns, meter) {
                Progress::Searching => {}
                Progress::Unsolvable => return Some(Proof::Unsolvable),
                Progress::Learned => {
                    let useful = self.lesson.take()?.into_table();
                    self.end_lesson(&useful, meter);
                }
            },
        }
        None
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound.max(self.search.lower_bound())
    }

    fn bytes(&self) -> u64 {
        let patterns = self.patterns.iter().map(Patterns::bytes).sum::<u64>();
        let search = self.legs.as_ref().map_or(&self.search, |legs| &legs.search);
        search.bytes() + self.lesson.as_ref().map_or(0, Subproblem::bytes) + patterns
    }
}
