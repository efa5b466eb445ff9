//! A pattern database: the fewest slides of one group's tiles that bring them home, with the other
//! tiles moving for free.
//!
//! Each slide changes that distance by exactly one, since it changes the checkerboard color of one
//! tile. So one bit for each placement is enough: the bit worth 2 tells one more from one less. The
//! tables are then small enough for the processor's cache, and are built a word at a time.

use std::sync::Arc;

use super::layouts::{Layout, Layouts, LayoutsBuilder};
use super::orders::{self, Order, Orders, OrdersBuilder};
use crate::game::square::Direction;
use crate::grid::geometry::{Grid, Index};
use crate::grid::prefetch::prefetch;
use crate::grid::words::ones;
use crate::search::tables::{Builder, Shared};

/// Where a group's tiles are, and how far that is from home.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    layout: Layout,
    order: Order,
    pub distance: u16,
}

/// The rank of a tile, and the way that the blank moves onto it.
pub(super) type Slide = (u8, Direction);

pub(super) struct Database {
    /// The homes of the group's tiles. A *member* is a tile's rank among them.
    pub homes: u64,
    grid: Grid,
    layouts: Arc<Layouts>,
    orders: Arc<Orders>,
    goal: Layout,
    /// Each layout has a row of this many words, with a bit for each order.
    row_words: usize,
    twos: Vec<u64>,
}

impl Database {
    pub fn member(&self, home: Index) -> u8 {
        (self.homes & ((1 << home) - 1)).count_ones() as u8
    }

    /// The slide in which the blank moves onto `member`. With [`follow`](Self::follow) and
    /// [`measure`](Self::measure), it is one lookup in three parts, each of which prefetches for the next.
    #[inline(always)]
    pub fn slide(&self, from: Placement, member: usize, direction: Direction) -> Slide {
        let rank = self.orders.ranks[usize::from(from.order)][member % orders::MAX_TILES];
        prefetch(self.layouts.edge(from.layout, rank.into(), direction));
        (rank, direction)
    }

    /// Moves the tile, and leaves the distance as it was.
    #[inline(always)]
    pub fn follow(&self, placement: &mut Placement, (rank, direction): Slide) {
        let edge = self.layouts.edge(placement.layout, rank.into(), direction);
        placement.layout = edge.layout();
        placement.order = self.orders.moved(placement.order, rank.into(), edge.rank());
        prefetch(self.word(placement));
    }

    /// Corrects a distance that is off by one.
    #[inline(always)]
    pub fn measure(&self, placement: &mut Placement) {
        let farther = placement.distance + 1;
        placement.distance = farther - ((farther ^ self.two(placement)) & 2);
    }

    #[inline(always)]
    fn word(&self, placement: &Placement) -> &u64 {
        &self.twos[placement.layout as usize * self.row_words + usize::from(placement.order / 64)]
    }

    #[inline(always)]
    fn two(&self, placement: &Placement) -> u16 {
        2 * (self.word(placement) >> (placement.order % 64) & 1) as u16
    }

    /// Whether the layout is an odd number of slides from the goal's.
    fn is_odd(&self, layout: Layout) -> bool {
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
        here.distance += self.two(&here);
        let start = here;
        while (here.layout, here.order) != (self.goal, 0) {
            let mut neighbors = self.layouts.slides(here.layout).map(|(rank, direction, _)| {
                let mut next = here;
                self.follow(&mut next, (rank as u8, direction));
                self.measure(&mut next);
                next
            });
            here = neighbors.find(|next| next.distance < here.distance).expect("only the goal has no nearer neighbor");
        }
        Placement { distance: start.distance - here.distance, ..start }
    }
}

pub(super) struct DatabaseBuilder {
    pub grid: Grid,
    pub homes: u64,
    pub blank_home: Index,
    pub layouts: Arc<Shared<LayoutsBuilder>>,
    pub orders: Arc<Shared<OrdersBuilder>>,
    pub sweep: Option<Sweep>,
    pub bytes: u64,
}

