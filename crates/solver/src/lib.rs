//! Proves the shortest solutions of puzzles.
//!
//! ```
//! use pargate_solver::{Board, Options, Outcome};
//!
//! let board = Board::sokoban(&["#######", "#@    #", "# $ . #", "#######"])?;
//! let Outcome::Solved(solution) = board.search(&Options::new())?.finish() else {
//!     panic!("this level is easy");
//! };
//! assert_eq!(solution.to_string(), "dRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] is a valid level together with a position in it, and a [`LevelSpec`] makes one from a
//! level as a game states it. A [`Search`] from a board ends in one of three
//! [`Outcome`]s, and the two that decide the level are proofs.
//! A [`Hinter`] serves a game's hints, [`Board::trace`] shows how the plain search goes, and a
//! [`Recipe`] makes new levels.
//!
//! The crate has no I/O, clock or thread. A search advances in slices, so its caller owns time and
//! cancellation, and its budget counts work, so it ends the same way on every machine.

mod bfs;
mod board;
mod budget;
mod engine;
mod error;
mod generate;
mod grid;
mod hint;
#[cfg(feature = "serde")]
pub mod json;
mod moves;
mod options;
mod outcome;
mod prefetch;
mod reached;
mod rules;
pub mod run_length;
mod search;
mod shape;
mod sokoban;
#[cfg(test)]
mod testing;
mod tiles;
mod trace;
mod words;

pub use board::spec::LevelSpec;
pub use board::{Board, rows};
pub use budget::DEFAULT_BUDGET;
pub use error::{BoardError, ReplayError, Unsupported};
pub use generate::{GenerateError, Recipe};
pub use grid::{Direction, MAX_SIDE, Square};
pub use hint::{HINT_BUDGET, Hint, Hinter};
pub use moves::{Metric, Solution, Step};
pub use options::{Algorithm, Options};
pub use outcome::{Limit, Obstacle, Outcome};
pub use rules::Kind;
pub use search::Search;
pub use shape::Shape;
pub use sokoban::SokobanRules;
pub use tiles::Tables;
pub use trace::{Layer, Trace};

/// Differs between any two builds that might search differently. Key stored results by it.
pub const BUILD_ID: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_HASH"));
