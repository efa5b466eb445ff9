//! Iterative-deepening A* (IDA*).
//!
//! **Why it is a proof.** An iteration tries every path that an admissible [`Heuristic`] does not show to be longer
//! than the iteration's limit, apart from those that [`move_pruning`] shows to be redundant. If none reaches the goal,
//! the shortest solution is longer than the limit. All solutions of a board have the same parity, so the next limit is
//! two more, and the first solution found is a shortest one.
//!
//! To count the shortest solutions, the first iteration that reaches the goal is run to its end. Move pruning would
//! keep only one of two equally short sequences, so a count prunes nothing but a step that undoes the one before it.
//!
//! An iteration's unexpanded nodes are held in a list of stacks. In each tick, the last few stacks get a [`Worker`]
//! each, and what remains of them goes back in the same order. The number of workers depends only on the effort so far,
//! never on the number of threads, so the result is deterministic.

use std::sync::Arc;

use super::heuristic::Heuristic;
use super::move_pruning::{self, MovePruner};
use super::stack::{IdaNode, Stack};
use super::worker::{Iteration, IterationEvent, Wins, Worker};
use crate::game::budget::Meter;
use crate::grid::geometry::Grid;
use crate::grid::rules::{Position, Proof};
use crate::search::executor::{MAX_PARTS, Threads};

/// The factor by which the nodes' path buffers grow when one is full. Each growth restarts the iteration.
const PATH_GROWTH_FACTOR: usize = 4;

/// An [`Ida`] with its heuristic's type erased, so that the search can switch heuristics.
pub(super) trait DynIda: Send {
    /// Does one tick of work, and returns the proof once it has found a solution.
    fn tick(&mut self, tick_size: TickSize, threads: &Threads, meter: &mut Meter) -> Option<Proof>;

    /// The current iteration's limit. No solution is shorter than this.
    fn limit(&self) -> u32;

    fn bytes(&self) -> u64;

    /// Makes a search that has not begun finish its last iteration, and count the solutions in it.
    fn count_solutions(&mut self);

    /// Returns the solutions that a counting search has found, once it has returned its proof.
    fn take_wins(&mut self) -> Wins;
}

/// How much work one tick does.
#[derive(Clone, Copy)]
pub(super) struct TickSize {
    pub workers: usize,
    pub effort_per_worker: u64,
}

impl TickSize {
    /// Returns the size of a tick after this much effort. In the tick that finds the solution, the other workers'
    /// effort is wasted, so a tick is kept to a small fraction of the total.
    pub fn after(effort: u64) -> Self {
        /// A worker does at most about a quarter of a millisecond in a tick, because the search cannot pause within a
        /// tick. A larger tick uses more workers instead.
        const MAX_WORKER_EFFORT: u64 = 250_000;
        /// A tick is about 3% of the effort so far, which bounds the share that the last tick wastes.
        const EFFORT_DIVISOR: u64 = 32;
        let tick = effort / EFFORT_DIVISOR;
        Self {
            workers: (tick / MAX_WORKER_EFFORT).clamp(1, MAX_PARTS as u64) as usize,
            effort_per_worker: tick.clamp(1, MAX_WORKER_EFFORT),
        }
    }
}

/// An IDA* search with the heuristic `H`.
pub(super) struct Ida<H: Heuristic> {
    iteration: Iteration<H>,
    start: Position,
    /// The unexpanded nodes of the iteration. The last stack is searched next, and no stack is empty.
    stacks: Vec<Stack<H::Estimate>>,
    workers: Vec<Worker<H>>,
    wins: Wins,
}

impl<H: Heuristic + 'static> Ida<H> {
    /// Starts a search. `limit` is a lower bound proved by an earlier search, or 0.
    pub fn boxed(grid: Grid, start: &Position, heuristic: H, pruner: Arc<MovePruner>, limit: u32) -> Box<dyn DynIda> {
        // Every heuristic's value has the parity of the board's solutions, and so has an earlier search's limit.
        let limit = limit.max(H::value(&heuristic.start()));
        let iteration = Iteration::new(grid, heuristic, pruner, limit);
        let mut ida = Box::new(Self {
            iteration,
            start: start.clone(),
            stacks: Vec::new(),
            workers: Vec::new(),
            wins: Wins::default(),
        });
        ida.start_iteration();
        ida
    }

    fn start_iteration(&mut self) {
        let root = IdaNode {
            estimate: self.iteration.heuristic.start(),
            depth: 0,
            pruner_state: move_pruning::START,
            blank: self.start.mover,
        };
        let mut payloads = self.start.pieces.to_vec();
        // The root's payload is the start board, followed by an empty path.
        payloads.resize(self.iteration.layout.len(), 0);
        self.wins = Wins::default();
        self.stacks = vec![Stack { nodes: vec![root], payloads }];
    }
}

impl<H: Heuristic + 'static> DynIda for Ida<H> {
    fn tick(&mut self, tick_size: TickSize, threads: &Threads, meter: &mut Meter) -> Option<Proof> {
        let iteration = &self.iteration;
        let top = self.stacks.drain(self.stacks.len().saturating_sub(tick_size.workers)..);
        let mut assignments: Vec<_> = top.map(|stack| (stack, Stack::default())).collect();
        self.workers.resize_with(tick_size.workers, Worker::new);
        threads.for_each(self.workers.iter_mut().zip(&mut assignments), |(worker, (stack, upper_half))| {
            worker.run(iteration, stack, tick_size.effort_per_worker);
            // Split a large stack, so that its top half gets a worker of its own before the stacks below it do.
            if tick_size.workers > 1 && stack.nodes.len() > iteration.batch_size {
                stack.move_top(stack.nodes.len() / 2, iteration.layout, upper_half);
            }
        });
        self.stacks.extend(assignments.into_iter().flat_map(<[_; 2]>::from).filter(|stack| !stack.nodes.is_empty()));

        let mut event = None;
        for worker in &mut self.workers {
            meter.visited += std::mem::take(&mut worker.generated);
            meter.effort += std::mem::take(&mut worker.effort);
            self.wins.append(std::mem::take(&mut worker.wins));
            event = worker.event.take().or(event);
        }
        match event {
            Some(IterationEvent::Won(directions)) => {
                return Some(Proof::Shortest { directions, length: iteration.limit });
            }
            // The iteration is repeated with the same limit and larger buffers.
            Some(IterationEvent::PathBufferFull) => self.iteration.layout.path_capacity *= PATH_GROWTH_FACTOR,
            None if self.stacks.is_empty() && self.wins.count > 0 => {
                return Some(Proof::Shortest { directions: self.wins.examples[0].clone(), length: iteration.limit });
            }
            // The first limit had the parity of every solution (see `boxed`), so `limit + 1` can be skipped.
            None if self.stacks.is_empty() => self.iteration.limit += 2,
            None => return None,
        }
        self.start_iteration();
        None
    }

    fn limit(&self) -> u32 {
        self.iteration.limit
    }

    fn bytes(&self) -> u64 {
        self.stacks.iter().map(Stack::bytes).sum()
    }

    fn count_solutions(&mut self) {
        self.iteration.is_counting = true;
        self.iteration.pruner = MovePruner::reversals();
    }

    fn take_wins(&mut self) -> Wins {
        std::mem::take(&mut self.wins)
    }
}
