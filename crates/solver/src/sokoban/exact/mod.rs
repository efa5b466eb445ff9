//! The exact Sokoban search, which finds a shortest solution or proves that there is none.
//!
//! # The algorithm
//!
//! The algorithm is bidirectional breadth-first search over single player steps: pushes forward from the start, and
//! pulls backward from the goal. Four things make it fast:
//!
//! - A transposition table entry is one set of boxes with a bitboard of all the player squares seen with it, so a few
//!   shifts advance the player by one step from all those squares.
//! - Deadlock patterns prune moves that no solution makes. Most are learned during the search, by exhaustively solving
//!   relaxations of the level that have fewer boxes.
//! - On a hard level, a lower bound prunes positions that are only on solutions longer than a known one.
//! - Symmetry reduction stores reflections and rotations of a position once.
//!
//! A large search is also split into shards that can run on several threads, with the same result on any number.
//!
//! # Reading order
//!
//! 1. [`search::bidirectional`] has the main loop, and the argument that its result is a proof.
//! 2. [`search::side`] and [`search::frontier`] expand one layer, with the moves of [`state_space::moves`].
//! 3. [`search::subproblem`], [`deadlock`] and [`bound`] have the prunings.
//! 4. [`engine`] interleaves searching with learning.
//! 5. [`storage`] matters only if you are working on speed or memory.
//!
//! # What a proof rests on
//!
//! | Module | Role in a proof |
//! |---|---|
//! | [`search`] | Visits every position of a shortest solution at its true depth, and detects the first meeting |
//! | [`deadlock`] | Forbids only moves that no solution makes |
//! | [`bound`] | Prunes only positions that are on no shortest solution |
//! | [`state_space`] | Generates every move that a solution can make, and merges only equivalent positions |
//! | [`storage`] | Makes no argument about Sokoban, and only has to return what was stored |
//! | [`engine`], [`schedule`], [`tuning`], [`effort`] | Decide when each part runs and what it is charged, which changes the work but never the answer |
//!
//! Each pruning has a file of its own, which opens with the argument that it is sound. Imports between the folders
//! run only from `search` to `deadlock` to `bound` to `state_space` to `storage`.
//!
//! # Terms
//!
//! - A *cell* is the bit that stands for a square in a bitboard. `N` is always the number of words in a bitboard.
//! - An *entry* is one set of boxes with the player squares *seen* with it.
//! - A *walking step* moves only the player, and a *box move* is a push or a pull.
//! - An entry's *targets* are the squares worth walking to, mainly those from which a box can be moved.
//! - A *side* is one direction of the search, and a *layer* is all of its positions at one depth.
//! - A *shard* is the part of a side that one thread works on at a time.

mod bound;
mod deadlock;
mod effort;
mod engine;
mod schedule;
mod search;
mod state_space;
mod storage;
pub(super) mod tuning;

pub(super) use self::engine::{start, start_counting};
