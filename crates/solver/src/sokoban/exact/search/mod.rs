//! The breadth-first searches. A proof rests on every file here except [`path`], whose result is replayed.
//!
//! | Module | Job |
//! |---|---|
//! | [`bidirectional`] | Grows the two sides, one layer at a time, until they meet or one is exhausted |
//! | [`meeting`] | Looks for a position that both sides have seen |
//! | [`side`] | Expands one layer of one side, across its shards |
//! | [`shard`] | Holds one part of a side's positions |
//! | [`frontier`] | Takes the walking steps, and queues the box moves |
//! | [`successor`] | Applies the box moves, tests them for deadlock, and stores the results |
//! | [`subproblem`] | Searches with fewer boxes, to learn deadlock patterns |
//! | [`subsets`] | Lists the sets of boxes from which a side starts |
//! | [`path`] | Reconstructs the solution after the sides have met |
//! | [`counting`] | Counts the shortest solutions after the sides have met |
//!
//! A *chunk* is the bounded amount of work that a shard does at a time. In a *round*, every shard does one chunk.

pub(super) mod bidirectional;
pub(super) mod counting;
pub(super) mod frontier;
mod meeting;
pub(super) mod path;
mod shard;
pub(super) mod side;
pub(super) mod subproblem;
pub(super) mod subsets;
mod successor;
