//! Detects where the two sides meet, by looking up each new layer of one side in the table of the other.
//!
//! Both sides use the same shard hash, so each shard is compared only with its counterpart.
//!
//! **Why it is sound.** A position that the sides newly share is in an entry that gained a square in the new layer.
//! Every such entry is looked up, unless its boxes are known to be absent from the other side. When the other side adds
//! those boxes, its own check finds the entry and clears that mark.

use super::shard::Shard;
use crate::grid::bits::set_bits;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::map::{BitPosition, LevelMap};
use crate::sokoban::exact::storage::entries::EntryId;
use crate::sokoban::exact::storage::key::TableKey;
use crate::sokoban::search_direction::SearchDirection;

/// The meeting check of one pair of shards. The alignment avoids false sharing between threads.
#[derive(Default)]
#[repr(align(128))]
pub struct MeetingCheck<const N: usize> {
    /// For each [`SearchDirection`], one bit for each entry, which is set if the other side is known not to have its
    /// boxes.
    unmatched: [Vec<u64>; 2],
    /// The first group of the new layer's entries that has not been compared.
    pub next_group: usize,
    /// The current batch of entries to look up.
    candidates: Vec<(EntryId, TableKey<N>)>,
    pub meeting: Option<BitPosition<N>>,
    /// The effort that has not been charged to the meter yet.
    pub effort: u64,
}

impl<const N: usize> MeetingCheck<N> {
    /// The number of lookups that are made together, so that their cache misses overlap.
    const BATCH: usize = 64;
    /// The number of batches in one call of [`Self::compare`]. Wider bitboards get proportionally fewer.
    const BATCHES: usize = 32usize.div_ceil(N);

    /// Compares the next part of the layer that `own` has just completed. `own` belongs to the side that runs
    /// in `search_direction`.
    pub fn compare(&mut self, map: &LevelMap<N>, search_direction: SearchDirection, own: &Shard<N>, other: &Shard<N>) {
        self.unmatched[search_direction as usize].resize(own.frontier.groups.len(), 0);
        for _ in 0..Self::BATCHES {
            self.gather_candidates(search_direction, own);
            if self.candidates.is_empty() {
                return;
            }
            self.effort += self.candidates.len() as u64 * Effort::<N>::CHECK_MEETING;
            if other.misses_cache() {
                self.candidates.iter().for_each(|(_, key)| other.table.index.fetch_home(key.hash));
            }
            for (id, key) in &self.candidates {
                let other_seen;
                if let Some(counterpart) = other.table.find(&key.boxes, key.hash) {
                    if let Some(group) =
                        self.unmatched[search_direction.opposite() as usize].get_mut(counterpart as usize / 64)
                    {
                        *group &= !(1 << (counterpart % 64));
                    }
                    other_seen = other.table.entries.get(counterpart).seen;
                } else if search_direction == SearchDirection::Push && map.is_won(&key.boxes) {
                    // With spare goals, there can be so many won positions that the backward side has not been seeded.
                    // A won position then counts as a meeting.
                    other_seen = map.floor;
                } else {
                    self.unmatched[search_direction as usize][*id as usize / 64] |= 1 << (id % 64);
                    continue;
                }
                if let Some(player) = (other_seen & own.table.entries.get(*id).seen).first() {
                    self.meeting = Some(BitPosition { boxes: key.boxes, player });
                    return;
                }
            }
        }
    }

    fn gather_candidates(&mut self, search_direction: SearchDirection, own: &Shard<N>) {
        self.candidates.clear();
        while self.next_group < own.frontier.groups.len() && self.candidates.len() < Self::BATCH {
            let group = self.next_group;
            let members =
                set_bits(own.frontier.groups[group].active() & !self.unmatched[search_direction as usize][group]);
            let ids = members.map(|member| (group * 64 + member) as EntryId);
            self.candidates.extend(ids.map(|id| (id, TableKey::new(own.table.entries.get(id).boxes))));
            self.next_group += 1;
        }
    }
}
