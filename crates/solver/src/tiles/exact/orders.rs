//! The orders in which a group's tiles can appear, reading the board row by row.
//!
//! A slide sideways keeps the order. A slide up or down takes one tile past a few others.

use std::hint::select_unpredictable;

use crate::search::executor::Threads;
use crate::search::tables::Builder;

/// The orders of this many tiles can be numbered in 16 bits.
pub(super) const MAX_TILES: usize = 8;

/// An order's number. The goal's is 0.
pub(super) type Order = u16;

pub(super) fn count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// The number of an order of the members `0..n`: its place in a sorted list of all of them.
pub(super) fn number(members: &[u8]) -> Order {
    let mut number = 0;
    let mut used = 0u32;
    for (place, &member) in members.iter().enumerate() {
        number = number * (members.len() - place) + (!used & ((1 << member) - 1)).count_ones() as usize;
        used |= 1 << member;
    }
    number as Order
}

#[derive(Default)]
pub(super) struct Orders {
    pub count: usize,
    /// For each order, the rank of each member: how many others come before it.
    ranks: Vec<[u8; MAX_TILES]>,
    /// What each order becomes, for each pair of ranks that a tile can move between.
    moved: Vec<Order>,
}

/// [`Orders`], with no pointer to follow on the way to its tables.
#[derive(Clone, Copy)]
pub(super) struct OrderLookup<'a> {
    ranks: &'a [[u8; MAX_TILES]],
    moved: &'a [Order],
}

/// Which list of [`Orders::moved`] serves a pair of ranks. Moves that keep the rank all share the first,
/// which helps the processor's cache.
#[inline(always)]
fn list(from: usize, to: usize) -> usize {
    select_unpredictable(from == to, 0, from * MAX_TILES + to)
}

impl Orders {
    #[inline(always)]
    pub fn lookup(&self) -> OrderLookup<'_> {
        OrderLookup { ranks: &self.ranks, moved: &self.moved }
    }

    /// [`OrderLookup::moved`] for every order.
    pub fn all_moved(&self, from: usize, to: usize) -> &[Order] {
        &self.moved[list(from, to) * self.count..][..self.count]
    }
}

impl OrderLookup<'_> {
    #[inline(always)]
    pub fn rank(&self, order: Order, member: usize) -> usize {
        self.ranks[usize::from(order)][member % MAX_TILES].into()
    }

    /// The order after the tile of rank `from` has taken rank `to`.
    #[inline(always)]
    pub fn moved(&self, order: Order, from: usize, to: usize) -> Order {
        self.moved[list(from, to) * self.ranks.len() + usize::from(order)]
    }
}

pub(super) struct OrdersBuilder {
    tiles: usize,
    orders: Orders,
}

impl OrdersBuilder {
    pub fn new(tiles: usize) -> Self {
        let count = count(tiles);
        Self { tiles, orders: Orders { count, ranks: Vec::new(), moved: vec![0; tiles * MAX_TILES * count] } }
    }
}

impl Builder for OrdersBuilder {
    type Table = Orders;

    fn tick(&mut self, _: &Threads, effort: &mut u64) -> Option<Orders> {
        let tiles = self.tiles;
        let order = self.orders.ranks.len();
        let mut unused: Vec<u8> = (0..tiles as u8).collect();
        let members: Vec<u8> = (0..tiles).rev().map(|left| unused.remove(order / count(left) % (left + 1))).collect();
        let mut ranks = [0; MAX_TILES];
        let mut after = members.clone();
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            ranks[usize::from(members[from])] = from as u8;
            after.clone_from(&members);
            let member = after.remove(from);
            after.insert(to, member);
            let start = list(from, to) * self.orders.count;
            self.orders.moved[start + order] = number(&after);
        }
        self.orders.ranks.push(ranks);
        *effort += 30 * (tiles * tiles) as u64;
        (order + 1 == self.orders.count).then(|| std::mem::take(&mut self.orders))
    }

    fn bytes(&self) -> u64 {
        (count(self.tiles) * MAX_TILES * (1 + 2 * self.tiles)) as u64
    }
}
