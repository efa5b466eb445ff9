//! Counts the shortest solutions from the tables of the two sides, after they have met. Solutions differ by their
//! pushes.
//!
//! The tables hold neither moves nor exact depths, and they merge symmetric positions. So they only serve as a filter
//! for a uniform-cost search over pushes, which starts from the real start and counts the paths to each position.
//!
//! **Why it is a proof.** No pruning removes a move of a shortest solution, so the sides have seen each position of
//! every shortest solution, at its own depth. Let the sides have depths `a` and `b`.
//!
//! 1. After `a` steps, every shortest solution is at a position that both sides have seen. All those are collected.
//! 2. Undoing pushes from there, for as long as the forward side allows that the start is in reach, visits every set of
//!    boxes that a shortest solution has in its first `a` steps.
//! 3. The counting search keeps a push within the first `a` steps if it leads to one of those sets. It keeps a later
//!    one if the backward side allows that a win is in reach. It therefore keeps every shortest solution. The filter
//!    may keep other paths too, but only those that win in exactly `a + b` steps are counted.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use foldhash::fast::FixedState;

use super::path::{Push, player_cells};
use super::side::SearchSide;
use crate::game::budget::Meter;
use crate::game::facts::capped_sum;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::grid::rules::PathCount;
use crate::sokoban::exact::deadlock::pruning::SideContext;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::map::{BitPosition, LevelMap};
use crate::sokoban::exact::storage::bitboard::Bitboard;
use crate::sokoban::exact::storage::entries::{EntryId, TableEntry};

/// The number of the forward side's entries that one tick looks up in the backward side.
const ENTRIES_PER_TICK: usize = 256;
/// The memory of one position in either search, apart from two copies of its boxes.
const BYTES_BESIDES_BOXES: u64 = 80;

/// The state of the three passes, each of which starts when the one before it has nothing left to do.
pub struct SolutionCounter<const N: usize> {
    /// The shard and the entry of the forward side that the first pass looks up next.
    next_entry: (usize, usize),
    /// The positions from which the second pass has yet to undo pushes, each with the steps left back to the start.
    to_undo: BinaryHeap<(u32, BitPosition<N>)>,
    /// The most steps left with which the second pass has reached each position.
    undone: HashMap<BitPosition<N>, u32, FixedState>,
    /// The canonical sets of boxes that the second pass has visited.
    first_half: HashSet<Bitboard<N>, FixedState>,
    /// The third pass's open list, of path lengths and indexes into `nodes`.
    open_list: BinaryHeap<Reverse<(u32, usize)>>,
    nodes: Vec<Node<N>>,
    node_indexes: HashMap<BitPosition<N>, usize, FixedState>,
    /// The indexes of the nodes that are won.
    wins: Vec<usize>,
}

/// The start, or a position just after a push.
struct Node<const N: usize> {
    position: BitPosition<N>,
    /// The length of the shortest known path to the position.
    length: u32,
    /// The number of paths of that length.
    paths: u64,
    /// The last node and push of up to two of those paths.
    parents: [Option<(usize, Push)>; 2],
}

