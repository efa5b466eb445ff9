//! One shard of a side: the positions whose boxes the [shard hash](crate::sokoban::exact::storage::shard_hash) assigns
//! to it. No two shards write to the same memory.
//!
//! A walking step leaves the boxes unchanged, and so stays within the shard. The successor of a box move is sent to the
//! shard that owns its new set of boxes.

use std::ops::Range;

use super::frontier::{Frontier, NewSquares};
use super::successor::{self, Successor};
use crate::game::solution::Metric;
use crate::sokoban::exact::bound::cutoff::Cutoff;
use crate::sokoban::exact::deadlock::pruning::SideContext;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::moves::MoveResult;
use crate::sokoban::exact::storage::bitboard::Bitboard;
use crate::sokoban::exact::storage::entries::{Entries, EntryId, EntryStore, TableEntry, with_store};
use crate::sokoban::exact::storage::key::TableKey;
use crate::sokoban::exact::storage::move_queue::BoxMove;
use crate::sokoban::exact::storage::table::TranspositionTable;

/// A table is assumed to overflow the CPU cache once its number of entries times `N` reaches this.
const MIN_WORDS_TO_PREFETCH: usize = 1 << 13;
/// An inbox or outbox starts with room for a chunk divided by this, and grows as needed.
const INITIAL_MAILBOX_DIVISOR: usize = 32;
/// The number of layers that a new shard has room for before it reallocates.
const INITIAL_LAYERS: usize = 64;

/// A transposition table with its frontier. The alignment avoids false sharing between threads on adjacent shards.
#[repr(align(128))]
pub struct Shard<const N: usize> {
    pub table: TranspositionTable<N>,
    pub frontier: Frontier<N>,
    /// The number of entries at the end of each layer.
    layer_ends: Vec<EntryId>,
    /// The successors to insert here, indexed by the shard that sent them.
    pub inbox: Vec<Vec<Successor<N>>>,
    /// The successors generated here, indexed by the shard that owns them.
    pub outbox: Vec<Vec<Successor<N>>>,
    /// The moves that were rejected for leaving the positions that a subproblem allows.
    pub rejected: Vec<MoveResult<N>>,
    effort: u64,
}