/// Breadth-first search from the goal, which takes all the orders of a layout at once.
pub(super) struct Sweep {
    database: Database,
    seen: Vec<u64>,
    /// The neighbors of the last layer. Odd and even layers never share a layout, so they share this.
    touched: Vec<u64>,
    /// A bit for each layout with a touched order, in this layer and in the next.
    due: Vec<u64>,
    upcoming: Vec<u64>,
    next_word: usize,
    depth: u16,
    /// The orders that are new in the layout at hand, as bits and as a list.
    new_bits: Vec<u64>,
    new_orders: Vec<Order>,
}

impl Sweep {
    fn new(database: Database) -> Self {
        let size = database.twos.len();
        let goal = database.goal as usize;
        let words = database.layouts.len().div_ceil(64);
        let mut touched = vec![0; size];
        let mut due = vec![0; words];
        touched[goal * database.row_words] = 1;
        due[goal / 64] = 1 << (goal % 64);
        let seen = vec![0; size];
        let upcoming = vec![0; words];
        let new_bits = vec![0; database.row_words];
        Self { database, seen, touched, due, upcoming, next_word: 0, depth: 0, new_bits, new_orders: Vec::new() }
    }

    /// Expands one layout, and returns whether there was one left.
    fn advance(&mut self, effort: &mut u64) -> bool {
        let Some(skipped) = self.due[self.next_word..].iter().position(|&word| word != 0) else {
            std::mem::swap(&mut self.due, &mut self.upcoming);
            (self.next_word, self.depth) = (0, self.depth + 1);
            return self.due.iter().any(|&word| word != 0);
        };
        self.next_word += skipped;
        let word = &mut self.due[self.next_word];
        let layout = 64 * self.next_word + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.take_new(layout);
        if !self.new_orders.is_empty() {
            self.touch_neighbors(layout);
        }
        *effort += (50 + 8 * self.new_bits.len() + 6 * self.new_orders.len()) as u64;
        true
    }

    fn take_new(&mut self, layout: usize) {
        let row = layout * self.new_bits.len()..(layout + 1) * self.new_bits.len();
        let two = if self.depth & 2 == 0 { 0 } else { u64::MAX };
        let words = self.touched[row.clone()].iter_mut().zip(&mut self.seen[row.clone()]);
        for (((touched, seen), twos), new) in words.zip(&mut self.database.twos[row]).zip(&mut self.new_bits) {
            *new = std::mem::take(touched) & !*seen;
            *seen |= *new;
            *twos |= *new & two;
        }
        self.new_orders.clear();
        for (word, &new) in self.new_bits.iter().enumerate() {
            self.new_orders.extend(ones(new).map(|bit| (64 * word + bit) as Order));
        }
    }

    fn touch_neighbors(&mut self, layout: usize) {
        let Database { layouts, orders, row_words, .. } = &self.database;
        for (rank, _, edge) in layouts.slides(layout as Layout) {
            let neighbor = edge.layout() as usize;
            self.upcoming[neighbor / 64] |= 1 << (neighbor % 64);
            let row = &mut self.touched[neighbor * row_words..][..*row_words];
            if rank == edge.rank() {
                row.iter_mut().zip(&self.new_bits).for_each(|(touched, new)| *touched |= new);
            } else {
                let moved = orders.all_moved(rank, edge.rank());
                for order in self.new_orders.iter().map(|&order| moved[usize::from(order)]) {
                    row[usize::from(order / 64)] |= 1 << (order % 64);
                }
            }
        }
    }
}

impl Builder for DatabaseBuilder {
    type Table = Database;

    fn tick(&mut self, effort: &mut u64) -> Option<Database> {
        let Some(sweep) = &mut self.sweep else {
            let layouts = self.layouts.advance(effort)?;
            let orders = self.orders.advance(effort)?;
            let goal = layouts.find(self.homes, self.blank_home);
            let row_words = orders.count.div_ceil(64);
            let twos = vec![0; layouts.len() * row_words];
            self.bytes = 3 * 8 * twos.len() as u64;
            let database = Database { homes: self.homes, grid: self.grid, layouts, orders, goal, row_words, twos };
            self.sweep = Some(Sweep::new(database));
            return None;
        };
        let pause_at = *effort + 50_000;
        while sweep.advance(effort) {
            if *effort >= pause_at {
                return None;
            }
        }
        self.bytes /= 3;
        self.sweep.take().map(|sweep| sweep.database)
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}
