//! Numbers byte strings, and packs them in one arena. They are told apart whole, never by a hash alone.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Counted from 0, in the order of insertion.
pub(crate) type Id = u32;

#[derive(Default)]
pub(super) struct Interner {
    arena: Vec<u8>,
    /// Where each string ends in the arena.
    ends: Vec<usize>,
    /// With part of each string's hash, so that the table grows without reading the arena.
    table: HashTable<(Id, u32)>,
}

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

impl Interner {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, id: Id) -> &[u8] {
        slice(&self.arena, &self.ends, id)
    }

    /// The string's number, and whether it is new. `hash` is its [`hash`].
    #[inline]
    pub fn intern(&mut self, bytes: &[u8], hash: u64) -> (Id, bool) {
        let short_hash = hash as u32;
        let is_same = |&(id, other): &(Id, u32)| other == short_hash && slice(&self.arena, &self.ends, id) == bytes;
        match self.table.entry(spread(short_hash), is_same, |&(_, other)| spread(other)) {
            Entry::Occupied(known) => (known.get().0, false),
            Entry::Vacant(place) => {
                let id = self.ends.len() as Id;
                place.insert((id, short_hash));
                self.arena.extend_from_slice(bytes);
                self.ends.push(self.arena.len());
                (id, true)
            }
        }
    }

    /// The string's number, if it has one. `hash` is its [`hash`].
    pub fn find(&self, bytes: &[u8], hash: u64) -> Option<Id> {
        self.table.find(spread(hash as u32), |&(id, _)| self.get(id) == bytes).map(|&(id, _)| id)
    }

    pub fn mean_length(&self) -> u64 {
        self.arena.len().checked_div(self.len()).unwrap_or(0) as u64
    }

    /// With the table at its emptiest, just after it has grown.
    pub fn bytes(&self) -> u64 {
        self.arena.len() as u64 + 29 * self.len() as u64
    }
}

#[inline]
fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline]
fn slice<'a>(arena: &'a [u8], ends: &[usize], id: Id) -> &'a [u8] {
    let start = id.checked_sub(1).map_or(0, |previous| ends[previous as usize]);
    &arena[start..ends[id as usize]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_with_one_hash_stay_apart() {
        let mut interner = Interner::default();
        let ids = ["a", "", "ab", "a", ""].map(|text| interner.intern(text.as_bytes(), 7));
        assert_eq!(ids, [(0, true), (1, true), (2, true), (0, false), (1, false)]);
        assert_eq!(interner.get(2), b"ab");
    }
}
