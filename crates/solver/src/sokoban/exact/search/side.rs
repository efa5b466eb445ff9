//! One side of the search: breadth-first layers of pushes from the start, or of pulls from the goal.
//!
//! The side's [`Shard`]s work in parallel, one chunk each per round, and exchange successors between rounds. The number
//! of shards and the size of a chunk depend only on the level, so entries get the same IDs on any number of threads.

use super::shard::Shard;
use super::subsets::Subsets;
use crate::game::budget::Meter;
use crate::search::executor::Threads;
use crate::sokoban::exact::deadlock::pruning::SideContext;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::map::{BitPosition, LevelMap};
use crate::sokoban::exact::state_space::moves::MoveResult;
use crate::sokoban::exact::storage::bitboard::Bitboard;
use crate::sokoban::exact::storage::entries::EntryId;
use crate::sokoban::exact::storage::key::TableKey;
use crate::sokoban::exact::storage::shard_hash::SHARDS;
use crate::sokoban::search_direction::SearchDirection;

/// A layer with a smaller frontier is finished before another thread could wake up.
const MIN_PARALLEL_FRONTIER: u64 = 4_000;

/// The stage that the current layer has reached.
enum Phase {
    /// Layer 0 is being filled with the starting sets of boxes.
    Seed(Subsets),
    /// The entries are taking the steps that move no box.
    Walk,
    /// The queued box moves are being applied.
    MoveBoxes,
}

/// A breadth-first search in one direction, with every position that it has seen.
pub struct SearchSide<const N: usize> {
    pub search_direction: SearchDirection,
    pub shards: Vec<Shard<N>>,
    /// The number of complete layers.
    layers: u32,
    /// An estimate of the next layer's cost.
    frontier: u64,
    /// The number of entries in all the shards.
    entries: usize,
    phase: Phase,
}

impl<const N: usize> SearchSide<N> {
    /// Creates a side with `boxes` boxes. A forward side starts from every subset of that size of the starting boxes. A
    /// backward side starts from every subset of that size of the goals, with the player anywhere.
    pub fn new(map: &LevelMap<N>, search_direction: SearchDirection, boxes: usize, shards: usize) -> Self {
        let origin = if search_direction == SearchDirection::Push { map.start.boxes } else { map.goals };
        let seeds = Subsets::new(origin.cells(), boxes);
        let shards = (0..shards).map(|_| Shard::new(shards)).collect();
        Self { search_direction, shards, layers: 0, frontier: seeds.count(), entries: 0, phase: Phase::Seed(seeds) }
    }

    /// Returns the depth of the last complete layer, or 0 before there is one.
    pub fn depth(&self) -> u32 {
        self.layers.saturating_sub(1)
    }

    /// Returns an estimate of the next layer's cost, which is 0 only if the side is exhausted.
    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    pub fn bytes(&self) -> u64 {
        self.shards.iter().map(Shard::bytes).sum()
    }

    pub fn is_worth_parallelizing(&self) -> bool {
        self.frontier >= MIN_PARALLEL_FRONTIER
    }

