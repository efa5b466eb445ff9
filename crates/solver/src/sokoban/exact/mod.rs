//! The fast Sokoban search: breadth-first from both ends on bitboards, pruned by dead patterns.
//!
//! Larger patterns prune more and cost more to learn, so the two take turns. The search runs until
//! it has cost about as much as the next size of pattern will, that size is learned, and the search
//! goes on, or starts afresh if much of it is now known to be dead. So an easy level never pays for
//! patterns that it does not need. Only a small room learns some before it starts.

mod bits;
mod comparison;
mod districts;
mod entries;
mod freeze;
mod frontier;
mod goal_room;
mod key;
mod landing;
mod map;
mod moves;
mod overlay;
mod packing;
mod pairs;
mod patterns;
mod pruning;
mod queue;
mod route;
mod schedule;
mod seeds;
mod shard;
mod side;
mod slots;
mod subproblem;
mod symmetry;
mod table;
pub(super) mod tuning;
mod two_ended;

use self::districts::SHARDS;
use self::map::{Crop, Map};
use self::pruning::Pruning;
use self::route::Route;
use self::schedule::Waste;
use self::seeds::binomial;
use self::side::Side;
use self::subproblem::{Progress, Subproblem};
use self::tuning::Tuning;
use self::two_ended::{Meeting, TwoEnded};
use super::warehouse::Warehouse;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::grid::rules::{ExactSearch, Position, Proof};
use crate::search::engine::Engine;
use crate::search::executor::Threads;
use crate::search::options::Options;

/// The least effort of a tick. A small layer takes less time than reporting back does.
const TICK_EFFORT: u64 = 20_000;

/// The search on the narrowest bitboards that hold the level.
///
/// Each width is a copy of the whole search, and work grows with it. Nearly all rooms fit in four words.
/// Beyond those, a width stays only if the next would at least double a level's work.
pub(super) fn search(level: &Warehouse, start: &Position, options: &Options, tuning: Tuning) -> ExactSearch {
    let crop = Crop::new(level);
    let widths = [
        Exact::<1>::boxed,
        Exact::<2>::boxed,
        Exact::<3>::boxed,
        Exact::<4>::boxed,
        Exact::<8>::boxed,
        Exact::<16>::boxed,
        Exact::<64>::boxed,
        Exact::<256>::boxed,
        Exact::<1024>::boxed,
    ];
    let narrowest = widths.iter().find_map(|boxed| boxed(level, &crop, start, options, tuning));
    narrowest.expect("the widest bitboard holds the largest board")
}

struct Exact<const N: usize> {
    map: Map<N>,
    metric: Metric,
    tuning: Tuning,
    threads: Threads,
    pruning: Pruning<N>,
    /// The most boxes in a pattern learned so far.
    learned: usize,
    search: TwoEnded<N>,
    /// The effort at which the next subproblem starts, or at which the one under way did.
    subproblem_at: u64,
    subproblem: Option<Subproblem<N>>,
    /// Once the sides have met.
    route: Option<Route<N>>,
    /// The best bound of the searches before this one.
    lower_bound: u32,
}

impl<const N: usize> Exact<N> {
    fn boxed(
        level: &Warehouse,
        crop: &Crop,
        start: &Position,
        options: &Options,
        tuning: Tuning,
    ) -> Option<ExactSearch> {
        let map = Map::new(level, crop, start).filter(|_| N >= tuning.least_words)?;
        let mut exact = Box::new(Self {
            metric: options.metric,
            tuning,
            threads: options.threads.clone(),
            pruning: Pruning::new(&map),
            learned: 0,
            search: TwoEnded::new(&map, tuning),
            subproblem_at: 0,
            subproblem: None,
            route: None,
            lower_bound: 0,
            map,
        });
        exact.plan_subproblem(0, schedule::FIRST_ALLOWANCE);
        Some(exact)
    }

