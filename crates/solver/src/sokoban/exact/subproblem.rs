//! Learns dead patterns by solving the level for a few boxes at a time, exhaustively.
//!
//! The subproblem of `k` boxes starts from any `k` of the starting boxes and ends on any `k` goals.
//! Call a position of it *useful* if some solution of it passes through.
//!
//! **Why it is sound.** Take any solution of the level and remove all but `k` boxes. Every step is
//! still legal, since a missing box is in nobody's way, so what is left solves the subproblem. Hence
//! any `k` boxes of a position on a solution form a useful position, and a position with `k` boxes
//! that do not is on no solution at all. The same argument lets smaller patterns prune the search
//! of a larger subproblem. A pattern is recorded only against a finished table.

use super::bits::Bits;
use super::map::Map;
use super::patterns::Patterns;
use super::pruning::Rules;
use super::side::Side;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::search::executor::Threads;
use crate::sokoban::way::Way;

/// Three searches, each to its end:
///
/// 1. Pull from the goals, to find the positions that can be won.
/// 2. Push from the start within those, to find the useful ones. A push that leaves is a pattern.
/// 3. Pull from the goals within the useful ones. A pull that leaves is a pattern.
pub(super) struct Subproblem<const N: usize> {
    boxes: usize,
    side: Side<N>,
    /// The search before, which has seen every useful position.
    bounds: Option<Side<N>>,
}

pub(super) enum Progress {
    Searching,
    Learned,
    /// Some of the starting boxes cannot be solved even by themselves.
    Unsolvable,
}

impl<const N: usize> Subproblem<N> {
    pub fn new(map: &Map<N>, boxes: usize, shards: usize) -> Self {
        Self { boxes, side: Side::new(map, Way::Pull, boxes, shards), bounds: None }
    }

    pub fn bytes(&self) -> u64 {
        self.side.bytes() + self.bounds.as_ref().map_or(0, Side::bytes)
    }

    /// Once it is learned, the useful positions.
    pub fn into_useful(self) -> Side<N> {
        self.side
    }

    pub fn tick(
        &mut self,
        map: &Map<N>,
        patterns: &mut [Patterns<N>; 2],
        threads: &Threads,
        meter: &mut Meter,
    ) -> Progress {
        let way = self.side.way;
        let bounds = self.bounds.as_ref();
        let known = &mut patterns[way as usize];
        // Only reachability matters here, and counting pushes finds it in fewer layers.
        let rules = Rules { map, patterns: known, metric: Metric::Pushes, goal_room: None };
        let is_layer_complete = self.side.tick(rules, bounds, threads, meter);
        for refused in self.side.take_refused() {
            known.insert(map, &refused);
            meter.effort += (120 + 8 * Bits::<N>::EFFORT) * map.symmetries.all().len() as u64;
        }
        if !is_layer_complete {
            return Progress::Searching;
        }
        let are_seeds = way == Way::Push && self.side.depth() == 0;
        if are_seeds && !bounds.is_some_and(|winnable| covers(map, winnable, &self.side)) {
            return Progress::Unsolvable;
        }
        if self.side.frontier() > 0 {
            return Progress::Searching;
        }
        if way == Way::Pull && bounds.is_some() {
            return Progress::Learned;
        }
        let next = Side::new(map, way.opposite(), self.boxes, self.side.shards.len());
        self.bounds = Some(std::mem::replace(&mut self.side, next));
        Progress::Searching
    }
}

/// Whether `outer` has seen every position that `inner` has.
fn covers<const N: usize>(map: &Map<N>, outer: &Side<N>, inner: &Side<N>) -> bool {
    let mut entries = inner.shards.iter().flat_map(|shard| shard.table.iter());
    entries.all(|entry| (entry.seen & !outer.seen(map, entry.boxes)).is_empty())
}
