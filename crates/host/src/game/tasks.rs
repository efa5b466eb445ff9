//! The states that a search has asked to expand or has announced, in its order. Each is a *task*.

use std::collections::VecDeque;

use pargate_solver::Expansion;

use super::handover::{KeyHash, key_hash};
use super::routes::Route;
use super::state::{Home, State};
use crate::protocol::Slot;

/// A task's number. Numbers count up in the search's order.
pub(super) type Sequence = u64;

#[derive(Default)]
pub(super) struct Tasks {
    /// A task that the search has skipped is `None`.
    pending: VecDeque<Option<Task>>,
    first: Sequence,
}

pub(super) struct Task {
    /// The worker, the slot and the serial number of the state that the search holds.
    origin: (usize, Slot, u32),
    /// The slot of the same state in another process, which has taken the task over.
    pub new_home: Option<Home>,
    pub route: Route,
    pub key_hash: KeyHash,
    pub paid: Option<u32>,
    pub expansion: Option<Expansion<State>>,
}

impl Task {
    pub fn slot(&self) -> Slot {
        self.new_home.as_ref().map_or(self.origin.1, |home| home.slot)
    }
}

fn origin(state: &State) -> (usize, Slot, u32) {
    (state.home.worker(), state.home.slot, state.serial)
}

impl Tasks {
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    pub fn first(&self) -> Sequence {
        self.first
    }

    pub fn push(&mut self, state: &State, paid: Option<u32>) -> Sequence {
        self.pending.push_back(Some(Task {
            origin: origin(state),
            new_home: None,
            route: state.route,
            key_hash: key_hash(state.key()),
            paid,
            expansion: None,
        }));
        self.first + self.pending.len() as Sequence - 1
    }

    /// Returns a task, unless the search has skipped it.
    pub fn get(&mut self, sequence: Sequence) -> Option<&mut Task> {
        self.pending.get_mut(sequence.checked_sub(self.first)? as usize)?.as_mut()
    }

    /// Returns the first task from `start` on that is for `state`, and drops those that come before it as skipped.
    pub fn skip_to(&mut self, start: Sequence, state: &State) -> Option<Sequence> {
        let later = self.pending.range_mut((start - self.first) as usize..);
        (start..).zip(later).find_map(|(sequence, task)| {
            task.take_if(|task| task.origin != origin(state));
            task.is_some().then_some(sequence)
        })
    }

    /// Removes the tasks before `end` that are done and have none before them that is not, and returns their results.
    pub fn take_done(&mut self, end: Sequence) -> impl Iterator<Item = Expansion<State>> {
        let is_done = |task: &&Option<Task>| task.as_ref().is_none_or(|task| task.expansion.is_some());
        let count = self.pending.iter().take((end - self.first) as usize).take_while(is_done).count();
        self.first += count as Sequence;
        self.pending.drain(..count).filter_map(|task| task?.expansion)
    }
}
