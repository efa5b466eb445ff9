//! The positions that a depth-first search has still to expand. Each carries all that it needs, so any
//! part of a stack can go to another thread.

use super::detours;
use crate::game::square::Direction;
use crate::grid::geometry::Index;

/// The steps in one [`Index`] of a row.
const STEPS_PER_WORD: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Node<E> {
    pub estimate: E,
    pub depth: u32,
    pub history: detours::State,
    pub blank: Index,
}

/// What a node's row holds: the pieces, of which the one on the blank means nothing, and then the steps so far.
#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub area: usize,
    pub max_steps: usize,
}

/// The next node is the last.
pub(super) struct Stack<E> {
    pub nodes: Vec<Node<E>>,
    /// A row for each node, end to end.
    pub rows: Vec<Index>,
}

impl RowShape {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.area + self.max_steps.div_ceil(STEPS_PER_WORD)
    }

    #[inline(always)]
    pub fn add_step(self, row: &mut [Index], step: usize, direction: Direction) {
        row[self.area + step / STEPS_PER_WORD] |= (direction as Index) << (step % STEPS_PER_WORD * 2);
    }

    pub fn steps(self, row: &[Index], count: usize) -> Vec<Direction> {
        let bits = |step: usize| row[self.area + step / STEPS_PER_WORD] >> (step % STEPS_PER_WORD * 2);
        (0..count).map(|step| Direction::ALL[usize::from(bits(step) % 4)]).collect()
    }
}

impl<E> Default for Stack<E> {
    fn default() -> Self {
        Self { nodes: Vec::new(), rows: Vec::new() }
    }
}

impl<E: Copy> Stack<E> {
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.nodes[..]) + size_of_val(&self.rows[..])) as u64
    }

    /// Replaces what `top` holds by the last `count` nodes, or all of them.
    pub fn move_top(&mut self, count: usize, shape: RowShape, top: &mut Self) {
        let kept = self.nodes.len().saturating_sub(count);
        self.nodes[kept..].clone_into(&mut top.nodes);
        self.rows[kept * shape.len()..].clone_into(&mut top.rows);
        self.nodes.truncate(kept);
        self.rows.truncate(kept * shape.len());
    }
}
