//! Makes a packing plan by backward search: it starts with every box in place, and unpacks them by moving them in the
//! opposite direction.
//!
//! A *source* is a square that a box comes from in the search being planned. A box that can be brought back to a source
//! is removed from the floor. When no box can be removed, a feature-space search moves boxes aside. Read in reverse,
//! the positions along the way are the stages of the plan.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::feature_space::{Coordinates, FeatureSpace};
use super::trail::Endpoint;
use crate::search::selection::keep_smallest;
use crate::sokoban::finder::deadlock::targets::{TargetSet, Targets, target_bit};
use crate::sokoban::finder::effort;
use crate::sokoban::finder::heuristics::packing_plan::PackingPlan;
use crate::sokoban::finder::model::floor::{Cell, PackedCell, with_box_moved};
use crate::sokoban::finder::model::scratch_board::ScratchBoard;

/// The number of a node's best moves that are queued. The rest are never tried.
const MAX_MOVES_PER_NODE: usize = 32;
/// The most that randomization adds to a source's distance, in percent.
const MAX_NOISE_PERCENT: i32 = 50;
/// The most that randomization adds to a square's distance, which orders the moves that are otherwise equal.
const MAX_SQUARE_NOISE: i32 = 6;

/// Which sources a box may be removed through. Distant sources are preferred, because a plan that works for boxes from
/// far away also works for nearer ones.
#[derive(Clone, Copy)]
pub(crate) struct SourcePolicy {
    /// A box may use the farthest source that it could reach on an empty floor, plus this percentage of all that it
    /// could reach, farthest first. For example, at 20 percent, a box that could reach 10 sources may use 3.
    pub extra_percent: usize,
    /// Whether one source can serve any number of boxes.
    pub is_reusable: bool,
}

/// A search for a packing plan that is advanced in small steps.
pub(crate) struct PackingPlanner {
    source_policy: SourcePolicy,
    /// Whether the destination has a box on each cell.
    is_packed: Vec<bool>,
    /// The shifts from each square to the nearest box of the destination.
    distances: Vec<i32>,
    nodes: Vec<PlannerNode>,
    /// The node from which boxes are currently being removed.
    unpacking: Option<PlannerNode>,
    /// The root nodes that have not been tried yet.
    roots: Vec<PlannerNode>,
    seen: HashSet<u64, FixedState>,
    open: FeatureSpace<PlannerMove>,
    /// The coordinates and the index of the best node, which is one with the fewest boxes left.
    best: Option<(Coordinates, usize)>,
    /// The total length of the nodes' lists, for [`bytes`](Self::bytes).
    stored_cells: usize,
}

struct PlannerNode {
    parent: Option<usize>,
    weight: u32,
    player: Cell,
    /// The node's boxes, followed by the boxes that remain after each pass of removals.
    layers: Vec<Vec<Cell>>,
    /// The indices of the sources that are not used up, farthest first.
    sources: Vec<usize>,
}

/// A macro move in the open list, with the features after it. The field order is the priority order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PlannerMove {
    weight: u32,
    regions: i32,
    /// The number of boxes on the destination's squares.
    packed: i32,
    blocked_loops: i32,
    /// How much nearer to the destination the move takes its box. Moves away from it sort first.
    nearer_by: i32,
    node: u32,
    from: PackedCell,
    to: PackedCell,
    player: PackedCell,
}

impl PlannerNode {
    /// The boxes that have not been removed.
    fn boxes(&self) -> &[Cell] {
        self.layers.last().expect("a node has at least one layer")
    }
}

impl PackingPlanner {
    /// Creates a planner for a search that aims at `destination`. `sources` are the targets of the opposite search
    /// direction. With `random`, noise is added to the distances so that the plan differs from earlier plans.
    pub fn new(
        board: &mut ScratchBoard,
        sources: &Targets,
        destination: &Endpoint,
        source_policy: SourcePolicy,
        mut random: Option<&mut Rng>,
    ) -> Self {
        let mut distances = board.distance_scores(sources.search_direction.opposite(), &destination.boxes);
        let mut noise = |most| random.as_mut().map_or(0, |random| random.i32(0..=most));
        let mut order: Vec<usize> = (0..sources.cells.len()).collect();
        order.sort_by_cached_key(|&index| Reverse(distances[sources.cells[index]] * (100 + noise(MAX_NOISE_PERCENT))));
        distances.iter_mut().for_each(|distance| *distance += noise(MAX_SQUARE_NOISE));
        let root = |&player| PlannerNode {
            parent: None,
            weight: 0,
            player,
            layers: vec![destination.boxes.clone()],
            sources: order.clone(),
        };
        Self {
            source_policy,
            is_packed: board.floor.marks(&destination.boxes),
            distances,
            nodes: Vec::new(),
            unpacking: None,
            roots: destination.players.iter().map(root).collect(),
            seen: HashSet::default(),
            open: FeatureSpace::new(),
            best: None,
            stored_cells: 0,
        }
    }

