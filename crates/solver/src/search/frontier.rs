//! The states that wait to be expanded, the most promising first.

use std::collections::{BTreeMap, VecDeque};

use super::interner::Id;
use super::reached::{Arrival, Distance};

/// The fields are compared in order. States of one rank leave in the order that they came.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// The cost so far, plus the lower bound on the rest.
    pub total: u64,
    pub free_moves: u32,
    /// That lower bound, or `None` for a won state.
    pub left: Option<u32>,
}

impl Rank {
    pub fn new(distance: Distance, left: Option<u32>) -> Self {
        let total = u64::from(distance.cost) + u64::from(left.unwrap_or(0));
        Self { total, free_moves: distance.free_moves, left }
    }

    /// Whether states of the two ranks may be expanded in either order.
    pub fn ties_with(self, other: Self) -> bool {
        self.total == other.total && self.free_moves == other.free_moves
    }
}

/// One way to a position.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub id: Id,
    pub distance: Distance,
    pub arrival: Arrival,
    /// Another state stands for its key, and this one is expanded only to be compared with that.
    pub is_twin: bool,
}

pub(super) struct Frontier<State> {
    queues: BTreeMap<Rank, VecDeque<(Visit, State)>>,
    len: usize,
}

impl<State> Frontier<State> {
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, rank: Rank, visit: Visit, state: State) {
        self.queues.entry(rank).or_default().push_back((visit, state));
        self.len += 1;
    }

    pub fn first_rank(&self) -> Option<Rank> {
        self.queues.keys().next().copied()
    }

    /// The first state, if it ties with `rank`.
    pub fn pop(&mut self, rank: Rank) -> Option<(Visit, State)> {
        let mut first = self.queues.first_entry().filter(|first| first.key().ties_with(rank))?;
        let waiting = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        self.len -= 1;
        waiting
    }
}
