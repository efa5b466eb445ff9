//! What a shard has still to do from the squares that it has seen: the steps of walking, and the box moves.
//!
//! A table entry holds every player square seen with its boxes. One step of walking is therefore a
//! few shifts for all those squares at once, and only a step that moves a box needs a lookup.
//!
//! An entry stops walking once it has seen all its [targets](Moves::targets). **Why it is sound.** In a
//! shortest solution each walk leads, forward and backward, to a target, which cannot have been seen
//! sooner than that walk gets there. So every position of the solution is still seen at its own depth.

use std::hint::select_unpredictable;

use super::bits::{Bits, NARROW};
use super::entries::{Entry, Id, Store};
use super::map::Map;
use super::moves::Moves;
use super::queue::{BoxMove, Queue};
use crate::game::square::Direction;
use crate::grid::branchless::Batch;
use crate::grid::prefetch::fetch;
use crate::grid::words::ones;

pub(super) const MAX_BATCH: usize = 128;

/// A bit for each of 64 entries.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    /// Those that have taken a step in the latest layer.
    walked: u64,
    /// Those that have gained a square in it, and may have an open target.
    walking: u64,
}

/// Squares that an entry has just seen for the first time.
#[derive(Clone, Copy)]
pub(super) struct Gain<const N: usize> {
    pub entry: Id,
    pub boxes: Bits<N>,
    pub squares: Bits<N>,
}

pub(super) struct Frontier<const N: usize> {
    pub groups: Vec<Group>,
    /// The first group that has not walked in this layer.
    next_group: usize,
    pub queue: Queue,
    gains: Batch<Gain<N>>,
}

impl Group {
    /// Among these are all that have gained a square in the latest layer.
    pub fn active(self) -> u64 {
        self.walked | self.walking
    }
}

impl<const N: usize> Frontier<N> {
    /// How many gains may wait until their box moves are queued.
    pub const BATCH: usize = if N <= NARROW { MAX_BATCH } else { 4 };
    /// How many entries walk, or how many boxes move, in one turn.
    pub const TURN: usize = 2048usize.div_ceil(N);

    pub fn new() -> Self {
        Self {
            groups: Vec::with_capacity(32),
            next_group: 0,
            queue: Queue::new(Self::TURN),
            gains: Batch::new(Self::BATCH, Gain { entry: 0, boxes: Bits::EMPTY, squares: Bits::EMPTY }),
        }
    }

    /// With the bit that a comparison keeps for each entry.
    pub fn bytes(&self) -> u64 {
        8 * (self.queue.len() + 3 * self.groups.len()) as u64
    }

    /// Makes room for so many entries in all.
    #[inline(always)]
    pub fn reserve(&mut self, entries: usize) {
        while 64 * self.groups.len() < entries {
            self.groups.push(Group::default());
        }
    }

    pub fn has_walked(&self) -> bool {
        self.next_group >= self.groups.len()
    }

    /// Returns a measure of what the next layer will cost, which is 0 only if nothing is left to find.
    pub fn end_layer(&mut self) -> u64 {
        self.queue.end_layer();
        self.next_group = 0;
        let walkers: u64 = self.groups.iter().map(|group| u64::from(group.walking.count_ones())).sum();
        walkers + 4 * self.queue.len() as u64
    }

    pub fn is_walking(&self, entry: Id) -> bool {
        self.groups[entry as usize / 64].walking >> (entry % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn fetch(&self, entry: Id) {
        fetch(&self.groups[entry as usize / 64].walking);
    }

    #[inline(always)]
    pub fn start_walking_if(&mut self, is_wanted: bool, entry: Id) {
        self.groups[entry as usize / 64].walking |= u64::from(is_wanted) << (entry % 64);
    }

    /// Where walking is free, it was done on arrival.
    pub fn skip_walking(&mut self) {
        self.groups.fill(Group::default());
        self.next_group = self.groups.len();
    }

    /// Takes one step from every square of a turn's walking entries, and returns how many there were.
    /// The neighbors of all seen squares will do, since those of the older ones have been seen already.
    #[inline(never)]
    pub fn walk(&mut self, map: &Map<N>, moves: &Moves<N>, store: &mut impl Store<N>, misses_cache: bool) -> u64 {
        let packing = &map.packing;
        let mut count = 0;
        while !self.has_walked() && count < Self::TURN as u64 {
            let group = self.next_group;
            self.next_group += 1;
            if let Some(ahead) = self.groups.get(group + 2).filter(|_| misses_cache) {
                ones(ahead.walking).for_each(|member| store.prefetch(((group + 2) * 64 + member) as Id));
            }
            let walked = self.groups[group].walking;
            let mut walking = 0;
            for member in ones(walked) {
                let entry = (group * 64 + member) as Id;
                let Entry { boxes, seen } = store.get(entry);
                let targets = store.open_targets(entry, || moves.targets(map, &boxes));
                let squares = packing.around(&seen) & !(boxes | seen);
                store.see(entry, squares);
                let walks_on = !squares.is_empty() & !(targets & !squares).is_empty();
                walking |= select_unpredictable(walks_on, 1 << member, 0);
                self.gains.push_if(!(squares & targets).is_empty(), Gain { entry, boxes, squares });
                if self.gains.len() == Self::BATCH {
                    self.queue_box_moves(map, moves);
                }
                count += 1;
            }
            self.groups[group] = Group { walked, walking };
        }
        self.queue_box_moves(map, moves);
        count
    }

    #[inline(always)]
    pub fn gain_if(&mut self, is_wanted: bool, gain: Gain<N>) {
        self.gains.push_if(is_wanted, gain);
    }

    /// Queues, for the next layer, every box move that a player can make from the squares just gained.
    #[inline(never)]
    pub fn queue_box_moves(&mut self, map: &Map<N>, moves: &Moves<N>) {
        for Gain { entry, boxes, squares } in self.gains.take() {
            Bits::for_each_of(moves.in_reach(map, boxes, squares), |way, cell| {
                self.queue.push(BoxMove { entry: *entry, cell, direction: Direction::ALL[way] });
            });
        }
    }
}
