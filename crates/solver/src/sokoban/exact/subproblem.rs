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
use super::side::{Moved, Side};
use super::table::{Key, Table};
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::sokoban::way::Way;

/// Three searches, each to its end:
///
/// 1. Pull from the goals, to find the positions that can be won.
/// 2. Push from the start within those, to find the useful ones. A push that leaves is a pattern.
/// 3. Pull from the goals within the useful ones. A pull that leaves is a pattern.
pub(super) struct Subproblem<const N: usize> {
    boxes: usize,
    side: Side<N>,
    /// The table of the search before, which holds every useful position.
    bounds: Option<Table<N>>,
}

pub(super) enum Progress {
    Searching,
    Learned,
    /// Some of the starting boxes cannot be solved even by themselves.
    Unsolvable,
}

impl<const N: usize> Subproblem<N> {
    pub fn new(map: &Map<N>, patterns: &[Patterns<N>; 2], boxes: usize) -> Self {
        Self { boxes, side: search(map, patterns, Way::Pull, boxes), bounds: None }
    }

    pub fn bytes(&self) -> u64 {
        self.side.bytes() + self.bounds.as_ref().map_or(0, Table::bytes)
    }

    /// Once it is learned, the useful positions.
    pub fn into_table(self) -> Table<N> {
        self.side.table
    }

    pub fn tick(&mut self, map: &Map<N>, patterns: &mut [Patterns<N>; 2], meter: &mut Meter) -> Progress {
        let way = self.side.way;
        let bounds = self.bounds.as_ref();
        let known = &mut patterns[way as usize];
        let layer_complete = self.side.tick(map, meter, |moved, effort| {
            !known.forbid(moved, effort) && bounds.is_none_or(|bounds| stays_within(map, bounds, known, moved, effort))
        });
        if !layer_complete {
            return Progress::Searching;
        }
        if way == Way::Push
            && self.side.depth() == 0
            && !bounds.is_some_and(|winnable| covers(winnable, &self.side.table))
        {
            return Progress::Unsolvable;
        }
        if self.side.frontier() > 0 {
            return Progress::Searching;
        }
        let next_way = match (way, bounds) {
            (Way::Pull, None) => Way::Push,
            (Way::Push, _) => Way::Pull,
            (Way::Pull, Some(_)) => return Progress::Learned,
        };
        let finished = std::mem::replace(&mut self.side, search(map, patterns, next_way, self.boxes));
        self.bounds = Some(finished.table);
        Progress::Searching
    }
}

/// Only reachability matters here, and counting pushes finds it in fewer layers.
fn search<const N: usize>(map: &Map<N>, patterns: &[Patterns<N>; 2], way: Way, boxes: usize) -> Side<N> {
    Side::new(map, way, (way == Way::Push).then_some(map.start), boxes, Metric::Pushes, patterns[way as usize].movable)
}

/// Whether `bounds` holds the position. If not, the move becomes a pattern.
#[inline(always)]
fn stays_within<const N: usize>(
    map: &Map<N>,
    bounds: &Table<N>,
    patterns: &mut Patterns<N>,
    moved: &Moved<N>,
    effort: &mut u64,
) -> bool {
    let (boxes, symmetry) = map.symmetries.fold_once(moved.boxes);
    let entry = bounds.find(&Key::new(boxes)).map(|id| &bounds.entries[id as usize]);
    let within = entry.is_some_and(|entry| entry.seen.contains(symmetry.cell(moved.player)));
    *effort += (if within { 30 } else { 150 } + 8 * Bits::<N>::EFFORT) * map.symmetries.all().len() as u64;
    if !within {
        patterns.insert(map, moved);
    }
    within
}

/// Whether every position of `inner` is in `outer`.
fn covers<const N: usize>(outer: &Table<N>, inner: &Table<N>) -> bool {
    inner.entries.iter().all(|entry| {
        let found = outer.find(&Key::new(entry.boxes));
        found.is_some_and(|id| (entry.seen & !outer.entries[id as usize].seen).is_empty())
    })
}
