//! Interns byte strings: gives each different string a number, and stores them all in one arena.
//!
//! Strings are always compared in full, so a hash collision cannot merge two states.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// An interned string's number. Numbers count from 0, in order of insertion.
pub(crate) type Id = u32;

/// The memory of one string apart from its bytes: its end offset, and its share of the hash table when that has just
/// grown and is at its emptiest.
const BYTES_PER_ENTRY: u64 = 16;

#[derive(Default)]
pub(super) struct Interner {
    arena: Vec<u8>,
    ends: Offsets,
    table: HashTable<Id>,
}

/// The offset in the arena at which each string ends, in at most 4 bytes each.
#[derive(Default)]
struct Offsets {
    /// The first so many strings have the same length, and need no offset stored. In many games, that is every key.
    uniform_count: usize,
    uniform_length: u64,
    /// The low 32 bits of each later offset.
    low_halves: Vec<u32>,
    /// The index among those of the first offset to reach each multiple of 4 GiB.
    carries: Vec<usize>,
}

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

impl Interner {
    pub fn len(&self) -> usize {
        self.ends.uniform_count + self.ends.low_halves.len()
    }

    #[inline]
    pub fn get(&self, id: Id) -> &[u8] {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends.get(previous as usize));
        &self.arena[start as usize..self.ends.get(id as usize) as usize]
    }

    /// Returns the string's number, and whether the string is new. `hash` must be the result of [`hash`] for `bytes`.
    #[inline]
    pub fn intern(&mut self, bytes: &[u8], hash: u64) -> (Id, bool) {
        if let Some(known) = self.find(bytes, hash) {
            return (known, false);
        }
        if self.len() == self.table.capacity() {
            self.grow();
        }
        let id = self.len() as Id;
        self.table.insert_unique(hash, id, |_| unreachable!("the table has room"));
        self.arena.extend_from_slice(bytes);
        self.ends.push(self.arena.len() as u64);
        (id, true)
    }

    /// Doubles the table. Building it anew reads the arena in order, and never needs the memory of both tables at once.
    fn grow(&mut self) {
        self.table = HashTable::new();
        let mut table = HashTable::with_capacity(self.len() + 1);
        for id in 0..self.len() as Id {
            table.insert_unique(hash(self.get(id)), id, |_| unreachable!("the table has room"));
        }
        self.table = table;
    }

    /// Returns the string's number, if it has been interned. `hash` must be the result of [`hash`] for `bytes`.
    #[inline]
    pub fn find(&self, bytes: &[u8], hash: u64) -> Option<Id> {
        self.table.find(hash, |&id| self.get(id) == bytes).copied()
    }

    pub fn mean_length(&self) -> u64 {
        self.arena.len().checked_div(self.len()).unwrap_or(0) as u64
    }

    /// Returns the memory in use, computed from element counts.
    pub fn bytes(&self) -> u64 {
        self.arena.len() as u64 + BYTES_PER_ENTRY * self.len() as u64
    }
}

impl Offsets {
    /// Adds an offset, which must be at least the last one.
    fn push(&mut self, offset: u64) {
        if self.uniform_count == 0 {
            self.uniform_length = offset;
        }
        if self.low_halves.is_empty() && offset == (self.uniform_count as u64 + 1) * self.uniform_length {
            self.uniform_count += 1;
            return;
        }
        self.carries.resize((offset >> u32::BITS) as usize, self.low_halves.len());
        self.low_halves.push(offset as u32);
    }

    #[inline]
    fn get(&self, index: usize) -> u64 {
        let Some(index) = index.checked_sub(self.uniform_count) else {
            return (index as u64 + 1) * self.uniform_length;
        };
        let high_half = self.carries.partition_point(|&first| first <= index) as u64;
        high_half << u32::BITS | u64::from(self.low_halves[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_with_one_hash_stay_apart() {
        // A table that grew would hash the strings properly.
        let mut interner = Interner { table: HashTable::with_capacity(3), ..Interner::default() };
        let ids = ["a", "", "ab", "a", ""].map(|text| interner.intern(text.as_bytes(), 7));
        assert_eq!(ids, [(0, true), (1, true), (2, true), (0, false), (1, false)]);
        assert_eq!(interner.get(2), b"ab");
    }

    #[test]
    fn offsets_go_past_a_uniform_start_and_past_4_gib() {
        let expected = [5, 10, 15, 16, 25, (1 << 32) - 1, 1 << 32, 1 << 32, (3 << 32) + 7];
        let mut offsets = Offsets::default();
        expected.into_iter().for_each(|offset| offsets.push(offset));
        assert_eq!(std::array::from_fn(|index| offsets.get(index)), expected);
    }
}
