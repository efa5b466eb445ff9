//! Shortens a known solution by vicinity search, the local search used by Sokoban solution optimizers.
//!
//! The *vicinity* of a solution is the box configurations that differ only slightly from one that occurs in it, and its
//! *radius* says by how much. One *pass* builds a [`vicinity`], and then runs [`dijkstra`] for the cheapest solution
//! that stays inside it, for each [`segment`] of the solution. The [`shortener`] chooses the radius and the segments of
//! each pass. The result is not necessarily the level's shortest solution.

mod dijkstra;
mod segment;
pub(super) mod shortener;
mod vicinity;
