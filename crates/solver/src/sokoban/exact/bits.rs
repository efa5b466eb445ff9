//! Sets of squares as `N` machine words.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use crate::grid::words::ones;

/// A square's place in a [`Bits`]: 64 times its word, plus its bit.
pub(super) type Cell = u16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

/// The widest bitboard whose words are worth keeping in registers.
pub(super) const NARROW: usize = 8;

/// [`std::array::from_fn`]. It is always inlined where it is narrow, and never where that would only add code.
#[inline(always)]
pub(super) fn from_fn<const N: usize>(word: impl Fn(usize) -> u64) -> [u64; N] {
    #[inline(always)]
    fn inlined<const N: usize>(word: impl Fn(usize) -> u64) -> [u64; N] {
        let mut words = [0; N];
        for (place, slot) in words.iter_mut().enumerate() {
            *slot = word(place);
        }
        words
    }

    #[inline(never)]
    fn called<const N: usize>(word: impl Fn(usize) -> u64) -> [u64; N] {
        std::array::from_fn(word)
    }

    if N <= NARROW { inlined(word) } else { called(word) }
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    /// The effort of going through a set once. The widest overflow the processor's cache.
    pub const EFFORT: u64 = N as u64 * if N < 256 { 1 } else { 2 + N as u64 / 1024 };

    #[inline(always)]
    fn word(cell: Cell) -> usize {
        if N == 1 { 0 } else { usize::from(cell / 64) }
    }

    #[inline(always)]
    pub fn single(cell: Cell) -> Self {
        Self::EMPTY.toggled(cell)
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[Self::word(cell)] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[Self::word(cell)] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn toggled(self, cell: Cell) -> Self {
        // Choosing the word without indexing keeps a small set in registers.
        let bit = 1 << (cell % 64);
        Self(from_fn(|word| self.0[word] ^ select_unpredictable(word == Self::word(cell), bit, 0)))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(&self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some((word * 64) as Cell + self.0[word].trailing_zeros() as Cell)
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        for (word, &bits) in self.0.iter().enumerate() {
            ones(bits).for_each(|bit| visit((word * 64 + bit) as Cell));
        }
    }

    /// Visits the cells of four sets, each with the number of its set. One loop for all their
    /// words gives the processor one unpredictable jump, where nested loops would give it many.
    #[inline(always)]
    pub fn for_each_of(mut sets: [Self; 4], mut visit: impl FnMut(usize, Cell)) {
        if 4 * N > 64 {
            return sets.iter().enumerate().for_each(|(set, bits)| bits.for_each(|cell| visit(set, cell)));
        }
        let mut occupied = 0u64;
        for place in (0..4 * N).rev() {
            occupied = 2 * occupied + u64::from(sets[place % 4].0[place / 4] != 0);
        }
        while occupied != 0 {
            let place = occupied.trailing_zeros() as usize;
            let word = &mut sets[place % 4].0[(place / 4).min(N - 1)];
            visit(place % 4, (place / 4 * 64) as Cell + word.trailing_zeros() as Cell);
            *word &= word.wrapping_sub(1);
            occupied &= occupied - u64::from(*word == 0);
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.for_each(|cell| cells.push(cell));
        cells
    }
}

impl<const N: usize> FromIterator<Cell> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut bits = Self::EMPTY;
        cells.into_iter().for_each(|cell| bits.insert(cell));
        bits
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitXor for Bits<N> {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}
