//! Runs the exact search: alternates between the bidirectional search and learning deadlocks, then reconstructs the
//! solution.
//!
//! Larger deadlock patterns prune more but cost more to learn. The search runs until it has cost about as much as the
//! next pattern size will, that size is learned, and the search continues, or restarts if much of it is known to be
//! dead. So an easy level never pays for patterns that it does not need. Only a small room learns some patterns before
//! the search starts.
//!
//! A search that goes on for seconds also gives turns to the regional bound.
//!
//! Adding patterns or improving the bound in mid-search is sound, because neither ever removes a move of a shortest
//! solution.

use super::bound::regional::RegionalBound;
use super::deadlock::pairs;
use super::deadlock::pruning::Pruning;
use super::schedule::{self, DeadPercentage};
use super::search::bidirectional::{BidirectionalBfs, Meeting};
use super::search::counting::SolutionCounter;
use super::search::path::PathReconstruction;
use super::search::side::SearchSide;
use super::search::subproblem::{Subproblem, SubproblemStatus};
use super::search::subsets::binomial;
use super::state_space::map::{CroppedRoom, LevelMap};
use super::storage::shard_hash::SHARDS;
use super::tuning::Tuning;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::grid::rules::{CountingSearch, ExactSearch, PathCount, Position, Proof};
use crate::search::engine::Engine;
use crate::search::executor::Threads;
use crate::search::options::Options;
use crate::sokoban::warehouse::Warehouse;

/// The minimum effort of a tick. A small layer takes less time than returning to the caller does.
const TICK_EFFORT: u64 = 20_000;

/// Starts the exact search.
pub(in crate::sokoban) fn start(
    level: &Warehouse,
    position: &Position,
    options: &Options,
    tuning: Tuning,
) -> ExactSearch {
    narrowest(level, position, options, tuning)
}

/// Starts the exact search, and has it go on to count the shortest solutions.
pub(in crate::sokoban) fn start_counting(
    level: &Warehouse,
    position: &Position,
    options: &Options,
    tuning: Tuning,
) -> CountingSearch {
    narrowest(level, position, options, tuning)
}

/// A boxed search that runs an [`ExactEngine`] of any width.
trait AnyWidth {
    fn of<const N: usize>(exact: ExactEngine<N>) -> Self;
}

impl AnyWidth for ExactSearch {
    fn of<const N: usize>(exact: ExactEngine<N>) -> Self {
        Box::new(exact)
    }
}

impl AnyWidth for CountingSearch {
    fn of<const N: usize>(exact: ExactEngine<N>) -> Self {
        Box::new(CountingEngine { exact, counter: None })
    }
}

/// Creates the exact search on the narrowest bitboards that hold the level.
///
/// Each width compiles to a copy of the whole search, and work grows with the width. Nearly all rooms fit in four
/// words. Above four, a width is listed only if using the next one would at least double a level's work.
fn narrowest<T: AnyWidth>(level: &Warehouse, position: &Position, options: &Options, tuning: Tuning) -> T {
    let crop = CroppedRoom::new(level);
    let widths = [
        ExactEngine::<1>::boxed,
        ExactEngine::<2>::boxed,
        ExactEngine::<3>::boxed,
        ExactEngine::<4>::boxed,
        ExactEngine::<8>::boxed,
        ExactEngine::<16>::boxed,
        ExactEngine::<64>::boxed,
        ExactEngine::<256>::boxed,
        ExactEngine::<1024>::boxed,
    ];
    let narrowest = widths.iter().find_map(|boxed| boxed(level, &crop, position, options, tuning));
    narrowest.expect("the widest bitboard holds the largest board")
}

/// The exact search on bitboards of `N` words.
struct ExactEngine<const N: usize> {
    level: Warehouse,
    start: Position,
    map: LevelMap<N>,
    metric: Metric,
    tuning: Tuning,
    threads: Threads,
    pruning: Pruning<N>,
    /// The regional bound, which starts once the level has turned out to be hard.
    bound: Option<RegionalBound>,
    /// The number of boxes in the largest subproblem solved so far.
    learned_boxes: usize,
    search: BidirectionalBfs<N>,
    /// The effort at which the next subproblem starts, or at which the running one started.
    subproblem_at: u64,
    /// The running subproblem. The main search is paused while there is one.
    subproblem: Option<Subproblem<N>>,
    /// The reconstruction of the solution, which starts once the sides have met.
    reconstruction: Option<PathReconstruction<N>>,
    /// The best lower bound from the regional bound, or from the search before its latest restart.
    lower_bound: u32,
}

