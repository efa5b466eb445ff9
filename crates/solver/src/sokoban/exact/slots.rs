//! The hash index of a table: from a set of boxes to the number of its entry.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::entries::{Id, Store};
use super::key::Key;
use crate::grid::prefetch::fetch;

/// Linear probing. A slot is 0 if free; else its low bits hold an id plus one, and the bits that
/// no id needs hold a tag from the hash, which saves reading most other entries.
pub(super) struct Slots {
    slots: Vec<u32>,
    id_mask: u32,
    len: Id,
    /// How many entries it may serve.
    capacity: usize,
}

/// A slot from which a probe may go on. It holds until the slots are next made more.
pub(super) type Cursor = usize;

impl Slots {
    pub fn new() -> Self {
        Self { slots: vec![0; 4096], id_mask: 4095, len: 0, capacity: 1280 }
    }

    /// The number of entries.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The first few are counted by the entry, so that a tiny budget still buys a tiny search.
    pub fn bytes(&self) -> u64 {
        (4 * self.slots.len() as u64).min(13 * u64::from(self.len))
    }

    /// The high bits of the hash choose it, and the low ones make the tag.
    #[inline(always)]
    pub fn home(&self, hash: u32) -> Cursor {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn tag(&self, hash: u32) -> u32 {
        hash.wrapping_mul(self.id_mask.wrapping_add(1))
    }

    /// One comparison serves for both, since a free slot is taken to have the tag.
    #[inline(always)]
    fn is_free_or_tagged(&self, slot: u32, tag: u32) -> bool {
        let differences = select_unpredictable(slot == 0, tag, slot) ^ tag;
        differences <= self.id_mask
    }

    /// The first slot from `cursor` on that is free or has the tag, and what it holds.
    #[inline(always)]
    fn next_candidate(&self, tag: u32, mut cursor: Cursor) -> (Cursor, u32) {
        loop {
            match self.slots.get(cursor) {
                Some(&slot) if self.is_free_or_tagged(slot, tag) => return (cursor, slot),
                Some(_) => cursor += 1,
                None => cursor = 0,
            }
        }
    }

    #[inline(always)]
    pub fn fetch_home(&self, hash: u32) {
        fetch(&self.slots[self.home(hash)]);
    }

    /// Skips the slots that cannot be the key's. Also returns the entry that probably is, or else the first.
    #[inline(always)]
    pub fn approach(&self, hash: u32) -> (Cursor, Id) {
        let (cursor, slot) = self.next_candidate(self.tag(hash), self.home(hash));
        (cursor, (slot & self.id_mask).saturating_sub(1))
    }

    #[inline(always)]
    pub fn find<const N: usize>(&self, store: &impl Store<N>, boxes: &Bits<N>, hash: u32) -> Option<Id> {
        let mut cursor = self.home(hash);
        loop {
            let (place, slot) = self.next_candidate(self.tag(hash), cursor);
            let id = (slot & self.id_mask).checked_sub(1)?;
            if (store.get(id).boxes ^ *boxes).is_empty() {
                return Some(id);
            }
            cursor = place + 1;
        }
    }

    /// Room must have been reserved. Whether the key is new is a coin toss, so both cases take one path.
    #[inline(always)]
    pub fn find_or_insert<const N: usize>(
        &mut self,
        store: &mut impl Store<N>,
        boxes: &Bits<N>,
        hash: u32,
        mut cursor: Cursor,
    ) -> Id {
        let tag = self.tag(hash);
        loop {
            let (place, slot) = self.next_candidate(tag, cursor);
            let is_free = slot == 0;
            let slot = select_unpredictable(is_free, tag | (self.len + 1), slot);
            self.slots[place] = slot;
            store.offer(self.len, boxes, is_free);
            self.len += Id::from(is_free);
            let id = (slot & self.id_mask) - 1;
            if (store.get(id).boxes ^ *boxes).is_empty() {
                return id;
            }
            cursor = place + 1;
        }
    }

    #[inline(always)]
    pub fn has_room_for(&self, count: usize) -> bool {
        count <= self.capacity
    }

    /// Sparse slots save most collisions, so they get full only where memory `is_scarce`.
    #[cold]
    pub fn grow<const N: usize>(&mut self, store: &impl Store<N>, is_scarce: bool) {
        let (size, percent_full) = match self.slots.len() {
            size if is_scarce => (size / 3 * 4, 80),
            size if size < 1 << 14 => (size * 4, 30),
            size => (size * 2, 60),
        };
        // The entries say all that the old slots did, so those go first and never add to the peak.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        self.id_mask = (size.next_power_of_two() - 1) as u32;
        self.capacity = size / 100 * percent_full;
        let mut hashes = Vec::new();
        for first in (0..self.len).step_by(64) {
            let ids = first..self.len.min(first + 64);
            hashes.extend(ids.clone().map(|id| Key::new(store.get(id).boxes).hash));
            hashes.iter().for_each(|&hash| self.fetch_home(hash));
            for (hash, id) in hashes.drain(..).zip(ids) {
                let mut cursor = self.home(hash);
                while self.slots[cursor] != 0 {
                    cursor = if cursor + 1 < size { cursor + 1 } else { 0 };
                }
                self.slots[cursor] = self.tag(hash) | (id + 1);
            }
        }
    }
}
