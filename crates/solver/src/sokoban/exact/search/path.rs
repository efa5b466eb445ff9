//! Reconstructs a solution through the position where the two sides met. The tables store no parent pointers.
//!
//! From the meeting, a depth-limited depth-first search undoes the moves of each side in turn, with that side's depth
//! as its limit. The side's table rules out nearly all wrong branches: a position is not on such a path if the side has
//! not seen it, or first saw its boxes at a depth greater than the steps that are left.
//!
//! The length is already proved when this search starts, so it decides only which shortest solution is reported.

use std::collections::HashMap;

use super::side::SearchSide;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::game::square::Direction;
use crate::sokoban::exact::deadlock::patterns::DeadlockPatterns;
use crate::sokoban::exact::effort::Effort;
use crate::sokoban::exact::state_space::map::{BitPosition, LevelMap};
use crate::sokoban::exact::state_space::symmetry::Symmetry;
use crate::sokoban::exact::storage::bitboard::{Bitboard, Cell};
use crate::sokoban::search_direction::SearchDirection;

/// The initial capacity of the table of tried positions, for bitboards of one word. The table grows as needed.
const INITIAL_TRIED: usize = 56;

/// A box move, as the cell that the box leaves and the cell that it enters.
pub(super) type Push = (Cell, Cell);

/// The state of the depth-first search, which finds the path back to the start and then the path on to the goal.
pub struct PathReconstruction<const N: usize> {
    metric: Metric,
    meeting: BitPosition<N>,
    /// The stack of positions still to try.
    pending: Vec<PathNode<N>>,
    /// For each position, the largest number of remaining steps with which it has been tried.
    tried: HashMap<BitPosition<N>, u32, foldhash::fast::FixedState>,
    /// The box moves from the meeting to the current position.
    path: Vec<Push>,
    /// The symmetric image of the start that leads to the meeting, and the pushes from there, once they are known.
    first_half: Option<(BitPosition<N>, Vec<Push>)>,
}

/// A node of the depth-first search.
struct PathNode<const N: usize> {
    position: BitPosition<N>,
    steps_left: u32,
    /// The first layer in which the side saw these boxes. No position with them has a smaller depth.
    min_depth: u32,
    /// The length of the path to the parent node.
    parent_path_length: usize,
    /// The move from the parent node to this one.
    last_move: Option<Push>,
}

impl<const N: usize> PathReconstruction<N> {
    pub fn new(map: &LevelMap<N>, metric: Metric, sides: &[SearchSide<N>; 2], meeting: BitPosition<N>) -> Self {
        Self {
            metric,
            meeting,
            pending: vec![PathNode::first(map, meeting, &sides[SearchDirection::Push as usize])],
            tried: HashMap::with_capacity_and_hasher(INITIAL_TRIED / N, <_>::default()),
            path: Vec::new(),
            first_half: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_BESIDES_BOXES: u64 = 32;
        (self.pending.len() + self.tried.len()) as u64 * (Bitboard::<N>::BYTES + BYTES_BESIDES_BOXES)
    }

    /// Expands one node. Once both halves of the path are known, returns the cells that the player visits.
    pub fn tick(
        &mut self,
        map: &LevelMap<N>,
        patterns: &[DeadlockPatterns<N>; 2],
        sides: &[SearchSide<N>; 2],
        meter: &mut Meter,
    ) -> Option<Vec<Cell>> {
        let node = self.pending.pop().expect("the side reached the meeting by some path");
        self.path.truncate(node.parent_path_length);
        self.path.extend(node.last_move);
        match &self.first_half {
            None => {
                if let Some(start) = self.start_in_reach(map, &node) {
                    let pushes = self.path.drain(..).rev().map(|(from, to)| (to, from)).collect();
                    self.first_half = Some((start, pushes));
                    self.pending = vec![PathNode::first(map, self.meeting, &sides[SearchDirection::Pull as usize])];
                    self.tried.clear();
                    return None;
                }
            }
            Some((start, pushes)) if map.is_won(&node.position.boxes) => {
                let to_start = symmetry_to_start(map, *start);
                let from_real_start = |&(from, to): &Push| (to_start.cell(from), to_start.cell(to));
                return Some(player_cells(map, pushes.iter().chain(&self.path).map(from_real_start)));
            }
            Some(_) => {}
        }
        let search_direction = if self.first_half.is_none() { SearchDirection::Push } else { SearchDirection::Pull };
        self.undo_moves(
            map,
            &patterns[search_direction.opposite() as usize],
            &sides[search_direction as usize],
            &node,
            meter,
        );
        None
    }

    /// Returns the start, or a symmetric image of it, if the player can walk there in the steps that are left.
    fn start_in_reach(&self, map: &LevelMap<N>, node: &PathNode<N>) -> Option<BitPosition<N>> {
        if node.min_depth > 0 {
            return None;
        }
        let mut images = map.symmetries.all().iter().map(|symmetry| image(symmetry, map.start));
        images.find(|start| {
            start.boxes == node.position.boxes
                && node.distance_layers(map, self.metric).any(|(squares, _)| squares.contains(start.player))
        })
    }

    /// Pushes onto the stack the positions from which `side` may have reached `node`. The one with the shortest walk
    /// ends up on top.
    fn undo_moves(
        &mut self,
        map: &LevelMap<N>,
        reverse_patterns: &DeadlockPatterns<N>,
        side: &SearchSide<N>,
        node: &PathNode<N>,
        meter: &mut Meter,
    ) {
        let boxes = node.position.boxes;
        let first_new = self.pending.len();
        for (squares, steps_left) in node.distance_layers(map, self.metric) {
            meter.effort += Effort::<N>::PATH_DISTANCE_LAYER;
            let Some(steps_left) = steps_left.checked_sub(1) else { break };
            for (direction, movable_boxes) in
                Direction::ALL.into_iter().zip(reverse_patterns.moves.movable_boxes(map, &boxes, &squares))
            {
                movable_boxes.for_each(|from| {
                    meter.effort += Effort::<N>::PATH_UNDO_MOVE;
                    let moved = reverse_patterns.moves.apply(map, boxes, from, direction);
                    let position = BitPosition { boxes: moved.boxes, player: moved.player };
                    let Some(min_depth) = side.min_depth(map, position) else { return };
                    let was_tried = self.tried.get(&position).is_some_and(|&steps| steps >= steps_left);
                    if min_depth <= steps_left && !was_tried {
                        self.tried.insert(position, steps_left);
                        let parent_path_length = self.path.len();
                        let last_move = Some((from, moved.cell));
                        self.pending.push(PathNode { position, steps_left, min_depth, parent_path_length, last_move });
                    }
                });
            }
        }
        self.pending[first_new..].reverse();
    }
}

impl<const N: usize> PathNode<N> {
    fn first(map: &LevelMap<N>, meeting: BitPosition<N>, side: &SearchSide<N>) -> Self {
        let min_depth = side.find(map, meeting.boxes).map_or(0, |(shard, id)| shard.first_depth(id));
        Self { position: meeting, steps_left: side.depth(), min_depth, parent_path_length: 0, last_move: None }
    }