impl<const N: usize> ExactEngine<N> {
    /// Returns `None` if the room does not fit in `N` words, or if `tuning` asks for more words.
    fn boxed<T: AnyWidth>(
        level: &Warehouse,
        crop: &CroppedRoom,
        start: &Position,
        options: &Options,
        tuning: Tuning,
    ) -> Option<T> {
        let map = LevelMap::new(level, crop, start).filter(|_| N >= tuning.min_words)?;
        let mut exact = Self {
            level: level.clone(),
            start: start.clone(),
            metric: options.metric,
            tuning,
            threads: options.threads.clone(),
            pruning: Pruning::new(&map),
            bound: None,
            learned_boxes: 0,
            search: BidirectionalBfs::new(&map, tuning),
            subproblem_at: 0,
            subproblem: None,
            reconstruction: None,
            lower_bound: 0,
            map,
        };
        exact.plan_subproblem(0, schedule::FIRST_ALLOWANCE);
        Some(T::of(exact))
    }

    /// Advances the reconstruction, the regional bound, the subproblem or the main search, whichever has the turn.
    fn step(&mut self, meter: &mut Meter) -> Option<Proof> {
        if let Some(reconstruction) = &mut self.reconstruction {
            let cells = reconstruction.tick(&self.map, &self.pruning.patterns, &self.search.sides, meter)?;
            return Some(Proof::Shortest { directions: self.map.steps_along(&cells), length: self.search.length() });
        }
        if self.is_bounds_turn(meter) {
            return self.advance_bound(meter);
        }
        match &mut self.subproblem {
            None if meter.effort < self.subproblem_at => return self.advance_search(meter),
            None => self.start_subproblem(meter),
            Some(subproblem) => match subproblem.tick(&self.map, &mut self.pruning.patterns, &self.threads, meter) {
                SubproblemStatus::Searching => {}
                SubproblemStatus::Unsolvable => return Some(Proof::Unsolvable),
                SubproblemStatus::Learned => {
                    let useful = self.subproblem.take()?.into_useful();
                    self.end_subproblem(&useful, meter);
                }
            },
        }
        None
    }

    fn is_bounds_turn(&self, meter: &Meter) -> bool {
        let allowance = schedule::bound_allowance(meter.effort, self.tuning);
        match &self.bound {
            None => allowance > 0 && RegionalBound::suits(&self.map),
            Some(bound) => bound.effort() < allowance && bound.can_improve(),
        }
    }

    #[cold]
    fn advance_bound(&mut self, meter: &mut Meter) -> Option<Proof> {
        let Self { level, start, map, metric, tuning, .. } = self;
        let bound =
            self.bound.get_or_insert_with(|| RegionalBound::new(map, level.clone(), start.clone(), *metric, *tuning));
        let effort_before = bound.effort();
        bound.advance(&self.threads);
        // Only the bound's memory and lookups are charged, so it takes little budget from a level that it cannot help.
        meter.uncharged_effort += bound.effort() - effort_before;
        let Some(lower_bound) = bound.lower_bound() else { return Some(Proof::Unsolvable) };
        self.lower_bound = self.lower_bound.max(lower_bound);
        None
    }

    fn advance_search(&mut self, meter: &mut Meter) -> Option<Proof> {
        let contexts = self.pruning.contexts(&self.map, self.metric);
        let Meeting::At(meeting) = self.search.tick(&contexts, self.bound.as_ref(), &self.threads, meter)? else {
            return Some(Proof::Unsolvable);
        };
        self.reconstruction = Some(PathReconstruction::new(&self.map, self.metric, &self.search.sides, meeting));
        None
    }

    /// Schedules the next subproblem to start once `allowance` more effort has been spent, if another size is left. A
    /// subproblem normally has fewer boxes than the level.
    fn plan_subproblem(&mut self, effort: u64, allowance: u64) {
        let boxes = self.map.start.boxes.len();
        self.subproblem_at = match self.learned_boxes + 1 {
            next if next <= self.tuning.eager_patterns.min(boxes) => effort + self.tuning.eager_interval,
            next if next < boxes => effort.saturating_add(allowance),
            _ => u64::MAX,
        };
    }

