//! The regional bound, which prunes positions that are too far from the other end to be on a shortest solution. A proof
//! rests on every file here except [`partition`].
//!
//! The floor is cut into *regions*. Each region has a *pattern database*: the exact distances in a relaxation of the
//! level that tracks the region square by square, and the rest only roughly. The databases of one partition add up to
//! an admissible heuristic. Unlike the usual heuristics for Sokoban, it counts walking, and boxes in each other's way.
//!
//! | Module | Job |
//! |---|---|
//! | [`regional`] | Divides the effort among the other parts, and holds the best heuristics so far |
//! | [`cutoff`] | Tests a position against the bounds |
//! | [`upper`] | Runs the finder, for the length of some solution |
//! | [`graph`] | Lists the steps of the level, without bitboards |
//! | [`partition`] | Cuts the floor into regions |
//! | [`abstraction`] | Defines the relaxation for one region |
//! | [`database`] | Solves that relaxation exhaustively |
//! | [`heuristic`] | Adds up the databases of one partition |

mod abstraction;
pub(super) mod cutoff;
mod database;
mod graph;
mod heuristic;
mod partition;
pub(super) mod regional;
mod upper;
