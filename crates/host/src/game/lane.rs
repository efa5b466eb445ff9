//! One worker's part of a search: the states that it holds, and those that it has yet to expand.

use std::collections::VecDeque;

use super::handover::NewHomes;
use super::routes::Route;
use super::state::Slots;
use super::tasks::Sequence;

pub(super) struct Lane {
    pub slots: Slots,
    /// The tasks that wait for this worker, in order.
    pub queue: VecDeque<Sequence>,
    /// The worker may take no task before this one.
    ///
    /// A process omits a move that it has sent before. That only loses nothing if the search gets the earlier move
    /// first, so each process must do its tasks in the search's order.
    pub first_allowed: Sequence,
    pub activity: Activity,
}

pub(super) enum Activity {
    Idle,
    /// The worker is starting the level.
    Joining,
    /// It is doing these tasks. Each has the route of its state, and whether moves may be omitted.
    Expanding(Vec<(Sequence, Route, bool)>),
    /// It is taking over the states of these tasks.
    TakingOver(Vec<Sequence>, NewHomes),
}

impl Lane {
    pub fn new(worker: usize, activity: Activity) -> Self {
        Self { slots: Slots::new(worker), queue: VecDeque::new(), first_allowed: 0, activity }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.activity, Activity::Idle)
    }

    pub fn is_expanding(&self) -> bool {
        matches!(self.activity, Activity::Expanding(_))
    }

    /// Returns about how many tasks the worker has left.
    pub fn load(&self) -> usize {
        let begun = if let Activity::Expanding(tasks) = &self.activity { tasks.len() / 2 } else { 0 };
        self.queue.len() + begun
    }

    /// Removes up to `count` tasks from the queue, and at most half of those from `first_allowed` on.
    ///
    /// They are the earliest ones, because a position belongs to the first state that reaches it, so those have the
    /// most descendants. They are neighbours, which have most of a route in common and repeat few moves of the rest.
    pub fn give_up(&mut self, count: usize, first_allowed: Sequence) -> Vec<Sequence> {
        let first = self.queue.partition_point(|&task| task < first_allowed);
        let count = count.min((self.queue.len() - first).div_ceil(2));
        self.queue.drain(first..first + count).collect()
    }

    /// Adds tasks that are in order to the queue.
    pub fn accept(&mut self, tasks: &[Sequence]) {
        if tasks.is_empty() {
            return;
        }
        self.queue.extend(tasks);
        // A stable sort merges the two sorted runs in one pass.
        self.queue.make_contiguous().sort();
    }
}