impl<const N: usize> SolutionCounter<N> {
    pub fn new(map: &LevelMap<N>) -> Self {
        Self {
            next_entry: (0, 0),
            to_undo: BinaryHeap::new(),
            undone: HashMap::default(),
            first_half: HashSet::default(),
            open_list: BinaryHeap::from([Reverse((0, 0))]),
            nodes: vec![Node { position: map.start, length: 0, paths: 1, parents: [None; 2] }],
            node_indexes: HashMap::default(),
            wins: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        (self.undone.len() + self.nodes.len()) as u64 * (2 * Bitboard::<N>::BYTES + BYTES_BESIDES_BOXES)
    }

    /// Does a small part of the current pass, and returns the count after the last. Both arrays have the forward side
    /// first.
    pub fn tick(
        &mut self,
        [pushes, pulls]: [SideContext<N>; 2],
        sides: &[SearchSide<N>; 2],
        meter: &mut Meter,
    ) -> Option<PathCount> {
        let [forward, backward] = sides;
        if self.next_entry.0 < forward.shards.len() {
            self.collect_meetings(pushes, sides, meter);
        } else if let Some((steps_left, position)) = self.to_undo.pop() {
            self.undo_pushes(pulls, forward, position, steps_left, meter);
        } else if let Some(Reverse((length, index))) = self.open_list.pop() {
            // A node is listed again whenever a shorter path to it is found.
            if length == self.nodes[index].length {
                self.expand(pushes, sides, index, meter);
            }
        } else {
            return Some(self.result(pushes.map, forward.depth() + backward.depth()));
        }
        None
    }

    fn collect_meetings(
        &mut self,
        context: SideContext<N>,
        [forward, backward]: &[SearchSide<N>; 2],
        meter: &mut Meter,
    ) {
        let map = context.map;
        let (shard, first) = self.next_entry;
        let table = &forward.shards[shard].table;
        let end = table.len().min(first + ENTRIES_PER_TICK);
        self.next_entry = if end == table.len() { (shard + 1, 0) } else { (shard, end) };
        meter.effort += (end - first) as u64 * Effort::<N>::CHECK_MEETING;
        for id in first..end {
            let TableEntry { boxes, seen } = table.entries.get(id as EntryId);
            // With spare goals, the sides may have met before the backward one was given its won positions.
            let mut shared = if map.is_won(&boxes) { seen } else { seen & backward.seen(map, boxes) };
            while let Some(player) = shared.first() {
                let mut done = Bitboard::single(player);
                // Where walking is free, one square stands for all that the player can walk to.
                if context.metric == Metric::Pushes {
                    done = map.flood_fill(done, &boxes, &mut meter.effort);
                }
                shared = shared & !done;
                self.reach_backward(map, BitPosition { boxes, player }, forward.depth());
            }
        }
    }

    fn reach_backward(&mut self, map: &LevelMap<N>, position: BitPosition<N>, steps_left: u32) {
        if self.undone.get(&position).is_none_or(|&most| most < steps_left) {
            self.undone.insert(position, steps_left);
            self.first_half.insert(map.symmetries.canonicalize(position.boxes).0);
            self.to_undo.push((steps_left, position));
        }
    }

    fn undo_pushes(
        &mut self,
        pulls: SideContext<N>,
        forward: &SearchSide<N>,
        position: BitPosition<N>,
        steps_left: u32,
        meter: &mut Meter,
    ) {
        if self.undone[&position] > steps_left {
            return;
        }
        for_each_box_move(pulls, position, steps_left, meter, &mut |before, _, steps| {
            if forward.min_depth(pulls.map, before).is_some_and(|depth| depth <= steps_left - steps) {
                self.reach_backward(pulls.map, before, steps_left - steps);
            }
        });
    }

    fn expand(
        &mut self,
        pushes: SideContext<N>,
        [forward, backward]: &[SearchSide<N>; 2],
        index: usize,
        meter: &mut Meter,
    ) {
        let map = pushes.map;
        let Node { position, length, paths, .. } = self.nodes[index];
        if map.is_won(&position.boxes) {
            return self.wins.push(index);
        }
        let steps_left = forward.depth() + backward.depth() - length;
        for_each_box_move(pushes, position, steps_left, meter, &mut |next, push, steps| {
            let length = length + steps;
            let may_be_on_solution = match length <= forward.depth() {
                true => self.first_half.contains(&map.symmetries.canonicalize(next.boxes).0),
                false => backward.min_depth(map, next).is_some_and(|depth| depth <= steps_left - steps),
            };
            if may_be_on_solution {
                self.relax(Node { position: next, length, paths, parents: [Some((index, push)), None] });
            }
        });
    }

    /// Adds the paths of `new` to the node of its position, or replaces that node if they are shorter.
    fn relax(&mut self, new: Node<N>) {
        let index = *self.node_indexes.entry(new.position).or_insert(self.nodes.len());
        let length = new.length;
        match self.nodes.get_mut(index) {
            None => self.nodes.push(new),
            Some(node) if length < node.length => *node = new,
            Some(node) => {
                if length == node.length {
                    node.paths = capped_sum(node.paths, new.paths);
                    node.parents[1] = new.parents[0];
                }
                return;
            }
        }
        self.open_list.push(Reverse((length, index)));
    }

    fn result(&self, map: &LevelMap<N>, length: u32) -> PathCount {
        let count = self.wins.iter().fold(0, |sum, &win| capped_sum(sum, self.nodes[win].paths));
        let first = self.pushes_to(self.wins[0], false);
        let second = match self.wins.get(1) {
            Some(&other_win) => Some(self.pushes_to(other_win, false)),
            None => (count > 1).then(|| self.pushes_to(self.wins[0], true)),
        };
        let steps = |pushes: Vec<Push>| map.steps_along(&player_cells(map, pushes.into_iter()));
        PathCount { count, length, examples: std::iter::once(first).chain(second).map(steps).collect() }
    }

    /// Returns the pushes of a shortest path to a node. With `prefers_second`, it takes each second parent that exists.
    fn pushes_to(&self, index: usize, prefers_second: bool) -> Vec<Push> {
        let parent = |index: usize| {
            let [first, second] = self.nodes[index].parents;
            second.filter(|_| prefers_second).or(first)
        };
        let backward = std::iter::successors(parent(index), |&(earlier, _)| parent(earlier));
        let mut pushes: Vec<_> = backward.map(|(_, push)| push).collect();
        pushes.reverse();
        pushes
    }
}

/// Calls `visit` for each box move that the player can make within `max_steps`, counting the shortest walk to it. It
/// gets the next position, the move and those steps.
fn for_each_box_move<const N: usize>(
    SideContext { map, metric, patterns, .. }: SideContext<N>,
    position: BitPosition<N>,
    max_steps: u32,
    meter: &mut Meter,
    visit: &mut dyn FnMut(BitPosition<N>, Push, u32),
) {
    let boxes = position.boxes;
    for (squares, distance) in map.distance_layers(position).zip(0..) {
        let steps = 1 + if metric == Metric::Moves { distance } else { 0 };
        if steps > max_steps {
            return;
        }
        meter.effort += Effort::<N>::PATH_DISTANCE_LAYER;
        Bitboard::for_each_in_four(patterns.moves.movable_boxes(map, &boxes, &squares), |direction, from| {
            meter.effort += Effort::<N>::PATH_UNDO_MOVE;
            let moved = patterns.moves.apply(map, boxes, from, Direction::ALL[direction]);
            visit(BitPosition { boxes: moved.boxes, player: moved.player }, (from, moved.cell), steps);
        });
    }
}