    fn step(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(route) = &mut self.route {
            let cells = route.tick(&self.map, &self.pruning.patterns, &self.search.sides, meter)?;
            return Some(Proof::Shortest { directions: self.map.steps_along(&cells), length: self.search.length() });
        }
        match &mut self.subproblem {
            None if meter.effort < self.subproblem_at => return self.advance_search(meter),
            None => self.start_subproblem(meter),
            Some(subproblem) => match subproblem.tick(&self.map, &mut self.pruning.patterns, &self.threads, meter) {
                Progress::Searching => {}
                Progress::Unsolvable => return Some(Proof::Unsolvable),
                Progress::Learned => {
                    let useful = self.subproblem.take()?.into_useful();
                    self.end_subproblem(&useful, meter);
                }
            },
        }
        None
    }

    fn advance_search(&mut self, meter: &mut Meter) -> Option<Proof> {
        let rules = self.pruning.rules(&self.map, self.metric);
        let Meeting::At(meeting) = self.search.tick(&rules, &self.threads, meter)? else {
            return Some(Proof::Unsolvable);
        };
        self.route = Some(Route::new(&self.map, self.metric, &self.search.sides, meeting));
        None
    }

    fn plan_subproblem(&mut self, effort: u64, allowance: u64) {
        let boxes = self.map.start.boxes.len();
        self.subproblem_at = match self.learned + 1 {
            next if next <= self.tuning.eager_patterns.min(boxes) => effort + self.tuning.eager_interval,
            next if next < boxes => effort.saturating_add(allowance),
            _ => u64::MAX,
        };
    }

    fn learn_pairs(&mut self, meter: &mut Meter) {
        self.pruning.learn_pairs(&self.map, &mut meter.effort);
        self.learned = 2;
        self.plan_subproblem(meter.effort, schedule::ALLOWANCE_AFTER_PAIRS);
    }

    #[cold]
    fn start_subproblem(&mut self, meter: &Meter) {
        let boxes = self.learned + 1;
        if boxes == self.tuning.survey_beside_patterns {
            self.pruning.start_survey(&self.map, self.tuning);
        }
        let is_large = binomial(self.map.live.len(), boxes) >= self.tuning.frontier_to_split;
        self.subproblem = Some(Subproblem::new(&self.map, boxes, if is_large { SHARDS } else { 1 }));
        self.subproblem_at = meter.effort;
    }

    #[cold]
    fn end_subproblem(&mut self, useful: &Side<N>, meter: &mut Meter) {
        self.learned += 1;
        let cost = meter.effort - self.subproblem_at;
        let waste = Waste::sample(&self.map, &self.search.sides, useful, self.learned, &mut meter.effort);
        if waste.repays_a_restart() && self.tuning.eager_interval == 0 {
            self.lower_bound = self.lower_bound();
            self.search = TwoEnded::new(&self.map, self.tuning);
        }
        if self.tuning.eager_patterns > 0 {
            self.pruning.advance_survey(&self.map, u64::MAX, &mut meter.effort);
        }
        self.plan_subproblem(meter.effort, waste.allowance(&self.map, self.learned, cost));
    }
}

impl<const N: usize> Engine for Exact<N> {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if self.learned == 0 && self.tuning.starts_with_pairs && pairs::are_worth_solving(&self.map) {
            self.learn_pairs(meter);
        }
        self.pruning.advance_survey(&self.map, meter.effort / schedule::SURVEY_SHARE, &mut meter.effort);
        let pause_at = meter.effort + TICK_EFFORT;
        loop {
            let proof = self.step(meter);
            if proof.is_some() || meter.effort >= pause_at {
                return proof;
            }
        }
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound.max(self.search.lower_bound())
    }

    fn bytes(&self) -> u64 {
        let subproblem = self.subproblem.as_ref().map_or(0, Subproblem::bytes);
        let route = self.route.as_ref().map_or(0, Route::bytes);
        self.search.bytes() + self.pruning.bytes() + subproblem + route
    }

    /// It is mostly the mailboxes of shards, and was measured at up to 50 MiB.
    fn overhead(&self) -> u64 {
        (self.bytes() / 5).min(50 << 20)
    }
}
