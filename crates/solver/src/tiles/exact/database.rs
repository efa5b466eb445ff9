//! A pattern database: the fewest slides of one group's tiles that bring them home, with the other
//! tiles moving for free.
//!
//! Each slide changes that distance by exactly one, since it changes the checkerboard color of one
//! tile. So one bit for each placement is enough: the bit worth 2 tells one more from one less. The
//! tables are then small enough for the processor's cache, and are built a word at a time.

use std::sync::Arc;

use super::layouts::{Edges, Layout, Layouts};
use super::orders::{self, Order, OrderLookup, Orders};
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::prefetch::prefetch;
use crate::grid::words::ones;

/// Where a group's tiles are, and how far that is from home.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    layout: Layout,
    order: Order,
    pub distance: u16,
}

pub(super) struct Database {
    /// The homes of the group's tiles. A *member* is a tile's rank among them.
    pub homes: u64,
    grid: Grid,
    pub layouts: Arc<Layouts>,
    pub orders: Arc<Orders>,
    pub goal: Layout,
    /// Each layout has a row of this many words, with a bit for each order.
    pub row_words: usize,
    pub twos: Vec<u64>,
}

/// A database's tables, with no pointer to follow on the way to them.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    edges: Edges<'a>,
    orders: OrderLookup<'a>,
    row_words: usize,
    twos: &'a [u64],
}

impl Lookup<'_> {
    /// The rank of the tile that the blank moves onto. With [`follow`](Self::follow) and
    /// [`measure`](Self::measure), it is one lookup in three parts, each of which prefetches for the next.
    #[inline(always)]
    pub fn rank(&self, from: Placement, member: usize) -> usize {
        let rank = self.orders.rank(from.order, member);
        prefetch(self.edges.of(from.layout, rank));
        rank
    }

    /// Moves the tile, and leaves the distance as it was.
    #[inline(always)]
    pub fn follow(&self, from: Placement, rank: usize, direction: Direction) -> Placement {
        let edge = self.edges.of(from.layout, rank)[direction as usize];
        let order = self.orders.moved(from.order, rank, edge.rank());
        let to = Placement { layout: edge.layout(), order, ..from };
        prefetch(self.word(to));
        to
    }

    /// The true distance of a placement whose own is off by one.
    #[inline(always)]
    pub fn measure(&self, placement: Placement) -> u16 {
        let farther = placement.distance + 1;
        farther - ((farther ^ self.two(placement)) & 2)
    }

    #[inline(always)]
    fn word(&self, placement: Placement) -> &u64 {
        &self.twos[placement.layout as usize * self.row_words + usize::from(placement.order / 64)]
    }

    #[inline(always)]
    fn two(&self, placement: Placement) -> u16 {
        2 * (self.word(placement) >> (placement.order % 64) & 1) as u16
    }
}

impl Database {
    /// One with no distances yet.
    pub fn empty(grid: Grid, homes: u64, blank_home: Index, layouts: Arc<Layouts>, orders: Arc<Orders>) -> Self {
        let goal = layouts.find(homes, blank_home);
        let row_words = orders.count.div_ceil(64);
        let twos = vec![0; layouts.len() * row_words];
        Self { homes, grid, layouts, orders, goal, row_words, twos }
    }

    pub fn member(&self, home: Index) -> u8 {
        (self.homes & ((1 << home) - 1)).count_ones() as u8
    }

    #[inline(always)]
    pub fn lookup(&self) -> Lookup<'_> {
        Lookup {
            edges: self.layouts.edges(),
            orders: self.orders.lookup(),
            row_words: self.row_words,
            twos: &self.twos,
        }
    }

    /// Whether the layout is an odd number of slides from the goal's.
    pub fn is_odd(&self, layout: Layout) -> bool {
        let color = |square: usize| self.grid.distance(0, square as Index);
        ones(self.layouts.covered(layout) ^ self.homes).map(color).sum::<u32>() % 2 == 1
    }

    /// The group's placement on a solvable board, given the home of what is on each square.
    pub fn place(&self, pieces: &[Index], blank: Index) -> Placement {
        let own = || pieces.iter().enumerate().filter(|&(_, home)| self.homes >> home & 1 == 1);
        let members: Vec<u8> = own().map(|(_, &home)| self.member(home)).collect();
        let layout = self.layouts.find(own().map(|(square, _)| 1 << square).sum(), blank);
        let order = orders::number(&members);

        // The last two bits of the distance are known. Walking downhill to the goal gives the rest.
        const ABOVE_ALL: u16 = 1 << 15;
        let mut here = Placement { layout, order, distance: ABOVE_ALL + u16::from(self.is_odd(layout)) };
        let lookup = self.lookup();
        here.distance += lookup.two(here);
        let start = here;
        while (here.layout, here.order) != (self.goal, 0) {
            let mut neighbors = self.layouts.slides(here.layout).map(|(rank, direction, _)| {
                let next = lookup.follow(here, rank, direction);
                Placement { distance: lookup.measure(next), ..next }
            });
            here = neighbors.find(|next| next.distance < here.distance).expect("only the goal has no nearer neighbor");
        }
        Placement { distance: start.distance - here.distance, ..start }
    }
}
