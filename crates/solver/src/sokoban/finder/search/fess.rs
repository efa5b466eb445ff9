//! One feature-space search (FESS; Shoham and Schaeffer, "The FESS Algorithm", 2020), either pushing or pulling.
//!
//! The buckets of the feature space take turns, and each plays its best move. A child position is created only when its
//! move is played. The paper's advisors are left out, because [novelty](super::novelty) does as well in their place.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::feature_space::{Coordinates, FeatureSpace};
use super::half::Half;
use super::move_ordering::{MoveOrdering, RankedMove};
use super::novelty::Novelty;
use super::trail::Endpoint;
use super::tree::Discovery;
use crate::sokoban::finder::deadlock::table::DeadlockPattern;
use crate::sokoban::finder::deadlock::targets::TargetReach;
use crate::sokoban::finder::effort;
use crate::sokoban::finder::heuristics::assignment::{Assignment, Cost};
use crate::sokoban::finder::heuristics::features::{Features, Objective, ProgressHeuristic};
use crate::sokoban::finder::model::box_search::MacroMove;
use crate::sokoban::finder::model::floor::{Cell, PackedCell, with_box_moved};
use crate::sokoban::finder::model::scratch_board::ScratchBoard;

/// Most of a position's moves are never played, so only this many are queued at first. Playing the last move of a batch
/// queues a larger batch.
const FIRST_BATCH: usize = 8;
/// Each later batch raises a node's total of queued moves to [`FIRST_BATCH`] plus this many times the previous total.
/// The totals are therefore 8, 32, 104 and so on.
const BATCH_GROWTH: usize = 3;
/// Learning deadlock patterns may take the search's total effort divided by this.
const LEARNING_DIVISOR: u64 = 4;

/// The settings of one search.
#[derive(Clone, Copy)]
pub(crate) struct SearchParams {
    /// Whether a bucket plays its most novel move, instead of the one with the best features.
    pub prefers_novel_moves: bool,
    /// Whether a bucket's third coordinate is the number of conflicts, instead of the number of blocked loops.
    pub buckets_by_conflicts: bool,
    /// Whether the search spends a share of its effort on learning deadlock patterns.
    pub learns_deadlocks: bool,
    /// Whether a position whose coordinates are worse than its parent's bucket goes into that bucket instead of its
    /// own. This lets the search follow a line that gets worse before it gets better.
    pub inherits_better_bucket: bool,
}

/// A search that is advanced one move at a time.
pub(crate) struct FessSearch {
    objective: Objective,
    params: SearchParams,
    /// Whether a box may be moved from each square. Without this, any box may.
    focus: Option<Vec<bool>>,
    nodes: Vec<FessNode>,
    /// The boxes of all the nodes, concatenated in node order. Under an assignment, a node's boxes are in the
    /// order of their targets.
    boxes: Vec<PackedCell>,
    /// The potentials of the nodes' assignments, in the same order. The list is empty under a packing plan.
    potentials: Vec<Cost>,
    /// The hashes of the positions that this search has generated, for duplicate detection.
    seen: HashSet<u64, FixedState>,
    open: FeatureSpace<QueuedMove>,
    novelty: Novelty,
    /// The best features seen, and the index of the node that has them.
    best: Option<(Features, usize)>,
    /// The effort spent in [`advance`](Self::advance), which includes `learning_effort`.
    effort: u64,
    learning_effort: u64,
    /// The index of the first node that has the best score.
    last_progress: usize,
}

struct FessNode {
    hash: u64,
    /// The parent's index, and the square to which the move from it took a box.
    parent: Option<(u32, PackedCell)>,
    player: PackedCell,
    regions: u16,
    /// The bucket that holds this node's moves.
    coordinates: Coordinates,
    /// Whether this node or an ancestor matches a deadlock pattern that was learned after it was created.
    is_dead: bool,
    /// Where the other boxes can still go, past the frozen ones.
    reach: Arc<TargetReach>,
}

/// A move in the open list. The field order is the priority order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedMove {
    /// The move's weight by [`Novelty`], or 0 if the search does not prefer novel moves.
    weight: u32,
    features: Features,
    node: u32,
    macro_move: MacroMove,
    /// This is 0, except in the last move of a batch that left some moves out. There it is the number of the node's
    /// moves that have been queued so far.
    resume_at: u32,
}

impl FessSearch {
    pub fn new(objective: Objective, params: SearchParams, focus: Option<Vec<bool>>) -> Self {
        Self {
            objective,
            params,
            focus,
            nodes: Vec::new(),
            boxes: Vec::new(),
            potentials: Vec::new(),
            seen: HashSet::default(),
            open: FeatureSpace::new(),
            novelty: Novelty::default(),
            best: None,
            effort: 0,
            learning_effort: 0,
            last_progress: 0,
        }
    }

