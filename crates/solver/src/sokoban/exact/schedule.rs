//! Decides how effort is divided between searching and learning deadlocks. Every schedule gives the same answer.

use super::effort::Effort;
use super::search::side::SearchSide;
use super::search::subsets::{Subsets, binomial};
use super::state_space::map::LevelMap;
use super::storage::entries::{EntryId, TableEntry};
use super::tuning::Tuning;

/// The search effort before the first subproblem. A level that needs less is solved fastest without any.
pub(super) const FIRST_ALLOWANCE: u64 = 1_000_000;

/// The search effort before the first subproblem in a small room. Its pairs are known from the start, so that
/// subproblem has three boxes.
pub(super) const ALLOWANCE_AFTER_PAIRS: u64 = 4_000_000;

/// Building the goal room table may take the total effort divided by this number.
pub(super) const GOAL_ROOM_EFFORT_DIVISOR: u64 = 32;

/// The search effort before the regional bound starts. On a level that needs less, it costs more than it saves.
const EFFORT_BEFORE_BOUND: u64 = 5_000_000_000;
/// The regional bound may take the search's effort after that, divided by this number.
const BOUND_EFFORT_DIVISOR: u64 = 3;

/// Returns the effort that the regional bound may have taken, once the search has taken `effort`.
pub(super) fn bound_allowance(effort: u64, tuning: Tuning) -> u64 {
    tuning.eager_bound_effort + effort.saturating_sub(EFFORT_BEFORE_BOUND) / BOUND_EFFORT_DIVISOR
}

/// An estimate of the percentage of a search's newest entries that a subproblem has shown to be dead.
#[derive(Clone, Copy)]
pub(super) struct DeadPercentage {
    percent: u64,
}

impl DeadPercentage {
    /// The value assumed for a search so small that repeating it is cheaper than sampling it.
    pub const IF_SMALL: Self = Self { percent: 40 };
    /// The value assumed when there are too many subsets of boxes to sample. Such a level is crowded with boxes, so
    /// patterns usually prune a lot.
    const IF_CROWDED: Self = Self { percent: 65 };
    /// A search with fewer entries than this counts as small.
    const SMALL_SEARCH_ENTRIES: usize = 5000;
    const SAMPLES: usize = 128;
    /// The search restarts if at least this percentage is dead.
    const MIN_FOR_RESTART: u64 = 35;
    /// The search's allowance, as a percentage of the next subproblem's cost, when half of the entries are dead.
    const ALLOWANCE_PERCENT_AT_HALF: u64 = 150;
    const MIN_ALLOWANCE_PERCENT: u64 = 50;
    const MAX_ALLOWANCE_PERCENT: u64 = 1600;

    /// Samples the newer half of the entries of `sides`. An entry is dead if some `size` of its boxes do not form a
    /// `useful` position with any of its player squares.
    pub fn sample<const N: usize>(
        map: &LevelMap<N>,
        sides: &[SearchSide<N>; 2],
        useful: &SearchSide<N>,
        size: usize,
        effort: &mut u64,
    ) -> Self {
        let entries = sides.iter().map(SearchSide::entries).sum::<usize>();
        let lookups = binomial(map.start.boxes.len(), size).saturating_mul(Self::SAMPLES as u64);
        if lookups > entries as u64 / 2 {
            return if entries < Self::SMALL_SEARCH_ENTRIES { Self::IF_SMALL } else { Self::IF_CROWDED };
        }
        *effort += Effort::<N>::SAMPLE_SUBSET * lookups;
        let is_dead = |TableEntry { boxes, seen }: &TableEntry<N>| {
            let mut subsets = Subsets::new(boxes.cells(), size);
            std::iter::from_fn(|| subsets.next()).any(|subset| {
                let (subset, symmetry) = map.symmetries.canonicalize_once(subset);
                (useful.seen(map, subset) & symmetry.bits(seen)).is_empty()
            })
        };
        let tables = sides.iter().flat_map(|side| &side.shards).map(|shard| &shard.table);
        let newest = tables.flat_map(|table| (table.len() / 2..table.len()).map(move |id| (table, id as EntryId)));
        let samples = newest.step_by(entries / 2 / Self::SAMPLES).take(Self::SAMPLES);
        let dead = samples.filter(|&(table, id)| is_dead(&table.entries.get(id))).count();
        Self { percent: (100 * dead / Self::SAMPLES) as u64 }
    }

    /// Returns whether the search should restart. New deadlock patterns do not remove the dead positions that are
    /// already stored, which keep generating successors.
    pub fn justifies_restart(self) -> bool {
        self.percent >= Self::MIN_FOR_RESTART
    }

    /// Returns the effort to spend on searching before learning patterns of more than `learned` boxes.
    ///
    /// The allowance is about what that subproblem will cost. It is larger if the last subproblem pruned little, since
    /// each subproblem prunes less than the previous one. For example, the allowance equals the cost if 60% of the
    /// entries are dead, and is six times the cost if 20% are.
    pub fn allowance<const N: usize>(self, map: &LevelMap<N>, learned: usize, last_cost: u64) -> u64 {
        // One more box multiplies the number of placements by this factor.
        let growth = map.live.len().saturating_sub(learned).div_ceil(learned + 1) as u64;
        let unclamped = Self::ALLOWANCE_PERCENT_AT_HALF * (100 - self.percent) / self.percent.max(1);
        let allowance_percent = unclamped.clamp(Self::MIN_ALLOWANCE_PERCENT, Self::MAX_ALLOWANCE_PERCENT);
        last_cost.saturating_mul(growth * allowance_percent) / 100
    }
}
