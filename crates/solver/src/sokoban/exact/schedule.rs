//! How searching and learning share the effort. Any schedule gives the same answer.

use super::entries::{Entry, Id};
use super::map::Map;
use super::seeds::{Subsets, binomial};
use super::side::Side;

/// A level that takes less effort than this is quickest with no subproblem at all.
pub(super) const FIRST_ALLOWANCE: u64 = 1_000_000;

/// A small room starts with its pairs known, so its first subproblem is of three boxes.
pub(super) const ALLOWANCE_AFTER_PAIRS: u64 = 4_000_000;

/// The survey of the goal room takes one part in so many of the effort.
pub(super) const SURVEY_SHARE: u64 = 32;

/// About what share of a search's newest entries a subproblem has shown to be dead, in percent.
#[derive(Clone, Copy)]
pub(super) struct Waste(u64);

impl Waste {
    /// For a search that is quicker to repeat than to examine.
    pub const ASSUMED: Self = Self(40);
    /// For boxes too many to examine. They get in each other's way, so patterns usually save much.
    const CROWDED: Self = Self(65);
    const SAMPLES: usize = 128;

    /// Looks up every `size` boxes of some of the entries of `sides` among the `useful` positions.
    pub fn sample<const N: usize>(
        map: &Map<N>,
        sides: &[Side<N>; 2],
        useful: &Side<N>,
        size: usize,
        effort: &mut u64,
    ) -> Self {
        let entries = sides.iter().map(Side::entries).sum::<usize>();
        let lookups = binomial(map.start.boxes.len(), size).saturating_mul(Self::SAMPLES as u64);
        if lookups > entries as u64 / 2 {
            return if entries < 5000 { Self::ASSUMED } else { Self::CROWDED };
        }
        *effort += 50 * lookups;
        let is_dead = |Entry { boxes, seen }: &Entry<N>| {
            let mut subsets = Subsets::new(boxes.cells(), size);
            std::iter::from_fn(|| subsets.next()).any(|subset| {
                let (subset, symmetry) = map.symmetries.fold_once(subset);
                (useful.seen(map, subset) & symmetry.bits(seen)).is_empty()
            })
        };
        let tables = sides.iter().flat_map(|side| &side.shards).map(|shard| &shard.table);
        let newest = tables.flat_map(|table| (table.len() / 2..table.len()).map(move |id| (table, id as Id)));
        let samples = newest.step_by(entries / 2 / Self::SAMPLES).take(Self::SAMPLES);
        let dead = samples.filter(|&(table, id)| is_dead(&table.entries.get(id))).count();
        Self((100 * dead / Self::SAMPLES) as u64)
    }

    /// Patterns stop new positions from dying, but dead ones go on breeding until a fresh start.
    pub fn repays_a_restart(self) -> bool {
        self.0 >= 35
    }

    /// How long to search before learning patterns of more than `learned` boxes: about as long as
    /// that will take, and longer if the last subproblem saved little, since each saves less.
    pub fn allowance<const N: usize>(self, map: &Map<N>, learned: usize, last_cost: u64) -> u64 {
        // Placements of one more box are this many times as numerous.
        let growth = map.live.len().saturating_sub(learned).div_ceil(learned + 1) as u64;
        let percent = (150 * (100 - self.0) / self.0.max(1)).clamp(50, 1600);
        last_cost.saturating_mul(growth * percent) / 100
    }
}
