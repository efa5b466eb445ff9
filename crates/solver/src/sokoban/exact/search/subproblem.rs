//! Learns deadlock patterns by exhaustively solving a relaxation of the level that has only a few boxes.
//!
//! The subproblem of `k` boxes starts from any `k` of the starting boxes and ends on any `k` goals. A position of the
//! subproblem is *useful* if one of its solutions passes through that position.
//!
//! **Why it is sound.** Take any solution of the level and remove all but `k` boxes. Every step is still legal, since a
//! missing box blocks nothing, so what is left solves the subproblem. So if a solution passes through a position,
//! any `k` of its boxes form a useful position. And if some `k` of its boxes do not form a useful position, no solution
//! passes through it.
//!
//! The same argument lets smaller patterns prune the search of a larger subproblem. A pattern is recorded only by
//! comparison with a search that has finished.

use super::side::SearchSide;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::search::executor::Threads;
use crate::sokoban::exact::deadlock::patterns::DeadlockPatterns;
use crate::sokoban::exact::deadlock::pruning::SideContext;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::map::LevelMap;
use crate::sokoban::search_direction::SearchDirection;

/// Runs three searches in turn, each until it is exhausted:
///
/// 1. Pull from the goals, to find the winnable positions.
/// 2. Push from the start within the winnable positions, to find the useful ones. If the position after a push is
///    not winnable, its boxes and that push are recorded as a pattern.
/// 3. Pull from the goals within the useful positions. If the position after a pull is not useful, its boxes and that
///    pull are recorded as a pattern.
pub struct Subproblem<const N: usize> {
    boxes: usize,
    /// The search in progress.
    side: SearchSide<N>,
    /// The previous search, which has seen every useful position. The search in progress stays within it.
    previous: Option<SearchSide<N>>,
}

/// The state of a subproblem after a tick.
pub enum SubproblemStatus {
    Searching,
    /// All three searches have finished, and their patterns are recorded.
    Learned,
    /// Some of the starting boxes cannot be solved even by themselves.
    Unsolvable,
}

impl<const N: usize> Subproblem<N> {
    pub fn new(map: &LevelMap<N>, boxes: usize, shards: usize) -> Self {
        Self { boxes, side: SearchSide::new(map, SearchDirection::Pull, boxes, shards), previous: None }
    }

    pub fn bytes(&self) -> u64 {
        self.side.bytes() + self.previous.as_ref().map_or(0, SearchSide::bytes)
    }

    /// Returns the useful positions. They are complete once `tick` has returned [`SubproblemStatus::Learned`].
    pub fn into_useful(self) -> SearchSide<N> {
        self.side
    }

    pub fn tick(
        &mut self,
        map: &LevelMap<N>,
        patterns: &mut [DeadlockPatterns<N>; 2],
        threads: &Threads,
        meter: &mut Meter,
    ) -> SubproblemStatus {
        let search_direction = self.side.search_direction;
        let previous = self.previous.as_ref();
        let known = &mut patterns[search_direction as usize];
        // A subproblem needs reachability and not distance, and counting pushes finds that in fewer layers.
        let context = SideContext { map, patterns: known, metric: Metric::Pushes, goal_room: None, cutoff: None };
        let is_layer_complete = self.side.tick(context, previous, threads, meter);
        for rejected in self.side.take_rejected() {
            known.insert(map, &rejected);
            meter.effort += Effort::<N>::INSERT_PATTERN * map.symmetries.all().len() as u64;
        }
        if !is_layer_complete {
            return SubproblemStatus::Searching;
        }
        let is_start_layer = search_direction == SearchDirection::Push && self.side.depth() == 0;
        if is_start_layer && !previous.is_some_and(|winnable| covers(map, winnable, &self.side)) {
            return SubproblemStatus::Unsolvable;
        }
        if self.side.frontier() > 0 {
            return SubproblemStatus::Searching;
        }
        let is_third_search = search_direction == SearchDirection::Pull && previous.is_some();
        if is_third_search {
            return SubproblemStatus::Learned;
        }
        let next = SearchSide::new(map, search_direction.opposite(), self.boxes, self.side.shards.len());
        self.previous = Some(std::mem::replace(&mut self.side, next));
        SubproblemStatus::Searching
    }
}

/// Returns whether `outer` has seen every position that `inner` has.
fn covers<const N: usize>(map: &LevelMap<N>, outer: &SearchSide<N>, inner: &SearchSide<N>) -> bool {
    let mut entries = inner.shards.iter().flat_map(|shard| shard.table.iter());
    entries.all(|entry| (entry.seen & !outer.seen(map, entry.boxes)).is_empty())
}