impl<const N: usize> Shard<N> {
    /// Creates an empty shard for a side that has `count` shards.
    pub fn new(count: usize) -> Self {
        let mailbox =
            || (0..count).map(|_| Vec::with_capacity(Frontier::<N>::CHUNK / INITIAL_MAILBOX_DIVISOR)).collect();
        Self {
            table: TranspositionTable::new(),
            frontier: Frontier::new(),
            layer_ends: Vec::with_capacity(INITIAL_LAYERS),
            inbox: mailbox(),
            outbox: mailbox(),
            rejected: Vec::new(),
            effort: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.table.bytes() + self.frontier.bytes()
    }

    /// Returns whether lookups are likely to miss the CPU cache, which makes prefetching worthwhile.
    pub fn misses_cache(&self) -> bool {
        self.inbox.len() > 1 || self.table.len() * N >= MIN_WORDS_TO_PREFETCH
    }

    /// Returns the effort since the last call. Packed entries are slower to work with, so they are charged more.
    pub fn take_effort(&mut self) -> u64 {
        let effort = std::mem::take(&mut self.effort);
        if self.table.entries.is_packed() { Effort::<N>::when_packed(effort) } else { effort }
    }

    /// Returns the layer in which an entry saw its first square.
    pub fn first_depth(&self, entry: EntryId) -> u32 {
        self.layer_ends.partition_point(|&end| end <= entry) as u32
    }

    /// Returns the entries that were created in the last complete layer.
    pub fn newest_entries(&self) -> Range<EntryId> {
        let mut ends = self.layer_ends.iter().rev().copied();
        let end = ends.next().unwrap_or(0);
        ends.next().unwrap_or(0)..end
    }

    /// Closes the current layer, and returns an estimate of the next layer's cost.
    pub fn end_layer(&mut self) -> u64 {
        self.layer_ends.push(self.table.len() as EntryId);
        self.effort += Effort::<N>::END_LAYER + Effort::<N>::COUNT_GROUP * self.frontier.groups.len() as u64;
        self.frontier.end_layer()
    }

    /// Adds starting positions to layer 0: the boxes of `key`, with the player on each of `players`.
    pub fn seed(&mut self, context: SideContext<N>, key: &TableKey<N>, players: Bitboard<N>) {
        let boxes = key.boxes;
        let squares = match context.metric {
            Metric::Moves => players,
            Metric::Pushes => context.map.flood_fill(players, &boxes, &mut self.effort),
        };
        let (entry, squares) = self.insert(context, key, squares);
        self.frontier.start_walking_if(true, entry);
        self.frontier.add_new_squares_if(true, NewSquares { entry, boxes, squares });
        self.frontier.queue_box_moves(context.map, &context.patterns.moves);
    }

    /// Records `squares` as seen with the boxes of `key`. Returns the entry, and the squares that are new to it.
    fn insert(&mut self, context: SideContext<N>, key: &TableKey<N>, squares: Bitboard<N>) -> (EntryId, Bitboard<N>) {
        self.reserve(1);
        let TranspositionTable { entries, index } = &mut self.table;
        with_store!(entries, |store| {
            let entry = index.find_or_insert(store, &key.boxes, key.hash, index.home(key.hash));
            let seen = store.get(entry).seen;
            if seen.is_empty() {
                store.set_targets(entry, |boxes| context.patterns.moves.targets(context.map, boxes));
            }
            store.mark_seen(entry, squares);
            (entry, squares & !seen)
        })
    }

    fn reserve(&mut self, more: usize) {
        self.table.reserve(more);
        self.frontier.reserve(self.table.len() + more);
    }

    /// Takes one walking step for a chunk of the entries.
    pub fn walk(&mut self, SideContext { map, patterns, metric, .. }: SideContext<N>) {
        if metric == Metric::Pushes {
            return self.frontier.skip_walking();
        }
        let misses_cache = self.misses_cache();
        let walked =
            with_store!(&mut self.table.entries, |store| self.frontier.walk(map, &patterns.moves, store, misses_cache));
        self.effort += walked * Effort::<N>::WALK_ENTRY + Effort::<N>::START_WALKING;
    }

    /// Applies one chunk of the box moves that are due, and puts their successors in the outbox.
    pub fn send(&mut self, context: SideContext<N>, own_index: usize) {
        if let Some(chunk) = self.frontier.queue.next_chunk() {
            let outbox = &mut self.outbox;
            self.effort += with_store!(&self.table.entries, |store| successor::generate(
                context, store, &chunk, own_index, outbox
            ));
        }
    }

    /// Inserts the successors in the inbox. If an `allowed` table is given, successors that are not in it are rejected.
    pub fn receive(&mut self, context: SideContext<N>, allowed: Option<&TranspositionTable<N>>) {
        if self.inbox.iter().all(Vec::is_empty) {
            return;
        }
        let mut successors = std::mem::take(&mut self.inbox[0]);
        self.inbox[1..].iter_mut().for_each(|more| successors.append(more));
        if let Some(allowed) = allowed {
            self.reject_unless_allowed(context, allowed, &mut successors);
        }
        if let Some(cutoff) = &context.cutoff {
            self.apply_cutoff(cutoff, &mut successors);
        }
        self.reserve(successors.len());
        let misses_cache = self.misses_cache();
        let TranspositionTable { entries, index } = &mut self.table;
        self.effort += with_store!(entries, |store| successor::insert(
            context,
            index,
            store,
            &mut self.frontier,
            &successors,
            misses_cache
        ));
        successors.clear();
        self.inbox[0] = successors;
    }

    fn reject_unless_allowed(
        &mut self,
        context: SideContext<N>,
        allowed: &TranspositionTable<N>,
        successors: &mut Vec<Successor<N>>,
    ) {
        if self.misses_cache() {
            prefetch(allowed, successors);
        }
        self.effort += successors.len() as u64 * Effort::<N>::CHECK_ALLOWED;
        successors.retain(|successor| {
            let entry = allowed.find(&successor.boxes, successor.hash);
            let is_allowed = entry.is_some_and(|id| allowed.entries.get(id).seen.contains(successor.player));
            if !is_allowed {
                self.rejected.push(successor.as_move_result(context.map, context.patterns.moves.search_direction));
            }
            is_allowed
        });
    }

    /// Removes the successors that would add an entry which the cutoff does not allow. Most successors have an entry
    /// already, and finding it is much faster than testing them.
    fn apply_cutoff(&mut self, cutoff: &Cutoff, successors: &mut Vec<Successor<N>>) {
        if self.misses_cache() {
            prefetch(&self.table, successors);
        }
        self.effort += successors.len() as u64 * Effort::<N>::CHECK_STORED;
        let mut cells = Vec::new();
        successors.retain(|Successor { boxes, hash, player, .. }| {
            self.table.find(boxes, *hash).is_some() || {
                cells.clear();
                boxes.for_each(|cell| cells.push(cell));
                cutoff.allows(&cells, *player, &mut self.effort)
            }
        });
    }

    /// Distributes the contents of this shard among `count` new ones, preserving each entry's layer. This must be
    /// called just after a layer has ended.
    pub fn split(&self, context: SideContext<N>, count: usize) -> Vec<Self> {
        let mut shards: Vec<Self> = (0..count).map(|_| Self::new(count)).collect();
        let mut new_locations = Vec::new();
        for &layer_end in &self.layer_ends {
            for old in new_locations.len() as EntryId..layer_end {
                let TableEntry { boxes, seen } = self.table.entries.get(old);
                let key = TableKey::new(boxes);
                let owner = context.map.shard(&boxes, count);
                let shard = &mut shards[owner];
                let (new, _) = shard.insert(context, &key, seen);
                shard.frontier.start_walking_if(self.frontier.is_walking(old), new);
                new_locations.push((owner, new));
            }
            shards.iter_mut().for_each(|shard| shard.layer_ends.push(shard.table.len() as EntryId));
        }
        for due in self.frontier.queue.due() {
            let (shard, entry) = new_locations[due.entry as usize];
            shards[shard].frontier.queue.push(BoxMove { entry, ..due });
        }
        shards.iter_mut().for_each(|shard| shard.frontier.queue.end_layer());
        shards
    }
}

/// Loads the slots and entries of `table` that the successors are likely to need into the CPU cache.
fn prefetch<const N: usize>(table: &TranspositionTable<N>, successors: &[Successor<N>]) {
    successors.iter().for_each(|successor| table.index.fetch_home(successor.hash));
    let probes = successors.iter().map(|successor| table.index.probe_ahead(successor.hash));
    let likely: Vec<EntryId> = probes.map(|(_, entry)| entry).collect();
    with_store!(&table.entries, |store| likely.iter().for_each(|&id| store.fetch(id)));
}
