//! The moves between a search's positions, kept so that they can be followed backward.

use std::cmp::Ordering;

use super::interner::Id;
use super::mode::Extent;

/// Marks the end of a list of edges.
const NO_EDGE: u32 = u32::MAX;
const BYTES_PER_EDGE: u64 = 8;
const BYTES_PER_POSITION: u64 = 4;

/// For each position, a linked list of the positions that have a move to it. A position is listed once for each move.
#[derive(Default)]
pub(super) struct ReverseGraph {
    /// The index in `edges` at which each position's list starts.
    first_edges: Vec<u32>,
    /// The source of each move, and the index of the list's next edge.
    edges: Vec<(Id, u32)>,
    /// The positions that were not expanded because the heuristic says that they cannot be won.
    pub pruned: Vec<Id>,
}

impl ReverseGraph {
    /// Records a move if `extent` needs it. `path` compares the path that ends with it to the best earlier one.
    #[inline]
    pub fn record(&mut self, extent: Extent, from: Id, to: Id, path: Ordering) {
        match (extent, path) {
            (Extent::OneSolution, _) | (Extent::AllSolutions { .. }, Ordering::Greater) => {}
            (Extent::AllSolutions { .. }, Ordering::Less) => {
                *self.first_edge(to) = NO_EDGE;
                self.add(from, to);
            }
            _ => self.add(from, to),
        }
    }

    fn add(&mut self, from: Id, to: Id) {
        let index = self.edges.len() as u32;
        let next = std::mem::replace(self.first_edge(to), index);
        self.edges.push((from, next));
    }

    fn first_edge(&mut self, id: Id) -> &mut u32 {
        if self.first_edges.len() <= id as usize {
            self.first_edges.resize(id as usize + 1, NO_EDGE);
        }
        &mut self.first_edges[id as usize]
    }

    /// Returns the source of each recorded move to position `id`.
    pub fn predecessors(&self, id: Id) -> impl Iterator<Item = Id> {
        let edge = |index: u32| self.edges.get(index as usize);
        let first = self.first_edges.get(id as usize).and_then(|&index| edge(index));
        std::iter::successors(first, move |&&(_, next)| edge(next)).map(|&(from, _)| from)
    }

    /// Marks `targets`, and every position from which one of them can be reached. It does not search past a position
    /// that is already marked.
    pub fn mark_ancestors(&self, marks: &mut [bool], targets: impl IntoIterator<Item = Id>) {
        let mut pending = Vec::from_iter(targets);
        pending.iter().for_each(|&id| marks[id as usize] = true);
        while let Some(id) = pending.pop() {
            let is_newly_marked = |&from: &Id| !std::mem::replace(&mut marks[from as usize], true);
            pending.extend(self.predecessors(id).filter(is_newly_marked));
        }
    }

    pub fn bytes(&self) -> u64 {
        let positions = self.first_edges.len() + self.pruned.len();
        BYTES_PER_EDGE * self.edges.len() as u64 + BYTES_PER_POSITION * positions as u64
    }
}
