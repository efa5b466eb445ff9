//! One end of the search: breadth-first layers of pushes from the start, or of pulls from the goal.
//!
//! Its [`Shard`]s take turns side by side, and trade landings between turns. How many there are and
//! how long a turn is depend on the level alone, so any number of threads numbers the entries alike.

use super::bits::Bits;
use super::districts::SHARDS;
use super::entries::Id;
use super::key::Key;
use super::map::{BitPosition, Map};
use super::moves::Moved;
use super::pruning::Rules;
use super::seeds::Subsets;
use super::shard::Shard;
use crate::game::budget::Meter;
use crate::search::executor::Threads;
use crate::sokoban::way::Way;

/// A layer with a smaller frontier is over before another thread would wake.
const FRONTIER_TO_SHARE: u64 = 4_000;

/// What is left to do of the layer under way.
enum Phase {
    Seed(Subsets),
    Walk,
    MoveBoxes,
}

pub(super) struct Side<const N: usize> {
    pub way: Way,
    pub shards: Vec<Shard<N>>,
    layers: u32,
    frontier: u64,
    entries: usize,
    phase: Phase,
}

impl<const N: usize> Side<N> {
    /// Pushes from every `boxes` of the starting boxes, or pulls from every so many goals with the player anywhere.
    pub fn new(map: &Map<N>, way: Way, boxes: usize, shards: usize) -> Self {
        let origin = if way == Way::Push { map.start.boxes } else { map.goals };
        let seeds = Subsets::new(origin.cells(), boxes);
        let shards = (0..shards).map(|_| Shard::new(shards)).collect();
        Self { way, shards, layers: 0, frontier: seeds.count(), entries: 0, phase: Phase::Seed(seeds) }
    }

    /// The depth of the last complete layer, or 0 before there is one.
    pub fn depth(&self) -> u32 {
        self.layers.saturating_sub(1)
    }

    /// A measure of what the next layer will cost. It is 0 only if nothing is left to find.
    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    pub fn bytes(&self) -> u64 {
        self.shards.iter().map(Shard::bytes).sum()
    }

    pub fn is_worth_sharing(&self) -> bool {
        self.frontier >= FRONTIER_TO_SHARE
    }

    /// Those of `threads` that the next layer can keep busy.
    pub fn useful<'a>(&self, threads: &'a Threads) -> &'a Threads {
        threads.only_if(self.is_worth_sharing())
    }

    /// The entry of some folded boxes.
    pub fn find(&self, map: &Map<N>, boxes: Bits<N>) -> Option<(&Shard<N>, Id)> {
        let key = Key::new(boxes);
        let shard = &self.shards[map.shard(&boxes, self.shards.len())];
        Some((shard, shard.table.find(&boxes, key.hash)?))
    }

    /// The player squares seen with some folded boxes.
    pub fn seen(&self, map: &Map<N>, boxes: Bits<N>) -> Bits<N> {
        self.find(map, boxes).map_or(Bits::EMPTY, |(shard, id)| shard.table.entries.get(id).seen)
    }

    /// If it has seen the position, the first layer that held its boxes. The position itself is no nearer.
    pub fn least_depth(&self, map: &Map<N>, position: BitPosition<N>) -> Option<u32> {
        let (boxes, symmetry) = map.symmetries.fold_once(position.boxes);
        let (shard, id) = self.find(map, boxes)?;
        shard.table.entries.get(id).seen.contains(symmetry.cell(position.player)).then(|| shard.first_depth(id))
    }

    /// The moves that have left the bounds since it was last asked.
    pub fn take_refused(&mut self) -> impl Iterator<Item = Moved<N>> {
        self.shards.iter_mut().flat_map(|shard| shard.refused.drain(..))
    }

    /// Goes from one shard to [`SHARDS`], between two layers.
    pub fn split(&mut self, rules: Rules<N>, meter: &mut Meter) {
        self.shards = self.shards[0].split(rules, SHARDS);
        meter.effort += self.entries as u64 * (20 + 4 * Bits::<N>::EFFORT);
    }

    /// Halves the entries, if the level has room for an overlay.
    pub fn pack(&mut self, map: &Map<N>, threads: &Threads) {
        if let Some(overlay) = map.overlay().filter(|_| !self.shards[0].table.entries.is_packed()) {
            threads.each(self.shards.iter_mut(), |shard| shard.table.entries.pack(overlay));
        }
    }

    /// Does part of a layer, and returns whether that completed it. With `bounds`, which must have as many
    /// shards, it keeps to the positions that those have seen.
    pub fn tick(&mut self, rules: Rules<N>, bounds: Option<&Self>, threads: &Threads, meter: &mut Meter) -> bool {
        let threads = self.useful(threads);
        let is_complete = match &mut self.phase {
            Phase::Seed(subsets) => subsets.next().inspect(|&boxes| self.seed(rules, boxes, meter)).is_none(),
            Phase::Walk => {
                threads.each(self.shards.iter_mut(), |shard| shard.walk(rules));
                if self.shards.iter().all(|shard| shard.frontier.has_walked()) {
                    self.phase = Phase::MoveBoxes;
                }
                false
            }
            Phase::MoveBoxes => self.move_boxes(rules, bounds, threads),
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

    fn seed(&mut self, rules: Rules<N>, boxes: Bits<N>, meter: &mut Meter) {
        let map = rules.map;
        let (boxes, selection) = map.symmetries.fold(boxes);
        let players = match self.way {
            Way::Push => map.symmetries.select(selection).map(|symmetry| symmetry.cell(map.start.player)).collect(),
            // A level is won wherever the player stands.
            Way::Pull => map.floor & !boxes,
        };
        let key = Key::new(boxes);
        let shard = map.shard(&boxes, self.shards.len());
        self.shards[shard].seed(rules, &key, players);
        meter.effort += 100 + 20 * Bits::<N>::EFFORT;
    }

    /// Each shard lands what the last turn sent it, and sends more. Returns whether all has landed.
    fn move_boxes(&mut self, rules: Rules<N>, bounds: Option<&Self>, threads: &Threads) -> bool {
        let is_last_turn = !self.shards.iter().any(|shard| shard.frontier.queue.has_due());
        threads.each(self.shards.iter_mut().enumerate(), |(number, shard)| {
            shard.receive(rules, bounds.map(|bounds| &bounds.shards[number].table));
            shard.send(rules, number);
        });
        for sender in 0..self.shards.len() {
            for receiver in 0..self.shards.len() {
                let landings = std::mem::take(&mut self.shards[sender].outbox[receiver]);
                let emptied = std::mem::replace(&mut self.shards[receiver].inbox[sender], landings);
                self.shards[sender].outbox[receiver] = emptied;
            }
        }
        is_last_turn
    }
}
