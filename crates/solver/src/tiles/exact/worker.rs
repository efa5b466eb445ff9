//! One thread's share of an IDA* iteration.
//!
//! The search is depth-first, but expands a batch of nodes at a time. The table lookups of a batch are independent, so
//! their cache misses overlap.

use std::sync::Arc;

use super::heuristic::{Child, Heuristic};
use super::move_pruning::MovePruner;
use super::stack::{IdaNode, PayloadLayout, Stack};
use crate::game::square::Direction;
use crate::grid::bits::set_bits;
use crate::grid::geometry::{Grid, Index};

/// An estimate of the fixed time to expand one batch, in effort.
const EFFORT_PER_BATCH: u64 = 100;
/// An estimate of how many words of a payload are copied in one nanosecond of effort.
const WORDS_COPIED_PER_EFFORT: u64 = 16;

/// The read-only data that all the workers of an iteration share.
pub(super) struct Iteration<H> {
    pub heuristic: H,
    pub pruner: Arc<MovePruner>,
    /// The greatest solution length that this iteration tries.
    pub limit: u32,
    /// Whether the iteration goes on after a solution, to count them all.
    pub is_counting: bool,
    pub layout: PayloadLayout,
    /// The number of nodes that are expanded together.
    pub batch_size: usize,
    /// For each square, a bit for each direction that stays on the board.
    legal_directions: Vec<u8>,
    /// What a step in each direction adds to the blank's index, with wrapping arithmetic.
    offsets: [Index; 4],
}

/// The solutions that a counting iteration has found.
#[derive(Default)]
pub(super) struct Wins {
    pub count: u64,
    /// The steps of the first [`Self::EXAMPLES`] of them.
    pub examples: Vec<Vec<Direction>>,
}

impl Wins {
    const EXAMPLES: usize = 2;

    pub fn append(&mut self, more: Self) {
        self.count += more.count;
        self.examples.extend(more.examples);
        self.examples.truncate(Self::EXAMPLES);
    }
}

/// The reason that a worker has ended the iteration early.
pub(super) enum IterationEvent {
    /// These steps reach the goal.
    Won(Vec<Direction>),
    /// A node's path has no room for another step, so the iteration must restart with a larger `path_capacity`.
    PathBufferFull,
}

/// The buffers and counters of one worker. It is aligned to whole cache lines, to avoid false sharing between threads.
#[repr(align(128))]
pub(super) struct Worker<H: Heuristic> {
    /// The batch of nodes being expanded.
    parents: Stack<H::Estimate>,
    children: Vec<Child<H::Change>>,
    /// The indices of `children`, in the order in which they are pushed.
    order: Vec<u16>,
    /// The number of children generated since the counters were last collected.
    pub generated: u64,
    /// The effort spent since the counters were last collected.
    pub effort: u64,
    /// The solutions found since the counters were last collected.
    pub wins: Wins,
    pub event: Option<IterationEvent>,
}

impl<H> Iteration<H> {
    /// The number of steps that a path has room for at first. Few searches go deeper, however high their limit is.
    const INITIAL_PATH_CAPACITY: usize = 128;
    /// A batch holds boards of about this many squares in total, and at most [`Self::MAX_BATCH_SIZE`] nodes.
    const BATCH_SQUARES: usize = 2048;
    const MAX_BATCH_SIZE: usize = 128;

    pub fn new(grid: Grid, heuristic: H, pruner: Arc<MovePruner>, limit: u32) -> Self {
        let legal_directions = |square| {
            Direction::ALL.map(|direction| u8::from(grid.neighbor(square, direction).is_some()) << direction as u8)
        };
        let width = grid.width as Index;
        Self {
            heuristic,
            pruner,
            limit,
            is_counting: false,
            layout: PayloadLayout { area: grid.area(), path_capacity: Self::INITIAL_PATH_CAPACITY },
            batch_size: (Self::BATCH_SQUARES / grid.area()).clamp(1, Self::MAX_BATCH_SIZE),
            legal_directions: grid.indices().map(|square| legal_directions(square).iter().sum()).collect(),
            offsets: [Index::wrapping_neg(1), width.wrapping_neg(), 1, width],
        }
    }
}

impl<H: Heuristic> Worker<H> {
    pub fn new() -> Self {
        Self {
            parents: Stack::default(),
            children: Vec::new(),
            order: Vec::new(),
            generated: 0,
            effort: 0,
            wins: Wins::default(),
            event: None,
        }
    }