    fn learn_pairs(&mut self, meter: &mut Meter) {
        self.pruning.learn_pairs(&self.map, &mut meter.effort);
        self.learned_boxes = 2;
        self.plan_subproblem(meter.effort, schedule::ALLOWANCE_AFTER_PAIRS);
    }

    #[cold]
    fn start_subproblem(&mut self, meter: &Meter) {
        let boxes = self.learned_boxes + 1;
        if boxes == self.tuning.goal_room_start_boxes {
            self.pruning.start_goal_room(&self.map, self.tuning);
        }
        let is_large = binomial(self.map.live.len(), boxes) >= self.tuning.frontier_to_split;
        self.subproblem = Some(Subproblem::new(&self.map, boxes, if is_large { SHARDS } else { 1 }));
        self.subproblem_at = meter.effort;
    }

    /// Restarts the main search if the new patterns show much of it to be dead, and schedules the next subproblem.
    #[cold]
    fn end_subproblem(&mut self, useful: &SearchSide<N>, meter: &mut Meter) {
        self.learned_boxes += 1;
        let cost = meter.effort - self.subproblem_at;
        let dead = DeadPercentage::sample(&self.map, &self.search.sides, useful, self.learned_boxes, &mut meter.effort);
        if dead.justifies_restart() && self.tuning.eager_interval == 0 {
            self.lower_bound = self.lower_bound();
            self.search = BidirectionalBfs::new(&self.map, self.tuning);
        }
        if self.tuning.eager_patterns > 0 {
            self.pruning.advance_goal_room(&self.map, u64::MAX, &mut meter.effort);
        }
        self.plan_subproblem(meter.effort, dead.allowance(&self.map, self.learned_boxes, cost));
    }
}

impl<const N: usize> Engine for ExactEngine<N> {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        if self.learned_boxes == 0 && self.tuning.starts_with_pairs && pairs::are_worth_solving(&self.map) {
            self.learn_pairs(meter);
        }
        self.pruning.advance_goal_room(&self.map, meter.effort / schedule::GOAL_ROOM_EFFORT_DIVISOR, &mut meter.effort);
        let pause_at = meter.elapsed() + TICK_EFFORT;
        loop {
            let proof = self.step(meter);
            if proof.is_some() || meter.elapsed() >= pause_at {
                return proof;
            }
        }
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound.max(self.search.lower_bound())
    }

    fn bytes(&self) -> u64 {
        let subproblem = self.subproblem.as_ref().map_or(0, Subproblem::bytes);
        let reconstruction = self.reconstruction.as_ref().map_or(0, PathReconstruction::bytes);
        let bound = self.bound.as_ref().map_or(0, RegionalBound::bytes);
        self.search.bytes() + self.pruning.bytes() + bound + subproblem + reconstruction
    }

    /// The overhead is mostly the inboxes and outboxes of the shards, and was measured at up to 50 MiB.
    fn overhead(&self) -> u64 {
        const MEMORY_DIVISOR: u64 = 5;
        const MAX_OVERHEAD: u64 = 50 << 20;
        (self.bytes() / MEMORY_DIVISOR).min(MAX_OVERHEAD)
    }
}

/// Runs the exact search to its end, and then counts the shortest solutions from its tables.
struct CountingEngine<const N: usize> {
    exact: ExactEngine<N>,
    counter: Option<SolutionCounter<N>>,
}

impl<const N: usize> Engine for CountingEngine<N> {
    type End = PathCount;

    fn tick(&mut self, meter: &mut Meter) -> Option<PathCount> {
        let exact = &mut self.exact;
        if let Some(counter) = &mut self.counter {
            return counter.tick(exact.pruning.contexts(&exact.map, exact.metric), &exact.search.sides, meter);
        }
        match exact.tick(meter)? {
            Proof::Unsolvable => return Some(PathCount::default()),
            Proof::Shortest { .. } => self.counter = Some(SolutionCounter::new(&exact.map)),
        }
        None
    }

    fn lower_bound(&self) -> u32 {
        self.exact.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.exact.bytes() + self.counter.as_ref().map_or(0, SolutionCounter::bytes)
    }

    fn overhead(&self) -> u64 {
        self.exact.overhead()
    }
}
