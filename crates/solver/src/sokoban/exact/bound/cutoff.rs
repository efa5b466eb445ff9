//! Prunes a position whose depth plus a lower bound on the rest exceeds the length of a known solution.
//!
//! **Why it is sound.** Take a position of a shortest solution, at its true depth. That depth plus an admissible bound
//! on the rest is at most the shortest length, and so at most the length of any solution. The position is therefore
//! kept, and the two sides still hold every shortest solution. While no solution is known, only positions that are on
//! no solution are pruned.

use super::heuristic::AdditiveHeuristic;
use crate::sokoban::exact::storage::bitboard::Cell;
use crate::sokoban::search_direction::SearchDirection;

/// The test for the positions at one depth of one side.
#[derive(Clone, Copy)]
pub struct Cutoff<'a> {
    pub(super) heuristics: &'a [AdditiveHeuristic],
    pub(super) search_direction: SearchDirection,
    /// The upper bound minus the depth.
    pub(super) max_remaining: u32,
}

impl Cutoff<'_> {
    pub fn allows(&self, boxes: &[Cell], player: Cell, effort: &mut u64) -> bool {
        self.heuristics.iter().all(|heuristic| {
            *effort += heuristic.lookup_effort();
            let remaining = heuristic.remaining(self.search_direction, boxes, player);
            remaining.is_some_and(|remaining| remaining <= self.max_remaining)
        })
    }
}
