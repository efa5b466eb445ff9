//! The share of one side's positions whose boxes [belong](super::districts) to it. No two shards touch the same memory.
//!
//! Walking keeps the boxes, and so stays within the shard. A step that moves a box is sent to the
//! shard of its result.

use super::bits::Bits;
use super::entries::{Entries, Entry, Id, Store, with_store};
use super::frontier::{Frontier, Gain};
use super::key::Key;
use super::landing::{Landing, land, send};
use super::moves::Moved;
use super::pruning::Rules;
use super::queue::BoxMove;
use super::table::Table;
use crate::game::solution::Metric;

/// It fills whole cache lines, so that threads on neighboring shards do not slow each other.
#[repr(align(128))]
pub(super) struct Shard<const N: usize> {
    pub table: Table<N>,
    pub frontier: Frontier<N>,
    /// How many entries there were at the end of each layer.
    layer_ends: Vec<Id>,
    /// Landings by the shard that they come from, and that they go to.
    pub inbox: Vec<Vec<Landing<N>>>,
    pub outbox: Vec<Vec<Landing<N>>>,
    /// The moves that were refused for leaving the bounds.
    pub refused: Vec<Moved<N>>,
    effort: u64,
}

impl<const N: usize> Shard<N> {
    /// One of `count`.
    pub fn new(count: usize) -> Self {
        let mailbox = || (0..count).map(|_| Vec::with_capacity(Frontier::<N>::TURN / 32)).collect();
        Self {
            table: Table::new(),
            frontier: Frontier::new(),
            layer_ends: Vec::with_capacity(64),
            inbox: mailbox(),
            outbox: mailbox(),
            refused: Vec::new(),
            effort: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.table.bytes() + self.frontier.bytes()
    }

    /// Whether its lookups miss the processor's cache, so that fetching ahead pays.
    pub fn misses_cache(&self) -> bool {
        self.inbox.len() > 1 || self.table.len() * N >= 1 << 13
    }

    /// What it has done since it was last asked. Packed entries make all of that slower.
    pub fn take_effort(&mut self) -> u64 {
        let effort = std::mem::take(&mut self.effort);
        if self.table.entries.is_packed() { effort * 8 / 5 } else { effort }
    }

    /// The layer in which an entry saw its first square.
    pub fn first_depth(&self, entry: Id) -> u32 {
        self.layer_ends.partition_point(|&end| end <= entry) as u32
    }

    pub fn end_layer(&mut self) -> u64 {
        self.layer_ends.push(self.table.len() as Id);
        self.effort += 50 + 2 * self.frontier.groups.len() as u64;
        self.frontier.end_layer()
    }

    pub fn seed(&mut self, rules: Rules<N>, key: &Key<N>, players: Bits<N>) {
        let boxes = key.boxes;
        let squares = match rules.metric {
            Metric::Moves => players,
            Metric::Pushes => rules.map.flood(players, &boxes, &mut self.effort),
        };
        let (entry, squares) = self.insert(rules, key, squares);
        self.frontier.start_walking_if(true, entry);
        self.frontier.gain_if(true, Gain { entry, boxes, squares });
        self.frontier.queue_box_moves(rules.map, &rules.patterns.moves);
    }

    /// Returns the entry, and which of the squares are new to it.
    fn insert(&mut self, rules: Rules<N>, key: &Key<N>, squares: Bits<N>) -> (Id, Bits<N>) {
        self.reserve(1);
        let Table { entries, slots } = &mut self.table;
        with_store!(entries, |store| {
            let entry = slots.find_or_insert(store, &key.boxes, key.hash, slots.home(key.hash));
            let seen = store.get(entry).seen;
            if seen.is_empty() {
                store.note_targets(entry, |boxes| rules.patterns.moves.targets(rules.map, boxes));
            }
            store.see(entry, squares);
            (entry, squares & !seen)
        })
    }

    fn reserve(&mut self, more: usize) {
        self.table.reserve(more);
        self.frontier.reserve(self.table.len() + more);
    }

    /// Lets some of the entries take their step.
    pub fn walk(&mut self, Rules { map, patterns, metric, .. }: Rules<N>) {
        if metric == Metric::Pushes {
            return self.frontier.skip_walking();
        }
        let misses_cache = self.misses_cache();
        let walked =
            with_store!(&mut self.table.entries, |store| self.frontier.walk(map, &patterns.moves, store, misses_cache));
        self.effort += walked * (8 + 4 * Bits::<N>::EFFORT) + 10;
    }

    /// Makes some of the box moves that are due, into the outbox.
    pub fn send(&mut self, rules: Rules<N>, own_number: usize) {
        if let Some(turn) = self.frontier.queue.next_turn() {
            let outbox = &mut self.outbox;
            self.effort += with_store!(&self.table.entries, |store| send(rules, store, &turn, own_number, outbox));
        }
    }

    /// Lands all that is in the inbox, and within `bounds` if there are any.
    pub fn receive(&mut self, rules: Rules<N>, bounds: Option<&Table<N>>) {
        if self.inbox.iter().all(Vec::is_empty) {
            return;
        }
        let mut landings = std::mem::take(&mut self.inbox[0]);
        self.inbox[1..].iter_mut().for_each(|more| landings.append(more));
        if let Some(bounds) = bounds {
            self.refuse_out_of_bounds(rules, bounds, &mut landings);
        }
        self.reserve(landings.len());
        let misses_cache = self.misses_cache();
        let Table { entries, slots } = &mut self.table;
        self.effort +=
            with_store!(entries, |store| land(rules, slots, store, &mut self.frontier, &landings, misses_cache));
        landings.clear();
        self.inbox[0] = landings;
    }

    fn refuse_out_of_bounds(&mut self, rules: Rules<N>, bounds: &Table<N>, landings: &mut Vec<Landing<N>>) {
        if self.misses_cache() {
            landings.iter().for_each(|landing| bounds.slots.fetch_home(landing.hash));
            let likely: Vec<Id> = landings.iter().map(|landing| bounds.slots.approach(landing.hash).1).collect();
            with_store!(&bounds.entries, |store| likely.iter().for_each(|&id| store.fetch(id)));
        }
        self.effort += landings.len() as u64 * (30 + 8 * Bits::<N>::EFFORT);
        landings.retain(|landing| {
            let entry = bounds.find(&landing.boxes, landing.hash);
            let is_within = entry.is_some_and(|id| bounds.entries.get(id).seen.contains(landing.player));
            if !is_within {
                self.refused.push(landing.as_moved(rules.map, rules.patterns.moves.way));
            }
            is_within
        });
    }

    /// Deals all that it holds to `count` new shards. A layer must have just ended.
    pub fn split(&self, rules: Rules<N>, count: usize) -> Vec<Self> {
        let mut shards: Vec<Self> = (0..count).map(|_| Self::new(count)).collect();
        let mut new_places = Vec::new();
        for &layer_end in &self.layer_ends {
            for old in new_places.len() as Id..layer_end {
                let Entry { boxes, seen } = self.table.entries.get(old);
                let key = Key::new(boxes);
                let number = rules.map.shard(&boxes, count);
                let shard = &mut shards[number];
                let (new, _) = shard.insert(rules, &key, seen);
                shard.frontier.start_walking_if(self.frontier.is_walking(old), new);
                new_places.push((number, new));
            }
            shards.iter_mut().for_each(|shard| shard.layer_ends.push(shard.table.len() as Id));
        }
        for due in self.frontier.queue.due() {
            let (shard, entry) = new_places[due.entry as usize];
            shards[shard].frontier.queue.push(BoxMove { entry, ..due });
        }
        shards.iter_mut().for_each(|shard| shard.frontier.queue.end_layer());
        shards
    }
}
