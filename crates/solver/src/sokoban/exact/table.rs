//! A hash table from a set of boxes to the player squares seen with it.

use super::bits::Bits;
use crate::grid::prefetch::prefetch;

/// An entry's number. Entries are numbered in the order of their insertion.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
pub(super) struct Entry<const N: usize> {
    pub boxes: Bits<N>,
    pub seen: Bits<N>,
}

pub(super) struct Table<const N: usize> {
    pub entries: Vec<Entry<N>>,
    /// Linear probing. A slot is 0 if free; else its low bits hold an id plus one, and the bits
    /// that no id needs hold part of the hash, which saves reading most other entries.
    slots: Vec<u32>,
}

/// A set of boxes with its hash.
#[derive(Clone, Copy)]
pub(super) struct Key<const N: usize> {
    pub boxes: Bits<N>,
    pub hash: u64,
}

impl<const N: usize> Key<N> {
    #[inline(always)]
    pub fn new(boxes: Bits<N>) -> Self {
        let mix = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        Self { boxes, hash: boxes.0.iter().fold(0x2545_F491_4F6C_DD1D, mix) }
    }
}

impl<const N: usize> Table<N> {
    /// With up to 13 bytes of slots, which is their share just after they have doubled.
    const ENTRY_BYTES: u64 = 16 * N as u64 + 13;

    pub fn new() -> Self {
        Self { entries: Vec::with_capacity(1024 / N), slots: vec![0; 4096] }
    }

    pub fn bytes(&self) -> u64 {
        self.entries.len() as u64 * Self::ENTRY_BYTES
    }

    #[inline(always)]
    fn id_mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn home(&self, key: &Key<N>) -> usize {
        ((key.hash >> 32) as u32 & self.id_mask()) as usize
    }

    /// The first entry with the key's hash that `matches`, or else the free slot where the key belongs.
    #[inline(always)]
    fn probe(&self, key: &Key<N>, matches: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mask = self.id_mask();
        let mut place = self.home(key);
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err(place);
            }
            let id = (slot & mask) - 1;
            if (slot ^ key.hash as u32) & !mask == 0 && matches(id) {
                return Ok(id);
            }
            place = (place + 1) & mask as usize;
        }
    }

    /// Whole keys are compared: a hash alone proves nothing.
    #[inline(always)]
    fn locate(&self, key: &Key<N>) -> Result<Id, usize> {
        self.probe(key, |id| (self.entries[id as usize].boxes ^ key.boxes).is_empty())
    }

    #[inline(always)]
    pub fn find(&self, key: &Key<N>) -> Option<Id> {
        self.locate(key).ok()
    }

    #[inline(always)]
    pub fn find_or_insert(&mut self, key: &Key<N>) -> Id {
        self.locate(key).unwrap_or_else(|free| {
            let id = self.entries.len() as Id;
            self.entries.push(Entry { boxes: key.boxes, seen: Bits::EMPTY });
            self.slots[free] = key.hash as u32 & !self.id_mask() | (id + 1);
            // A small table stays sparse, which costs little memory and saves most collisions.
            if self.entries.len() > self.slots.len() / 8 * if self.slots.len() < 1 << 16 { 2 } else { 5 } {
                self.grow();
            }
            id
        })
    }

    /// Whether the table has outgrown the processor's cache, so that prefetching pays.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.bytes() >= 1 << 18
    }

    #[inline(always)]
    pub fn prefetch_entry(&self, id: usize) {
        let Entry { boxes, seen } = &self.entries[id];
        prefetch(boxes);
        prefetch(&seen.0[N - 1]);
        if N > 4 {
            prefetch(seen);
        }
    }

    /// Starts loading what probes for `keys` will read: first all their slots, then their entries.
    #[inline(always)]
    pub fn prefetch<'a>(&self, keys: impl Iterator<Item = &'a Key<N>> + Clone) {
        if self.is_large() {
            keys.clone().for_each(|key| prefetch(&self.slots[self.home(key)]));
            keys.filter_map(|key| self.probe(key, |_| true).ok()).for_each(|id| self.prefetch_entry(id as usize));
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 };
        // The entries say all that the old slots did, so those go first and never add to the peak.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        let mask = self.id_mask();
        for (id, entry) in (1..).zip(&self.entries) {
            if let Some(ahead) = self.entries.get(id as usize + 16) {
                prefetch(&self.slots[self.home(&Key::new(ahead.boxes))]);
            }
            let key = Key::new(entry.boxes);
            let mut place = self.home(&key);
            while self.slots[place] != 0 {
                place = (place + 1) & mask as usize;
            }
            self.slots[place] = key.hash as u32 & !mask | id;
        }
    }
}
