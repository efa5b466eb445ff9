//! The fast Sokoban search: breadth-first from both ends on bitboards, pruned by dead patterns.
//!
//! Larger patterns prune more and cost more to learn, so the two take turns. The search runs until
//! it has cost about as much as the next size of pattern will, that size is learned, and the search
//! goes on, or starts afresh if much of it is now known to be dead. An easy level never pays for patterns that it does not need.

mod bits;
mod freeze;
mod half_routes;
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

use self::half_routes::HalfRoutes;
use self::map::{Crop, Map};
use self::patterns::Patterns;
use self::schedule::Waste;
use self::subproblem::{Progress, Subproblem};
use self::table::Table;
use self::two_ended::{Meeting, TwoEnded};
use super::warehouse::Warehouse;
use super::way::Way;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::grid::rules::{ExactSearch, Position, Proof};
use crate::search::engine::Engine;

/// A larger search stops keeping its route, and leaves that to [`HalfRoutes`].
const MAX_BYTES_WITH_ROUTE: u64 = 640 << 20;

/// Lets tests reach, on small boards, what only large ones would.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tuning {
    /// Learn patterns of up to this many boxes on a fixed schedule.
    pub eager_patterns: usize,
    /// The effort of searching before each of those sizes. Unless it is 0, the search never restarts.
    pub eager_interval: u64,
    /// Keep no arrivals, however small the search.
    pub forget_route: bool,
    /// Use bitboards of at least this many words.
    pub least_words: usize,
}

/// The search on the narrowest bitboards that hold the level.
pub(super) fn search(level: &Warehouse, start: &Position, metric: Metric, tuning: Tuning) -> ExactSearch {
    let crop = Crop::new(level);
    let widths = [
        Exact::<1>::boxed,
        Exact::<2>::boxed,
        Exact::<3>::boxed,
        Exact::<4>::boxed,
        Exact::<6>::boxed,
        Exact::<8>::boxed,
        Exact::<16>::boxed,
        Exact::<64>::boxed,
        Exact::<256>::boxed,
        Exact::<1024>::boxed,
    ];
    let narrowest = widths.iter().find_map(|boxed| boxed(level, &crop, start, metric, tuning));
    narrowest.expect("the widest bitboard holds the largest board")
}

struct Exact<const N: usize> {
    map: Map<N>,
    metric: Metric,
    tuning: Tuning,
    /// Indexed by [`Way`].
    patterns: [Patterns<N>; 2],
    /// The most boxes in a pattern learned so far.
    learned: usize,
    search: TwoEnded<N>,
    /// The effort at which the next subproblem starts, or at which the one under way did.
    subproblem_at: u64,
    subproblem: Option<Subproblem<N>>,
    half_routes: Option<HalfRoutes<N>>,
    /// The best bound of the searches before this one.
    lower_bound: u32,
}

impl<const N: usize> Exact<N> {
    fn boxed(level: &Warehouse, crop: &Crop, start: &Position, metric: Metric, tuning: Tuning) -> Option<ExactSearch> {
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
            subproblem_at: 0,
            subproblem: None,
            half_routes: None,
            lower_bound: 0,
        };
        fast.plan_subproblem(0, schedule::FIRST_ALLOWANCE);
        Some(Box::new(fast))
    }

    fn plan_subproblem(&mut self, effort: u64, allowance: u64) {
        let boxes = self.map.start.boxes.len();
        self.subproblem_at = match self.learned + 1 {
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
        self.half_routes = Some(HalfRoutes::new(&self.map, &self.patterns, self.metric, meeting, length));
        // This frees its tables.
        self.restart();
        None
    }

    #[cold]
    fn end_subproblem(&mut self, useful: &Table<N>, meter: &mut Meter) {
        self.learned += 1;
        let cost = meter.effort - self.subproblem_at;
        let waste = Waste::sample(&self.map, self.search.tables(), useful, self.learned, &mut meter.effort);
        if waste.repays_a_restart() && self.tuning.eager_interval == 0 {
            self.restart();
        }
        self.plan_subproblem(meter.effort, waste.allowance(&self.map, self.learned, cost));
    }
}

impl<const N: usize> Engine for Exact<N> {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(half_routes) = &mut self.half_routes {
            let cells = half_routes.tick(&self.map, &self.patterns, meter)?;
            return Some(Proof::Shortest { directions: self.map.steps_along(&cells), length: half_routes.length });
        }
        match &mut self.subproblem {
            None if meter.effort < self.subproblem_at => return self.advance_search(meter),
            None => {
                self.subproblem = Some(Subproblem::new(&self.map, &self.patterns, self.learned + 1));
                self.subproblem_at = meter.effort;
            }
            Some(subproblem) => match subproblem.tick(&self.map, &mut self.patterns, meter) {
                Progress::Searching => {}
                Progress::Unsolvable => return Some(Proof::Unsolvable),
                Progress::Learned => {
                    let useful = self.subproblem.take()?.into_table();
                    self.end_subproblem(&useful, meter);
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
        let search = self.half_routes.as_ref().map_or(&self.search, |half_routes| &half_routes.search);
        search.bytes() + self.subproblem.as_ref().map_or(0, Subproblem::bytes) + patterns
    }
}