    /// Adds a root position. A backward search from the goals has one for each region that the player could finish in.
    pub fn start_from(&mut self, board: &mut ScratchBoard, half: &mut Half, boxes: &[Cell], player: Cell) {
        let hash = board.load(boxes, player).hash;
        self.seen.insert(hash);
        half.discoveries.push(Discovery::Root { hash, boxes: boxes.into(), player });
        let Some(reach) = half.targets.reach_unless_deadlocked(board) else { return };
        let regions = board.regions_with(boxes).len() as u16;
        board.load(boxes, player);
        if let ProgressHeuristic::Assignment(matrix) = &self.objective.heuristic {
            let assignment = matrix.assign(boxes, || 0, &mut board.effort);
            self.keep_assignment(board, assignment);
        }
        let player = player as PackedCell;
        let coordinates = [i32::MAX; 3];
        let root = FessNode { hash, parent: None, player, regions, coordinates, is_dead: false, reach };
        self.add_node(board, half, root);
    }

    /// Plays one queued move, or returns false if none is left. First tries to learn a deadlock pattern, if learning
    /// has had less than its share of the effort.
    pub fn advance(&mut self, board: &mut ScratchBoard, half: &mut Half, random: &mut Rng) -> bool {
        let before = board.effort;
        let Some(chosen) = self.open.pop(&mut board.effort) else { return false };
        let index = chosen.node as usize;
        if self.params.learns_deadlocks && self.learning_effort * LEARNING_DIVISOR < self.effort {
            self.learn_from(board, half, index, random);
            self.learning_effort += board.effort - before;
        }
        if !self.nodes[index].is_dead {
            self.play(board, half, chosen);
        }
        self.effort += board.effort - before;
        true
    }

    /// The number of nodes that have been added since the best score last improved.
    pub fn nodes_since_progress(&self) -> usize {
        self.nodes.len() - self.last_progress
    }

    /// Whether any position has a better score than the first root.
    pub fn has_progressed(&self) -> bool {
        self.last_progress > 0
    }

    /// Returns the positions from a root to the one with the best features.
    pub fn best_line(&self) -> Vec<Endpoint> {
        let parent = |&index: &usize| self.nodes[index].parent.map(|(parent, _)| parent as usize);
        let position = |index| Endpoint { boxes: self.boxes_of(index), players: vec![self.nodes[index].player.into()] };
        let mut line: Vec<_> = std::iter::successors(self.best.map(|(_, index)| index), parent).map(position).collect();
        line.reverse();
        line
    }

    /// Creates the child that a move leads to, unless it is a duplicate or a deadlock.
    fn play(&mut self, board: &mut ScratchBoard, half: &mut Half, chosen: QueuedMove) {
        let QueuedMove { features, node, macro_move, resume_at, .. } = chosen;
        let index = node as usize;
        let before = self.boxes_of(index);
        if resume_at > 0 {
            board.load(&before, self.nodes[index].player.into());
            self.expand(board, half, index, resume_at as usize);
        }
        let [from, to, player] = [macro_move.from, macro_move.to, macro_move.player].map(Cell::from);
        let boxes = with_box_moved(&before, from, to);
        let hash = board.load(&boxes, player).hash;
        board.effort += effort::PLAY_MOVE;
        if !self.seen.insert(hash) || half.deadlocks.completes_pattern(board, to, player) {
            return;
        }
        let parent = &self.nodes[index];
        let Some(reach) = half.targets.reach_after_move(board, &parent.reach, macro_move) else { return };
        let is_on_targets = half.targets.has_all(&boxes);
        half.discoveries.push(Discovery::Move { hash, parent: parent.hash, macro_move, is_on_targets });
        let child = FessNode {
            hash,
            parent: Some((node, macro_move.to)),
            player: macro_move.player,
            regions: features.regions as u16,
            coordinates: parent.coordinates,
            is_dead: false,
            reach,
        };
        if let ProgressHeuristic::Assignment(matrix) = &self.objective.heuristic {
            let potentials = self.potentials_of(index).into();
            let mut assignment = Assignment { boxes: before.into_iter().map(Some).collect(), potentials };
            matrix.move_box(&mut assignment, from, to, &mut board.effort);
            self.keep_assignment(board, assignment);
        }
        self.add_node(board, half, child);
    }

    /// Stores the potentials of the next node, and puts the board's boxes in the order of their targets.
    fn keep_assignment(&mut self, board: &mut ScratchBoard, assignment: Assignment) {
        board.reorder_boxes(&assignment.boxes.into_iter().flatten().collect::<Vec<_>>());
        self.potentials.extend(assignment.potentials);
    }