    /// Expands nodes from `stack` until it is empty, an event occurs, or `effort` is spent.
    pub fn run(&mut self, iteration: &Iteration<H>, stack: &mut Stack<H::Estimate>, effort: u64) {
        while !stack.nodes.is_empty() && self.event.is_none() && self.effort < effort {
            stack.move_top(iteration.batch_size, iteration.layout, &mut self.parents);
            self.list_children(iteration);
            let generated = self.children.len() as u64;
            self.generated += generated;
            let copy_effort = iteration.layout.len() as u64 / WORDS_COPIED_PER_EFFORT;
            self.effort += EFFORT_PER_BATCH + generated * (iteration.heuristic.effort() + copy_effort);
            iteration.heuristic.evaluate_and_prune(&self.parents, iteration.layout, &mut self.children);
            self.order_children();
            self.event = self.push_children(iteration, stack);
        }
    }

    /// Lists each step from the batch that stays on the board and that the move pruner allows.
    fn list_children(&mut self, iteration: &Iteration<H>) {
        self.children.clear();
        let payloads = self.parents.payloads.chunks_exact(iteration.layout.len());
        for ((parent, node), payload) in (0..).zip(&self.parents.nodes).zip(payloads) {
            let allowed =
                iteration.legal_directions[usize::from(node.blank)] & iteration.pruner.after(node.pruner_state).allowed;
            // The `% 4` changes no value, but lets the compiler drop the bounds checks below.
            for direction in set_bits(allowed.into()).map(|direction| direction % 4) {
                let blank = node.blank.wrapping_add(iteration.offsets[direction]);
                self.children.push(Child {
                    change: H::Change::default(),
                    steps_left: iteration.limit - node.depth - 1,
                    parent,
                    tile: payload[usize::from(blank)],
                    blank,
                    direction: Direction::ALL[direction],
                });
            }
        }
    }

    /// Orders the children by counting sort, so that the most promising end up on top of the stack. This saves work in
    /// the last iteration, which stops at its first solution.
    fn order_children(&mut self) {
        /// A child's rank is how far its key is above the best. All larger gaps share the last rank, which affects only
        /// the order of the search.
        const RANKS: usize = 32;
        let keys = self.children.iter().map(|child| H::ordering_key(&child.change));
        let best = keys.clone().min().unwrap_or(0);
        let ranks = keys.map(|key| ((key - best) as usize).min(RANKS - 1));
        // The end of each rank's range in `order`, where the worst rank comes first.
        let mut ends = [0u16; RANKS];
        ranks.clone().for_each(|rank| ends[rank] += 1);
        (1..RANKS).rev().for_each(|rank| ends[rank - 1] += ends[rank]);
        self.order.resize(self.children.len(), 0);
        for (index, rank) in (0..).zip(ranks) {
            ends[rank] -= 1;
            self.order[usize::from(ends[rank])] = index;
        }
    }

    /// Turns the surviving children into nodes on `stack`, and stops early if one causes an event.
    fn push_children(&mut self, iteration: &Iteration<H>, stack: &mut Stack<H::Estimate>) -> Option<IterationEvent> {
        let layout = iteration.layout;
        for child in self.order.iter().map(|&index| &self.children[usize::from(index)]) {
            let parent = &self.parents.nodes[usize::from(child.parent)];
            let depth = parent.depth as usize;
            if depth == layout.path_capacity {
                return Some(IterationEvent::PathBufferFull);
            }
            let start = stack.payloads.len();
            let parent_payload = &self.parents.payloads[usize::from(child.parent) * layout.len()..][..layout.len()];
            stack.payloads.extend_from_slice(parent_payload);
            let payload = &mut stack.payloads[start..];
            payload[usize::from(parent.blank)] = child.tile;
            layout.add_step(payload, depth, child.direction);
            // The child survived with no steps left, so its heuristic value is 0, which happens only at the goal.
            if child.steps_left == 0 {
                let steps = layout.steps(payload, depth + 1);
                if !iteration.is_counting {
                    return Some(IterationEvent::Won(steps));
                }
                self.wins.append(Wins { count: 1, examples: vec![steps] });
                stack.payloads.truncate(start);
                continue;
            }
            let pruner_state = iteration.pruner.after(parent.pruner_state).next[child.direction as usize];
            let index = stack.nodes.len();
            stack.nodes.push(IdaNode {
                estimate: parent.estimate,
                depth: parent.depth + 1,
                pruner_state,
                blank: child.blank,
            });
            H::apply(&mut stack.nodes[index].estimate, &child.change);
        }
        None
    }
}
