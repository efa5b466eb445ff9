//! The orders in which a group's tiles can appear, reading the board row by row.
//!
//! A slide sideways keeps the order. A slide up or down takes one tile past a few others.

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
    pub ranks: Vec<[u8; MAX_TILES]>,
    /// What each order becomes, for each pair of ranks that a tile can move between.
    moved: Vec<Order>,
}

impl Orders {
    #[inline(always)]
    fn start(&self, from: usize, to: usize) -> usize {
        // Moves that keep the rank all share the first list, which helps the processor's cache.
        const LISTS: [u8; MAX_TILES * MAX_TILES] = {
            let mut lists = [0; MAX_TILES * MAX_TILES];
            let mut pair = 0;
            while pair < lists.len() {
                lists[pair] = if pair / MAX_TILES == pair % MAX_TILES { 0 } else { pair as u8 };
                pair += 1;
            }
            lists
        };
        usize::from(LISTS[(from * MAX_TILES + to) % LISTS.len()]) * self.count
    }

    /// The order after the tile of rank `from` has taken rank `to`.
    #[inline(always)]
    pub fn moved(&self, order: Order, from: usize, to: usize) -> Order {
        self.moved[self.start(from, to) + usize::from(order)]
    }

    /// [`moved`](Self::moved) for every order.
    pub fn all_moved(&self, from: usize, to: usize) -> &[Order] {
        &self.moved[self.start(from, to)..][..self.count]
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

    fn tick(&mut self, effort: &mut u64) -> Option<Orders> {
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
            let start = self.orders.start(from, to);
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
