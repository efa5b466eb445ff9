//! Bidirectional breadth-first search: forward from the start and backward from the goal, until the two sides meet.
//!
//! **Why it is a proof.** No pruning removes a position of a shortest solution. So with all layers complete to depth
//! `a` from the start and `b` from the goal, a shortest solution of at most `a + b` steps has a position that both
//! sides have seen. The sides grow one whole layer at a time, and are compared after each. While they share nothing,
//! the shortest solution is therefore longer than `a + b`, and when they first share a position, it is exactly `a + b`.
//! A side would follow a shortest solution all the way to the other end, so if its frontier empties first, the level is
//! unsolvable.

use super::meeting::MeetingCheck;
use super::side::SearchSide;
use crate::game::budget::Meter;
use crate::search::executor::Threads;
use crate::sokoban::exact::bound::regional::RegionalBound;
use crate::sokoban::exact::deadlock::pruning::SideContext;
use crate::sokoban::exact::state_space::map::{BitPosition, LevelMap};
use crate::sokoban::exact::storage::shard_hash::SHARDS;
use crate::sokoban::exact::tuning::Tuning;
use crate::sokoban::search_direction::SearchDirection;

/// Splitting into shards briefly holds two copies of a side. A search of this size therefore splits as soon as threads
/// could help, before the copy gets expensive.
const BYTES_TO_SPLIT: u64 = 32 << 20;

/// The number of positions that are sampled before each layer, to see whether the regional bound would prune it.
const CUTOFF_SAMPLES: usize = 128;
/// A sample is tested as if it were this much deeper, since it may have just passed the test at its own depth.
const CUTOFF_LOOKAHEAD: u32 = 3;
/// The regional bound prunes a layer if it rejects at least this many samples.
const MIN_REJECTED_SAMPLES: usize = 28;

pub struct BidirectionalBfs<const N: usize> {
    tuning: Tuning,
    /// The forward and backward sides, indexed by [`SearchDirection`]. Both have the same number of shards.
    pub sides: [SearchSide<N>; 2],
    /// One meeting check for each shard.
    meeting_checks: Vec<MeetingCheck<N>>,
    /// The side that is adding a layer, or has just added one.
    growing: SearchDirection,
    /// Whether a new layer is being compared with the other side.
    is_comparing: bool,
    /// Whether the regional bound prunes the layer that is being added.
    uses_cutoff: bool,
    lower_bound: u32,
}

/// The result of the search.
pub enum Meeting<const N: usize> {
    /// The sides share this position, which is in the last layer of both.
    At(BitPosition<N>),
    /// One side is exhausted, so no solution exists.
    Never,
}

impl<const N: usize> BidirectionalBfs<N> {
    pub fn new(map: &LevelMap<N>, tuning: Tuning) -> Self {
        Self {
            tuning,
            sides: [SearchDirection::Push, SearchDirection::Pull]
                .map(|search_direction| SearchSide::new(map, search_direction, map.start.boxes.len(), 1)),
            meeting_checks: vec![MeetingCheck::default()],
            growing: SearchDirection::Push,
            is_comparing: false,
            uses_cutoff: false,
            lower_bound: 0,
        }
    }

    /// Returns the sum of the two sides' depths, which is the length of the solution once they have met.
    pub fn length(&self) -> u32 {
        self.sides.iter().map(SearchSide::depth).sum()
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    pub fn bytes(&self) -> u64 {
        self.sides.iter().map(SearchSide::bytes).sum()
    }

    /// Expands or compares part of a layer, and returns the result once it is known. `contexts` is indexed by
    /// [`SearchDirection`].
    pub fn tick(
        &mut self,
        contexts: &[SideContext<N>; 2],
        bound: Option<&RegionalBound>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> Option<Meeting<N>> {
        if !self.is_comparing {
            let side = &mut self.sides[self.growing as usize];
            let cutoff = bound.filter(|_| self.uses_cutoff).map(|bound| bound.cutoff(self.growing, side.depth() + 1));
            let context = SideContext { cutoff, ..contexts[self.growing as usize] };
            self.is_comparing = side.tick(context, None, threads, meter);
            return None;
        }
        let is_compared = self.compare(contexts[0].map, threads, meter);
        if let Some(meeting) = self.meeting_checks.iter().find_map(|check| check.meeting) {
            return Some(Meeting::At(meeting));
        }
        if is_compared {
            let [forward, backward] = self.sides.each_ref().map(SearchSide::frontier);
            if forward == 0 || backward == 0 {
                return Some(Meeting::Never);
            }
            self.lower_bound = self.length() + 1;
            // The side with the smaller frontier grows next (the cardinality criterion).
            self.growing = if backward < forward { SearchDirection::Pull } else { SearchDirection::Push };
            self.is_comparing = false;
            self.meeting_checks.iter_mut().for_each(|check| check.next_group = 0);
            self.reorganize(contexts, threads, meter);
            let side = &self.sides[self.growing as usize];
            self.uses_cutoff = bound.is_some_and(|bound| {
                self.tuning.eager_bound_effort > 0 || is_cutoff_worthwhile(bound, side, &mut meter.effort)
            });
        }
        None
    }

    /// Looks for a meeting in part of the new layer, and returns whether that was the last part.
    fn compare(&mut self, map: &LevelMap<N>, threads: &Threads, meter: &mut Meter) -> bool {
        let search_direction = self.growing;
        let own = &self.sides[search_direction as usize];
        let other = &self.sides[search_direction.opposite() as usize];
        let parts = self.meeting_checks.iter_mut().zip(own.shards.iter().zip(&other.shards));
        own.useful_threads(threads)
            .for_each(parts, |(check, (own, other))| check.compare(map, search_direction, own, other));
        let mut is_compared = true;
        for (check, shard) in self.meeting_checks.iter_mut().zip(&own.shards) {
            meter.effort += std::mem::take(&mut check.effort);
            is_compared &= check.next_group == shard.frontier.groups.len();
        }
        is_compared
    }

    /// Switches to shards and to packed entries once the search is large enough. Both would slow a small search.
    fn reorganize(&mut self, contexts: &[SideContext<N>; 2], threads: &Threads, meter: &mut Meter) {
        let growing = &self.sides[self.growing as usize];
        let has_large_frontier = growing.frontier() >= self.tuning.frontier_to_split;
        let has_large_tables = growing.is_worth_parallelizing() && self.bytes() >= BYTES_TO_SPLIT;
        if growing.shards.len() == 1 && (has_large_frontier || has_large_tables) {
            self.sides.iter_mut().zip(contexts).for_each(|(side, &context)| side.split(context, meter));
            self.meeting_checks = (0..SHARDS).map(|_| MeetingCheck::default()).collect();
        }
        for side in self.sides.iter_mut().filter(|side| side.bytes() >= self.tuning.bytes_to_pack) {
            side.pack(contexts[0].map, threads);
        }
    }
}

/// Returns whether the bound would prune enough of the side's next layer to pay for its lookups, which can double the
/// time of a box move.
fn is_cutoff_worthwhile<const N: usize>(bound: &RegionalBound, side: &SearchSide<N>, effort: &mut u64) -> bool {
    let cutoff = bound.cutoff(side.search_direction, side.depth() + CUTOFF_LOOKAHEAD);
    let samples = side.sample_newest(CUTOFF_SAMPLES);
    samples.filter(|sample| !cutoff.allows(&sample.boxes.cells(), sample.player, effort)).count()
        >= MIN_REJECTED_SAMPLES
}
