//! The open list: a priority queue of the states that are waiting to be expanded.

use std::collections::{BTreeMap, VecDeque};

use super::interner::Id;
use super::registry::{ParentEdge, PathCost};

/// A bucket with room for no more states than this is never shrunk.
const MIN_SHRUNK_CAPACITY: usize = 1 << 16;

/// A state's place in the open list. The fields are compared in order, and lower comes first. States of equal priority
/// leave in the order in which they were added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// The path cost plus the heuristic, which A* calls f.
    pub total: u64,
    pub free_moves: u32,
    /// The heuristic, or `None` for a won state, which therefore sorts first.
    pub heuristic: Option<u32>,
}

impl Priority {
    pub fn new(path_cost: PathCost, heuristic: Option<u32>) -> Self {
        let total = u64::from(path_cost.cost) + u64::from(heuristic.unwrap_or(0));
        Self { total, free_moves: path_cost.free_moves, heuristic }
    }

    /// Returns whether this is the priority of a won state.
    pub fn is_won(self) -> bool {
        self.heuristic.is_none()
    }

    /// Returns whether a state of this priority may be on a path that is as good as the win with priority `win`.
    pub fn may_match(self, win: Self) -> bool {
        (self.total, self.free_moves) <= (win.total, win.free_moves)
    }

    /// Returns whether states of the two priorities may be expanded in either order.
    pub fn ties_with(self, other: Self) -> bool {
        self.total == other.total && self.free_moves == other.free_moves
    }
}

/// One path to a position, which is stored with its state on the open list.
#[derive(Clone, Copy)]
pub(super) struct OpenEntry {
    pub id: Id,
    pub path_cost: PathCost,
    pub edge: ParentEdge,
    /// Whether the state is a twin, which is expanded only to be compared with its representative.
    pub is_twin: bool,
}

/// A bucket queue, with one first-in, first-out bucket for each priority.
pub(super) struct OpenList<State> {
    queues: BTreeMap<Priority, VecDeque<(OpenEntry, State)>>,
    len: usize,
}

impl<State> OpenList<State> {
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, priority: Priority, entry: OpenEntry, state: State) {
        self.queues.entry(priority).or_default().push_back((entry, state));
        self.len += 1;
    }

    pub fn first_priority(&self) -> Option<Priority> {
        self.queues.keys().next().copied()
    }

    /// Returns the states that have the first priority, in the order in which they will leave.
    pub fn first_states(&self) -> impl Iterator<Item = (OpenEntry, &State)> {
        self.queues.values().take(1).flatten().map(|(entry, state)| (*entry, state))
    }

    /// Removes and returns the first state, if it ties with `priority`.
    pub fn pop(&mut self, priority: Priority) -> Option<(OpenEntry, State)> {
        let mut first = self.queues.first_entry().filter(|first| first.key().ties_with(priority))?;
        let waiting = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        } else if first.get().capacity() > MIN_SHRUNK_CAPACITY.max(3 * first.get().len()) {
            // The next bucket grows meanwhile, and needs the memory.
            first.get_mut().shrink_to_fit();
        }
        self.len -= 1;
        waiting
    }
}