    /// Yields the squares that the player can walk to, by distance, with the steps that are left at that distance.
    fn distance_layers(&self, map: &LevelMap<N>, metric: Metric) -> impl Iterator<Item = (Bitboard<N>, u32)> {
        let step_cost = u32::from(metric == Metric::Moves);
        let steps_left = std::iter::successors(Some(self.steps_left), move |left| left.checked_sub(step_cost));
        map.distance_layers(self.position).zip(steps_left).take_while(|&(_, left)| left >= self.min_depth)
    }
}

fn image<const N: usize>(symmetry: &Symmetry, position: BitPosition<N>) -> BitPosition<N> {
    BitPosition { boxes: symmetry.bits(&position.boxes), player: symmetry.cell(position.player) }
}

/// Returns a symmetry that maps `from`, an image of the start, back to the real start.
fn symmetry_to_start<const N: usize>(map: &LevelMap<N>, from: BitPosition<N>) -> &Symmetry {
    map.symmetries
        .all()
        .iter()
        .find(|symmetry| image(symmetry, from) == map.start)
        .expect("the position is an image of the start")
}

/// Returns the cells that the player visits to make these pushes from the start, with a shortest walk before each.
pub(super) fn player_cells<const N: usize>(map: &LevelMap<N>, pushes: impl Iterator<Item = Push>) -> Vec<Cell> {
    let mut position = map.start;
    let mut cells = vec![position.player];
    for (from, to) in pushes {
        let behind = map.neighbor(from, map.direction(to, from));
        walk(map, position, behind, &mut cells);
        position = BitPosition { boxes: position.boxes.toggled(from).toggled(to), player: from };
        cells.push(from);
    }
    cells
}

/// Appends the cells of a shortest walk to `end`.
fn walk<const N: usize>(map: &LevelMap<N>, from: BitPosition<N>, end: Cell, cells: &mut Vec<Cell>) {
    // A step changes the distance to `end` by one, so the distance modulo 3 distinguishes nearer from farther.
    let mut by_remainder = [Bitboard::EMPTY; 3];
    let mut distance = 0;
    for squares in
        map.distance_layers(BitPosition { player: end, ..from }).take_while(|squares| !squares.contains(from.player))
    {
        by_remainder[distance % 3] |= squares;
        distance += 1;
    }
    let mut player = from.player;
    for nearer in (0..distance).rev() {
        let mut neighbors = Direction::ALL.into_iter().map(|direction| map.neighbor(player, direction));
        player = neighbors
            .find(|&cell| by_remainder[nearer % 3].contains(cell))
            .expect("each distance layer is adjacent to the previous one");
        cells.push(player);
    }
}