    /// Does one small step of work, and returns whether there is more to do.
    pub fn advance(&mut self, board: &mut ScratchBoard, sources: &Targets) -> bool {
        if let Some(mut node) = self.unpacking.take() {
            if self.unpack_layer(board, sources, &mut node) {
                self.unpacking = Some(node);
            } else {
                self.expand(board, sources, node);
            }
            return true;
        }
        let is_complete = self.best.is_some_and(|([boxes, ..], _)| boxes == 0);
        let Some(node) = self.roots.pop().or_else(|| self.next_node(board).filter(|_| !is_complete)) else {
            return false;
        };
        board.effort += effort::PLANNER_NODE;
        if self.seen.insert(board.load(node.boxes(), node.player).hash) {
            // The node is a deadlock unless every frozen box is on an unused source.
            board.keep_frozen_boxes(sources.search_direction, &sources.reach.live);
            let is_unused_source = |&cell: &Cell| node.sources.iter().any(|&index| sources.cells[index] == cell);
            self.unpacking = board.boxes().iter().all(is_unused_source).then_some(node);
        }
        true
    }

    /// Whether boxes are being removed from a node. Stopping now would discard progress that is cheap to finish.
    pub fn is_unpacking(&self) -> bool {
        self.unpacking.is_some()
    }

    /// The number of nodes that have been expanded after the best one.
    pub fn nodes_since_progress(&self) -> usize {
        self.best.map_or(0, |(_, best)| self.nodes.len() - best)
    }

    /// Returns the plan that follows the path to the best node, or `None` if no node has been expanded. If boxes remain
    /// in that node, they form the plan's first non-empty stage.
    pub fn plan(&self, board: &ScratchBoard) -> Option<PackingPlan> {
        let (_, best) = self.best?;
        let path = std::iter::successors(Some(&self.nodes[best]), |node| node.parent.map(|parent| &self.nodes[parent]));
        let layers = path.flat_map(|node| node.layers.iter().rev().cloned()).filter(|layer| !layer.is_empty());
        Some(PackingPlan::new(&board.floor, std::iter::once(Vec::new()).chain(layers).collect()))
    }

    /// Plays the next move of the open list.
    fn next_node(&mut self, board: &mut ScratchBoard) -> Option<PlannerNode> {
        let chosen = self.open.pop(&mut board.effort)?;
        let parent = &self.nodes[chosen.node as usize];
        Some(PlannerNode {
            parent: Some(chosen.node as usize),
            weight: chosen.weight,
            player: chosen.player.into(),
            layers: vec![with_box_moved(parent.boxes(), chosen.from.into(), chosen.to.into())],
            sources: parent.sources.clone(),
        })
    }

    /// Removes each box that can reach a source while all the others stay in place. Returns whether it removed any.
    fn unpack_layer(&self, board: &mut ScratchBoard, sources: &Targets, node: &mut PlannerNode) -> bool {
        let boxes = node.boxes().to_vec();
        let mut staying = boxes.clone();
        board.load(&boxes, node.player);
        for &cell in &boxes {
            if let Some(slot) = self.source_for(board, sources, cell, &staying, &node.sources) {
                staying.retain(|&other| other != cell);
                if !self.source_policy.is_reusable {
                    node.sources.remove(slot);
                }
            }
        }
        let has_changed = staying.len() < boxes.len();
        node.layers.extend(has_changed.then_some(staying));
        has_changed
    }

