//! Sets of squares as `N` machine words.
//!
//! Neighboring squares are dealt to neighboring words, like cards, instead of filling one word
//! after another. A step up or down then mostly renames words, and no shift carries between them.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use crate::game::square::{Direction, Square};
use crate::grid::geometry::Grid;
use crate::grid::words::ones;

/// A square's place in a [`Bits`]: 64 times its word, plus its bit.
pub(super) type Cell = u16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

/// [`std::array::from_fn`], but always inlined, so that the words stay in registers.
#[inline(always)]
fn from_fn<const N: usize>(word: impl Fn(usize) -> u64) -> [u64; N] {
    let mut words = [0; N];
    for (place, slot) in words.iter_mut().enumerate() {
        *slot = word(place);
    }
    words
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
        Self(from_fn(|word| self.0[word] ^ u64::from(word == Self::word(cell)) << (cell % 64)))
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

    /// Visits the cells of four sets, each with the number of its set. One loop for all their words
    /// gives the processor one unpredictable jump, where nested loops would give it many.
    #[inline(always)]
    pub fn for_each_of(mut sets: [Self; 4], mut visit: impl FnMut(usize, Cell)) {
        if 4 * N > 64 {
            return sets.iter().enumerate().for_each(|(set, bits)| bits.for_each(|cell| visit(set, cell)));
        }
        let mut occupied = 0u64;
        for place in 0..4 * N {
            occupied |= u64::from(sets[place % 4].0[place / 4] != 0) << place;
        }
        while occupied != 0 {
            let place = occupied.trailing_zeros() as usize;
            let word = &mut sets[place % 4].0[(place / 4).min(N - 1)];
            visit(place % 4, (place / 4 * 64) as Cell + word.trailing_zeros() as Cell);
            *word &= *word - 1;
            occupied ^= u64::from(*word == 0) << place;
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

/// How a grid is dealt to `N` words: it is cut into blocks of `ACROSS` by `DOWN` squares, a
/// square's place in its block picks the word, and the block's place in the grid picks the bit.
#[derive(Debug, Clone, Copy)]
pub(super) struct Packing<const N: usize> {
    blocks_per_row: u32,
    /// The bits of the blocks that do not start a row.
    not_leftmost: u64,
}

impl<const N: usize> Packing<N> {
    const ACROSS: usize = if N <= 16 { 1 } else { N.isqrt() };
    const DOWN: usize = N / Self::ACROSS;

    /// `None` if the grid does not fit.
    pub fn new(grid: Grid) -> Option<Self> {
        let columns = grid.width.div_ceil(Self::ACROSS);
        let rows = grid.height.div_ceil(Self::DOWN);
        (columns < 64 && columns * rows <= 64).then(|| Self {
            blocks_per_row: columns as u32,
            not_leftmost: !(0..64).step_by(columns).fold(0, |leftmost, bit| leftmost | 1 << bit),
        })
    }

    pub fn cell(self, Square { x, y }: Square) -> Cell {
        let word = x % Self::ACROSS + y % Self::DOWN * Self::ACROSS;
        let bit = x / Self::ACROSS + y / Self::DOWN * self.blocks_per_row as usize;
        (word * 64 + bit) as Cell
    }

    /// Every square moved one step. Squares may land outside the grid, but never wrap into it.
    #[inline(always)]
    pub fn shift(self, Bits(words): &Bits<N>, direction: Direction) -> Bits<N> {
        let across = Self::ACROSS;
        Bits(from_fn(
            #[inline(always)]
            |word| match direction {
                Direction::Left if word % across + 1 < across => words[word + 1],
                Direction::Left => (words[word + 1 - across] & self.not_leftmost) >> 1,
                Direction::Right if word % across > 0 => words[word - 1],
                Direction::Right => words[word + across - 1] << 1 & self.not_leftmost,
                Direction::Up if word + across < N => words[word + across],
                Direction::Up => words[word + across - N] >> self.blocks_per_row,
                Direction::Down if word >= across => words[word - across],
                Direction::Down => words[word + N - across] << self.blocks_per_row,
            },
        ))
    }

    /// The neighbors of every square.
    #[inline(always)]
    pub fn around(self, bits: &Bits<N>) -> Bits<N> {
        self.shift(bits, Direction::Left)
            | self.shift(bits, Direction::Up)
            | self.shift(bits, Direction::Right)
            | self.shift(bits, Direction::Down)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_shifts_match_the_grid<const N: usize>(width: usize, height: usize) {
        let grid = Grid { width, height };
        let packing = Packing::<N>::new(grid).unwrap();
        let cell = |index| packing.cell(grid.square(index));
        let all: Bits<N> = grid.indices().map(cell).collect();
        assert_eq!(all.len(), grid.area());
        for index in grid.indices().filter(|index| N <= 64 || index % 7 == 0) {
            for direction in Direction::ALL {
                let expected: Bits<N> = grid.neighbor(index, direction).map(cell).into_iter().collect();
                assert_eq!(packing.shift(&Bits::single(cell(index)), direction) & all, expected);
            }
        }
    }

    #[test]
    fn shifts_step_to_the_neighbor_and_never_wrap() {
        assert_shifts_match_the_grid::<1>(8, 8);
        assert_shifts_match_the_grid::<1>(1, 64);
        assert_shifts_match_the_grid::<2>(63, 2);
        assert_shifts_match_the_grid::<3>(12, 14);
        assert_shifts_match_the_grid::<16>(32, 32);
        assert_shifts_match_the_grid::<64>(61, 64);
        assert_shifts_match_the_grid::<256>(128, 128);
        assert_shifts_match_the_grid::<1024>(256, 256);
    }
}
