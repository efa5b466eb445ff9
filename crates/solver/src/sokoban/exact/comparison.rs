//! Compares one shard of each side, layer by layer, for a position that both have seen.

use super::bits::Bits;
use super::entries::Id;
use super::key::Key;
use super::map::{BitPosition, Map};
use super::shard::Shard;
use crate::grid::words::ones;
use crate::sokoban::way::Way;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Comparison<const N: usize> {
    /// For each [`Way`], a bit for each entry whose boxes the other side is known not to have.
    alone: [Vec<u64>; 2],
    /// The first group of the new layer's entries that has not been compared.
    pub next_group: usize,
    candidates: Vec<(Id, Key<N>)>,
    pub meeting: Option<BitPosition<N>>,
    /// What it has done since it was last asked.
    pub effort: u64,
}

impl<const N: usize> Comparison<N> {
    /// How many lookups are made together, and how many of those in one turn.
    const BATCH: usize = 64;
    const BATCHES: usize = 32usize.div_ceil(N);

    /// Compares more of the layer that `own`, a shard of the side that goes `way`, has just completed.
    pub fn compare(&mut self, map: &Map<N>, way: Way, own: &Shard<N>, other: &Shard<N>) {
        self.alone[way as usize].resize(own.frontier.groups.len(), 0);
        for _ in 0..Self::BATCHES {
            self.gather_candidates(way, own);
            if self.candidates.is_empty() {
                return;
            }
            self.effort += self.candidates.len() as u64 * (15 + 4 * Bits::<N>::EFFORT);
            if other.misses_cache() {
                self.candidates.iter().for_each(|(_, key)| other.table.slots.fetch_home(key.hash));
            }
            for (id, key) in &self.candidates {
                let shared;
                if let Some(twin) = other.table.find(&key.boxes, key.hash) {
                    if let Some(group) = self.alone[way.opposite() as usize].get_mut(twin as usize / 64) {
                        *group &= !(1 << (twin % 64));
                    }
                    shared = other.table.entries.get(twin).seen;
                } else if way == Way::Push && (key.boxes & !map.goals).is_empty() {
                    // Spare goals can give so many won positions that the far side has not been seeded.
                    shared = map.floor;
                } else {
                    self.alone[way as usize][*id as usize / 64] |= 1 << (id % 64);
                    continue;
                }
                if let Some(player) = (shared & own.table.entries.get(*id).seen).first() {
                    self.meeting = Some(BitPosition { boxes: key.boxes, player });
                    return;
                }
            }
        }
    }

    fn gather_candidates(&mut self, way: Way, own: &Shard<N>) {
        self.candidates.clear();
        while self.next_group < own.frontier.groups.len() && self.candidates.len() < Self::BATCH {
            let group = self.next_group;
            let members = ones(own.frontier.groups[group].active() & !self.alone[way as usize][group]);
            let ids = members.map(|member| (group * 64 + member) as Id);
            self.candidates.extend(ids.map(|id| (id, Key::new(own.table.entries.get(id).boxes))));
            self.next_group += 1;
        }
    }
}