    /// Stores and expands the position on the board.
    fn add_node(&mut self, board: &mut ScratchBoard, half: &Half, node: FessNode) {
        self.boxes.extend(board.boxes().iter().map(|&cell| cell as PackedCell));
        self.nodes.push(node);
        self.expand(board, half, self.nodes.len() - 1, 0);
    }

    /// Queues the next batch of a node's moves, skipping the best `queued`, which are in earlier batches. The node's
    /// position must be on the board.
    fn expand(&mut self, board: &mut ScratchBoard, half: &Half, index: usize, queued: usize) {
        let batch_end = FIRST_BATCH + BATCH_GROWTH * queued;
        let ordering = MoveOrdering {
            objective: &self.objective,
            targets: &half.targets,
            hotspots: &half.hotspots,
            live: &self.nodes[index].reach.live,
            potentials: self.potentials_of(index),
            focus: self.focus.as_deref(),
        };
        // Asking for one extra move shows whether this batch leaves any out.
        let FessNode { player, regions, .. } = self.nodes[index];
        let (current, ranked_moves) = ordering.best(board, player.into(), regions.into(), batch_end + 1);
        let has_more = ranked_moves.len() > batch_end;

        let node = &mut self.nodes[index];
        let third_feature = if self.params.buckets_by_conflicts { current.conflicts } else { current.blocked_loops };
        let own_coordinates = [current.score, current.regions, third_feature];
        node.coordinates =
            if self.params.inherits_better_bucket { own_coordinates.min(node.coordinates) } else { own_coordinates };
        let to_queued = |(RankedMove { features, macro_move }, count)| {
            let resume_at = if has_more && count == batch_end { count as u32 } else { 0 };
            let weight =
                if self.params.prefers_novel_moves { self.novelty.weigh(node.coordinates, macro_move) } else { 0 };
            QueuedMove { weight, features, node: index as u32, macro_move, resume_at }
        };
        let moves = ranked_moves.into_iter().zip(1..=batch_end).skip(queued).map(to_queued).collect();
        self.open.add(node.coordinates, moves, &mut board.effort);
        if self.best.is_some_and(|(best, _)| current.score < best.score) {
            self.last_progress = index;
        }
        self.best = self.best.into_iter().chain([(current, index)]).min();
    }

    /// Looks for a deadlock pattern in a node's position. If there is one, drops the queued moves of the nodes that it
    /// makes dead.
    fn learn_from(&mut self, board: &mut ScratchBoard, half: &mut Half, index: usize, random: &mut Rng) {
        let player = self.nodes[index].player.into();
        board.load(&self.boxes_of(index), player);
        if let Some(pattern) = half.deadlocks.learn(board, &half.targets, player, random) {
            self.mark_dead(&pattern);
            self.open.retain(|queued| !self.nodes[queued.node as usize].is_dead, &mut board.effort);
            board.effort += effort::RECHECK_NODE * self.nodes.len() as u64;
        }
    }

    /// Marks as dead each node whose last move completed `pattern`, and all its descendants. One pass is enough,
    /// because a parent comes before its children.
    fn mark_dead(&mut self, pattern: &DeadlockPattern) {
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let Some((parent, moved_to)) = node.parent else { continue };
            let completes_pattern = pattern.boxes.contains(&moved_to.into())
                && pattern.player_region[usize::from(node.player)]
                && pattern.boxes.iter().all(|&cell| self.packed_boxes_of(index).contains(&(cell as PackedCell)));
            self.nodes[index].is_dead |= completes_pattern || self.nodes[parent as usize].is_dead;
        }
    }

    fn packed_boxes_of(&self, index: usize) -> &[PackedCell] {
        let count = self.boxes.len() / self.nodes.len();
        &self.boxes[index * count..][..count]
    }

    fn potentials_of(&self, index: usize) -> &[Cost] {
        let count = self.boxes.len() / self.nodes.len();
        self.potentials.get(index * count..(index + 1) * count).unwrap_or_default()
    }

    fn boxes_of(&self, index: usize) -> Vec<Cell> {
        self.packed_boxes_of(index).iter().map(|&cell| cell.into()).collect()
    }

    pub fn bytes(&self) -> u64 {
        const BYTES_PER_NODE: usize = 64;
        const BYTES_PER_NUMBER: usize = 3;
        const BYTES_PER_HASH: usize = 16;
        let numbers = self.boxes.len() + self.potentials.len();
        let stored = BYTES_PER_NODE * self.nodes.len() + BYTES_PER_NUMBER * numbers + BYTES_PER_HASH * self.seen.len();
        stored as u64 + self.open.bytes() + self.novelty.bytes() + self.objective.bytes()
    }
}
