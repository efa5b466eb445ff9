//! A hash table from a set of boxes to the player squares seen with it.

use super::bits::Bits;
use super::entries::{Entries, Entry, Id, with_store};
use super::slots::Slots;

pub(super) struct Table<const N: usize> {
    pub entries: Entries<N>,
    pub slots: Slots,
}

impl<const N: usize> Table<N> {
    pub fn new() -> Self {
        Self { entries: Entries::new(), slots: Slots::new() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> u64 {
        self.len() as u64 * self.entries.bytes_each() + self.slots.bytes()
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<N>> {
        (0..self.len() as Id).map(|id| self.entries.get(id))
    }

    #[inline(always)]
    pub fn find(&self, boxes: &Bits<N>, hash: u32) -> Option<Id> {
        with_store!(&self.entries, |store| self.slots.find(store, boxes, hash))
    }

    /// Makes room for so many more entries.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        let count = self.len() + more;
        self.entries.reserve(count);
        while !self.slots.has_room_for(count) {
            with_store!(&self.entries, |store| self.slots.grow(store, self.entries.is_packed()));
        }
    }
}
