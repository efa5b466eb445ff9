//! What IDA* asks of a lower bound.

use super::stack::{RowShape, Stack};
use crate::game::square::Direction;
use crate::grid::geometry::Index;

/// One slide from a node, not yet made.
#[derive(Clone, Copy)]
pub(super) struct Child<C> {
    /// Set by [`Bound::sift`].
    pub change: C,
    /// The most that its bound may be.
    pub steps_left: u32,
    pub parent: u16,
    /// The home of the tile that slides, and the square that it leaves.
    pub tile: Index,
    pub blank: Index,
    /// The way that the blank goes.
    pub direction: Direction,
}

/// A lower bound on the steps left, kept up to date slide by slide. It must never exceed the true
/// number, must differ from it by an even number, and is 0 only at the goal.
pub(super) trait Bound: Send + Sync {
    type Estimate: Copy + Send + Sync;
    /// What one slide does to an estimate. Most children are pruned, so they get no whole one.
    type Change: Copy + Default + Send;

    fn start(&self) -> Self::Estimate;

    fn value(estimate: &Self::Estimate) -> u32;

    /// Works out the change of each child, and keeps those whose bound is within their steps left.
    fn sift(&self, parents: &Stack<Self::Estimate>, shape: RowShape, children: &mut Vec<Child<Self::Change>>);

    /// A guess at the steps left, which only decides what is tried first.
    fn guess(change: &Self::Change) -> u32;

    /// Makes a parent's estimate that of its child.
    fn apply(estimate: &mut Self::Estimate, change: &Self::Change);

    /// The effort of sifting one child.
    fn effort(&self) -> u64;
}