    /// Returns the index in `unused` of a source that the box on `cell` can be brought to. Unless sources are reusable,
    /// the other `boxes` must still be matchable to the other sources.
    fn source_for(
        &self,
        board: &mut ScratchBoard,
        sources: &Targets,
        cell: Cell,
        boxes: &[Cell],
        unused: &[usize],
    ) -> Option<usize> {
        let reach = &sources.reach;
        let can_move = board.can_move(sources.search_direction, cell, &reach.live);
        if !can_move && !sources.has(cell) {
            return None;
        }
        // A slot is an index in `unused`, which lists the farthest source first.
        let mut slots: Vec<usize> = (0..unused.len()).collect();
        slots.retain(|&slot| reach.targets[cell] & target_bit(unused[slot]) != 0);
        slots.truncate(1 + slots.len() * self.source_policy.extra_percent / 100);
        let farthest = sources.cells[unused[*slots.first()?]];
        if can_move {
            board.can_bring_box(sources.search_direction, cell, &reach.live, |square| square == farthest);
        }
        slots.retain(|&slot| {
            let source = sources.cells[unused[slot]];
            source == cell || can_move && board.box_search.reaches(source)
        });
        slots.into_iter().find(|&slot| {
            board.effort += effort::try_source(boxes.len());
            let others = unused.iter().filter(|&&index| index != unused[slot]);
            let remaining: TargetSet = others.fold(0, |set, &index| set | target_bit(index));
            let options = boxes.iter().filter(|&&other| other != cell).map(|&other| reach.targets[other] & remaining);
            self.source_policy.is_reusable || sources.can_match(&options.collect::<Vec<_>>())
        })
    }

    /// Stores a node from which no more boxes can be removed, and queues its best moves.
    fn expand(&mut self, board: &mut ScratchBoard, sources: &Targets, node: PlannerNode) {
        let floor = Arc::clone(&board.floor);
        let live = &sources.reach.live;
        board.load(node.boxes(), node.player);
        let regions = 1 + board.number_other_regions().len() as i32;
        let packed = node.boxes().iter().filter(|&&cell| self.is_packed[cell]).count() as i32;
        let mut moves = Vec::new();
        for &from in node.boxes() {
            if !board.can_move(sources.search_direction, from, live) {
                continue;
            }
            let origin = board.explore_box(sources.search_direction, from, live)[0];
            moves.extend(board.box_search.states[1..].iter().map(|state| PlannerMove {
                weight: node.weight + 1,
                regions: regions + i32::from(state.effect.added_regions - origin.effect.added_regions),
                packed: packed - i32::from(self.is_packed[from]) + i32::from(self.is_packed[state.cell]),
                blocked_loops: board.box_search.clusters.blocked_loops + i32::from(state.effect.blocked_loops),
                nearer_by: self.distances[from] - self.distances[state.cell],
                node: self.nodes.len() as u32,
                from: from as PackedCell,
                to: state.cell as PackedCell,
                player: state.player(&floor) as PackedCell,
            }));
        }
        // Two moves add no weight: the best that opens up the floor, and the best that takes a box off the destination.
        let opening = best_index(&moves, |candidate| (candidate.regions, candidate.packed) < (regions, packed));
        let unpacking = best_index(&moves, |candidate| candidate.packed < packed);
        for index in opening.into_iter().chain(unpacking) {
            moves[index].weight = node.weight;
        }

        board.effort += effort::PLANNER_MOVE * moves.len() as u64;
        keep_smallest(&mut moves, MAX_MOVES_PER_NODE);

        let coordinates = [node.boxes().len() as i32, packed, regions];
        self.open.add(coordinates, moves, &mut board.effort);
        self.best = self.best.into_iter().chain([(coordinates, self.nodes.len())]).min();
        self.stored_cells += node.sources.len() + node.layers.iter().map(Vec::len).sum::<usize>();
        self.nodes.push(node);
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_CELL: usize = 8;
        const BYTES_PER_NODE: usize = 150;
        const BYTES_PER_HASH: usize = 16;
        let stored =
            BYTES_PER_CELL * self.stored_cells + BYTES_PER_NODE * self.nodes.len() + BYTES_PER_HASH * self.seen.len();
        stored as u64 + self.open.bytes()
    }
}

/// Returns the index of the best move for which `is_wanted` is true.
fn best_index(moves: &[PlannerMove], is_wanted: impl Fn(&PlannerMove) -> bool) -> Option<usize> {
    (0..moves.len()).filter(|&index| is_wanted(&moves[index])).min_by_key(|&index| &moves[index])
}
