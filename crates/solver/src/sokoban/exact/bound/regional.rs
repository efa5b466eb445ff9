//! Improves the regional bound a little at a time, while the search runs.
//!
//! Half of the effort goes to the finder. The other half builds heuristics for larger and larger regions, and keeps
//! those that give the start the highest bounds.

use std::cmp::Reverse;

use super::cutoff::Cutoff;
use super::graph::RoomGraph;
use super::heuristic::{AdditiveHeuristic, HeuristicBuilder};
use super::partition::{self, Partition};
use super::upper::UpperBound;
use crate::game::solution::Metric;
use crate::grid::rules::Position;
use crate::search::executor::Threads;
use crate::sokoban::exact::effort;
use crate::sokoban::exact::state_space::map::LevelMap;
use crate::sokoban::exact::tuning::Tuning;
use crate::sokoban::search_direction::SearchDirection;
use crate::sokoban::warehouse::Warehouse;

/// A larger floor has so many regions that their sum is both weak and slow to look up.
const MAX_FLOOR: usize = 250;
/// The number of partitions that are tried at each size of region.
const PARTITIONS_PER_SIZE: usize = 6;
/// The number of box squares by which regions grow. Each can double the size of a database.
const SIZE_STEP: usize = 2;
/// The number of heuristics that are kept. Each is strong where the borders of another are weak.
const MAX_HEURISTICS: usize = 3;
/// A heuristic that needs more memory than this is abandoned.
const MAX_HEURISTIC_BYTES: u64 = 48 << 20;
/// After this much effort, the work goes on only if the lower bound is over half of the upper bound. Each side searches
/// to about half of the length, so a weaker bound prunes almost nothing.
const TRIAL_EFFORT: u64 = 1_000_000_000;
/// The work ends after this much effort, because larger databases raise the bound only slowly.
const MAX_EFFORT: u64 = 8_000_000_000;

pub struct RegionalBound {
    graph: RoomGraph,
    metric: Metric,
    upper: UpperBound,
    /// The best heuristics so far, the best first.
    heuristics: Vec<AdditiveHeuristic>,
    partition_tries: usize,
    /// The size of region to try next.
    next_size: usize,
    /// Whether to try that size. That requires some heuristic of the previous size to have fitted in memory.
    may_grow: bool,
    /// The partitions of the current size that are still to be tried, the best last.
    partitions: Vec<Partition>,
    builder: Option<HeuristicBuilder>,
    finder_effort: u64,
    building_effort: u64,
}

impl RegionalBound {
    /// Returns whether a level can have the bound. With spare goals, a database would have too many won states.
    pub fn suits<const N: usize>(map: &LevelMap<N>) -> bool {
        map.goals.len() == map.start.boxes.len() && map.floor.len() <= MAX_FLOOR
    }

    /// Starts the bound of a level that it [suits](Self::suits).
    pub fn new<const N: usize>(
        map: &LevelMap<N>,
        level: Warehouse,
        start: Position,
        metric: Metric,
        tuning: Tuning,
    ) -> Self {
        Self {
            graph: RoomGraph::new(map),
            metric,
            upper: UpperBound::new(level, start, metric),
            heuristics: Vec::new(),
            partition_tries: tuning.partition_tries,
            next_size: tuning.first_region_size,
            may_grow: true,
            partitions: Vec::new(),
            builder: None,
            finder_effort: 0,
            building_effort: 0,
        }
    }

    /// Returns the effort spent so far.
    pub fn effort(&self) -> u64 {
        self.finder_effort + self.building_effort
    }

    pub fn can_improve(&self) -> bool {
        self.can_build() || self.upper.can_improve()
    }

    fn can_build(&self) -> bool {
        self.builder.is_some() || !self.partitions.is_empty() || self.may_grow
    }

    /// Does one small step of finding or of building.
    pub fn advance(&mut self, threads: &Threads) {
        let is_finders_turn = self.upper.can_improve() && self.finder_effort < self.building_effort;
        if is_finders_turn || !self.can_build() {
            self.finder_effort += self.upper.advance(threads);
        } else if let Some(builder) = self.builder.take() {
            self.continue_building(builder, threads);
        } else if let Some(partition) = self.partitions.pop() {
            self.builder = HeuristicBuilder::new(&self.graph, &partition, self.metric);
            self.building_effort += effort::ABSTRACT_CELL * (partition.len() * self.graph.floor.len()) as u64;
        } else {
            self.partitions =
                partition::best_partitions(&self.graph, self.next_size, self.partition_tries, PARTITIONS_PER_SIZE);
            self.partitions.reverse();
            self.next_size += SIZE_STEP;
            self.may_grow = false;
            self.building_effort += effort::PARTITION_CELL * (self.partition_tries * self.graph.floor.len()) as u64;
        }
        if !self.deserves_more_effort() {
            self.upper.stop();
            self.builder = None;
            self.partitions.clear();
            self.may_grow = false;
        }
    }

    fn deserves_more_effort(&self) -> bool {
        let is_promising = || self.lower_bound().zip(self.upper.length).is_some_and(|(lower, upper)| 2 * lower > upper);
        self.effort() < TRIAL_EFFORT || self.effort() < MAX_EFFORT && is_promising()
    }

    fn continue_building(&mut self, mut builder: HeuristicBuilder, threads: &Threads) {
        self.building_effort += builder.advance(&self.graph, threads);
        match builder.finish() {
            Err(builder) => self.builder = Some(builder).filter(|builder| builder.bytes() <= MAX_HEURISTIC_BYTES),
            Ok(heuristic) => self.keep_if_among_best(heuristic),
        }
    }

    fn keep_if_among_best(&mut self, heuristic: AdditiveHeuristic) {
        // Regions stop growing once one of them can hold the whole floor.
        let box_squares = self.graph.floor.iter().filter(|&&cell| self.graph.is_box_square(cell)).count();
        self.may_grow = self.next_size - SIZE_STEP < box_squares;
        // Among equal bounds, the later heuristic comes first, since its regions are at least as large.
        self.heuristics.insert(0, heuristic);
        self.heuristics.sort_by_key(|heuristic| Reverse(start_bound(&self.graph, heuristic).unwrap_or(u32::MAX)));
        self.heuristics.truncate(MAX_HEURISTICS);
    }

    /// Returns the lower bound on the shortest solution, or `None` if the level is unsolvable.
    pub fn lower_bound(&self) -> Option<u32> {
        self.heuristics.first().map_or(Some(0), |best| start_bound(&self.graph, best))
    }

    /// Returns the test for positions at `depth` in the search that runs in `search_direction`.
    pub fn cutoff(&self, search_direction: SearchDirection, depth: u32) -> Cutoff<'_> {
        let max_remaining = self.upper.length.map_or(u32::MAX, |length| length.saturating_sub(depth));
        Cutoff { heuristics: &self.heuristics, search_direction, max_remaining }
    }

    pub fn bytes(&self) -> u64 {
        let heuristics: u64 = self.heuristics.iter().map(AdditiveHeuristic::bytes).sum();
        heuristics + self.builder.as_ref().map_or(0, HeuristicBuilder::bytes) + self.upper.bytes()
    }
}

fn start_bound(graph: &RoomGraph, heuristic: &AdditiveHeuristic) -> Option<u32> {
    let start = &graph.starts[0];
    heuristic.remaining(SearchDirection::Push, &start.boxes, start.player)
}
