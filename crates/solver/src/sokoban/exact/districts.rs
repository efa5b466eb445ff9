//! Which shard holds a set of boxes.
//!
//! The floor is cut into districts, each with a random weight, and the weights of the boxes add up to the
//! shard's number. Most moves stay within a district, and so within a shard. Positions that lead to each other
//! then lie close together in memory, which a hash of the whole set would scatter.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::bits::{Bits, Cell};
use super::symmetry::Symmetries;
use crate::game::square::{MAX_SIDE, Square};
use crate::search::executor::MAX_PARTS;

/// The shards of a large search. It must be a power of two.
pub(super) const SHARDS: usize = MAX_PARTS;

/// The weight of each cell. Mirror images weigh the same, so that folding keeps the shard.
pub(super) struct Districts(Vec<u8>);

impl Districts {
    /// Larger districts keep more moves at home, and too few would leave most shards empty.
    const SIDES: [usize; 3] = [4, 3, 2];
    const ENOUGH: usize = 6;

    pub fn new<const N: usize>(live: &Bits<N>, symmetries: &Symmetries, square: impl Fn(Cell) -> Square) -> Self {
        let district = |cell, side: usize| {
            let images = symmetries.all().iter().map(|symmetry| square(symmetry.cell(cell)));
            images.map(|Square { x, y }| x / side * MAX_SIDE + y / side).min().unwrap_or_default()
        };
        let count = |side| live.cells().into_iter().map(|cell| district(cell, side)).collect::<BTreeSet<_>>().len();
        let side = Self::SIDES.into_iter().find(|&side| count(side) >= Self::ENOUGH).unwrap_or(1);
        let mut weights = vec![0; 64 * N];
        live.for_each(|cell| weights[usize::from(cell)] = Rng::with_seed(district(cell, side) as u64).u8(..));
        Self(weights)
    }

    /// Among `shards`, which is a power of two.
    pub fn shard<const N: usize>(&self, boxes: &Bits<N>, shards: usize) -> usize {
        let mut sum = 0;
        boxes.for_each(|cell| sum += usize::from(self.0[usize::from(cell)]));
        sum % shards
    }

    /// Where a move leads from a set of `shard`.
    #[inline(always)]
    pub fn shard_after(&self, shard: usize, from: Cell, to: Cell, shards: usize) -> usize {
        let change = self.0[usize::from(to)].wrapping_sub(self.0[usize::from(from)]);
        (shard + usize::from(change)) & (shards - 1)
    }
}