    /// Returns `threads` if the next layer is large enough to share, and otherwise no extra threads.
    pub fn useful_threads<'a>(&self, threads: &'a Threads) -> &'a Threads {
        threads.only_if(self.is_worth_parallelizing())
    }

    /// Returns the shard and entry of `boxes`, which must be canonical.
    pub fn find(&self, map: &LevelMap<N>, boxes: Bitboard<N>) -> Option<(&Shard<N>, EntryId)> {
        let key = TableKey::new(boxes);
        let shard = &self.shards[map.shard(&boxes, self.shards.len())];
        Some((shard, shard.table.find(&boxes, key.hash)?))
    }

    /// Returns the player squares seen with `boxes`, which must be canonical.
    pub fn seen(&self, map: &LevelMap<N>, boxes: Bitboard<N>) -> Bitboard<N> {
        self.find(map, boxes).map_or(Bitboard::EMPTY, |(shard, id)| shard.table.entries.get(id).seen)
    }

    /// Returns a lower bound on the position's depth, namely the first layer that held its boxes. Returns `None` if
    /// this side has not seen the position.
    pub fn min_depth(&self, map: &LevelMap<N>, position: BitPosition<N>) -> Option<u32> {
        let (boxes, symmetry) = map.symmetries.canonicalize_once(position.boxes);
        let (shard, id) = self.find(map, boxes)?;
        shard.table.entries.get(id).seen.contains(symmetry.cell(position.player)).then(|| shard.first_depth(id))
    }

    /// Returns up to `count` evenly spaced positions whose boxes were first seen in the last complete layer.
    pub fn sample_newest(&self, count: usize) -> impl Iterator<Item = BitPosition<N>> {
        let count_per_shard = count.div_ceil(self.shards.len());
        self.shards.iter().flat_map(move |shard| {
            let newest = shard.newest_entries();
            let spacing = newest.len().div_ceil(count_per_shard).max(1);
            let entries = newest.step_by(spacing).map(|id| shard.table.entries.get(id));
            entries.filter_map(|entry| Some(BitPosition { boxes: entry.boxes, player: entry.seen.first()? }))
        })
    }

    /// Removes and returns the moves that were rejected for leaving the `allowed` positions in [`Self::tick`].
    pub fn take_rejected(&mut self) -> impl Iterator<Item = MoveResult<N>> {
        self.shards.iter_mut().flat_map(|shard| shard.rejected.drain(..))
    }

    /// Splits the single shard into [`SHARDS`] shards. This must be called between two layers.
    pub fn split(&mut self, context: SideContext<N>, meter: &mut Meter) {
        self.shards = self.shards[0].split(context, SHARDS);
        meter.effort += self.entries as u64 * Effort::<N>::SPLIT_ENTRY;
    }

    /// Compresses the entries to half their size, if the level allows it.
    pub fn pack(&mut self, map: &LevelMap<N>, threads: &Threads) {
        if let Some(entry_codec) = map.entry_codec().filter(|_| !self.shards[0].table.entries.is_packed()) {
            threads.for_each(self.shards.iter_mut(), |shard| shard.table.entries.pack(entry_codec));
        }
    }

    /// Expands part of a layer, and returns whether that completed the layer.
    ///
    /// If `allowed` is given, this side is restricted to the positions that `allowed` has seen. The two sides must have
    /// the same number of shards.
    pub fn tick(
        &mut self,
        context: SideContext<N>,
        allowed: Option<&Self>,
        threads: &Threads,
        meter: &mut Meter,
    ) -> bool {
        let threads = self.useful_threads(threads);
        let is_complete = match &mut self.phase {
            Phase::Seed(subsets) => match subsets.next() {
                Some(boxes) => {
                    self.seed(context, boxes, meter);
                    false
                }
                None => true,
            },
            Phase::Walk => {
                threads.for_each(self.shards.iter_mut(), |shard| shard.walk(context));
                if self.shards.iter().all(|shard| shard.frontier.has_walked()) {
                    self.phase = Phase::MoveBoxes;
                }
                false
            }
            Phase::MoveBoxes => self.move_boxes(context, allowed, threads),
        };
        if is_complete {
            self.frontier = self.shards.iter_mut().map(Shard::end_layer).sum();
            self.layers += 1;
            self.phase = Phase::Walk;
        }
        let entries = self.shards.iter().map(|shard| shard.table.len()).sum();
        meter.visited += (entries - std::mem::replace(&mut self.entries, entries)) as u64;
        meter.effort += self.shards.iter_mut().map(Shard::take_effort).sum::<u64>();
        is_complete
    }

    fn seed(&mut self, context: SideContext<N>, boxes: Bitboard<N>, meter: &mut Meter) {
        let map = context.map;
        let (boxes, selection) = map.symmetries.canonicalize(boxes);
        let players = match self.search_direction {
            SearchDirection::Push => {
                map.symmetries.select(selection).map(|symmetry| symmetry.cell(map.start.player)).collect()
            }
            // A level is won wherever the player stands.
            SearchDirection::Pull => map.floor & !boxes,
        };
        let key = TableKey::new(boxes);
        let shard = map.shard(&boxes, self.shards.len());
        self.shards[shard].seed(context, &key, players);
        meter.effort += Effort::<N>::SEED;
    }

    /// Runs one round, in which each shard inserts the successors that it was sent and generates more. Returns whether
    /// all the successors of this layer have been inserted.
    fn move_boxes(&mut self, context: SideContext<N>, allowed: Option<&Self>, threads: &Threads) -> bool {
        let is_last_round = !self.shards.iter().any(|shard| shard.frontier.queue.has_due());
        threads.for_each(self.shards.iter_mut().enumerate(), |(index, shard)| {
            shard.receive(context, allowed.map(|allowed| &allowed.shards[index].table));
            shard.send(context, index);
        });
        // Each outbox is swapped with the emptied inbox that it goes to, so that both keep their allocations.
        for sender in 0..self.shards.len() {
            for receiver in 0..self.shards.len() {
                let successors = std::mem::take(&mut self.shards[sender].outbox[receiver]);
                let emptied = std::mem::replace(&mut self.shards[receiver].inbox[sender], successors);
                self.shards[sender].outbox[receiver] = emptied;
            }
        }
        is_last_round
    }
}
