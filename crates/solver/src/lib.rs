//! Finds the shortest solution of a puzzle and proves that none is shorter, or proves that there is no solution.
//!
//! Sokoban and sliding tiles are built in, and any other one-player puzzle can supply its own rules. Use this crate to
//! check levels, to compute their pars, or to give hints while a game is running.
//!
//! # Overview
//!
//! The crate has four main roles: rules, searches, hinters and analyses.
//!
//! **Rules** say which moves are legal and when a level is won. For a built-in puzzle they come in a [`Board`], which
//! you read from rows of text, directly or through a [`LevelSpec`]. For any other puzzle, you implement the [`Game`]
//! trait.
//!
//! **A search** takes the rules and some [`Options`], and produces an [`Outcome`]. A board creates a [`Search`], and a
//! game is given to a [`GameSearch`]. The crate does no I/O, reads no clock and starts no thread, so you decide when a
//! search runs, for how long, and on [which threads](Executor).
//!
//! **A hinter** runs searches for a player who is stuck, and answers with the next move. It remembers its solution, so
//! later hints along that solution need no search. A [`Hinter`] serves boards, and a [`GameHinter`] serves games. An
//! [`AnyHinter`] also serves boards that are too hard to solve optimally.
//!
//! **An [`Analysis`]** proves other facts about a level: how many shortest solutions it has, and whether a player can
//! get stuck. A search of a game [`Without`] a mechanic proves whether every solution needs that mechanic.
//!
//! In addition, a [`Recipe`] generates new levels, [`Board::trace`] shows how a breadth-first search proceeds, and
//! [`replay`] and [`frames`] check and draw a game's solution.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | Level | One puzzle to solve: its fixed layout, its goal, and where its pieces start. |
//! | Kind | A built-in type of puzzle: Sokoban or sliding tiles. See [`Kind`]. |
//! | Position | Where the pieces are at one moment of play. A [`Game`] calls this a *state*. |
//! | Board | A valid level of a built-in kind, together with a position in it. |
//! | Step | One move on a board: the player, or the blank among the tiles, goes one square. See [`Step`]. |
//! | Push | A Sokoban step that moves a box. |
//! | Metric | The way to count a solution's length: every step, or only the pushes. See [`Metric`]. |
//! | Par | The solution length that a game shows its players. It is usually meant to be the shortest length. |
//! | Work | A search's cost, counted from its operations so that it is the same on every machine. On a board, a million units take about 0.6 seconds and at most about 20 MB. On a game, a unit is one move generated. |
//! | Budget | The most work that a search may do. See [`DEFAULT_BUDGET`]. |
//! | Slice | The work to do in one call of `advance`, after which the search pauses. On a board, 2,000 units take about a millisecond. |
//! | Outcome | The result of a search: *solved* with a shortest solution, *unsolvable*, or *undecided* because a limit such as the budget was reached. The first two are proofs. |
//! | Lower bound | A length that every solution has at least. An undecided search reports the best one that it proved. |
//! | Finder | A second search on a board, which looks for any solution when the shortest is too hard to prove. Its failure proves nothing. See [`Algorithm::Any`] and [`Options::also_find`]. |
//!
//! # Example: solve a level
//!
//! ```
//! use pargate_solver::{Board, Metric, Options, Outcome};
//!
//! // `#` is a wall, `@` the player, `$` a box and `.` a goal.
//! let board = Board::sokoban(&[
//!     "#######",
//!     "#@    #",
//!     "# $ . #",
//!     "#######",
//! ])?;
//! match board.search(&Options::new())?.finish() {
//!     Outcome::Solved(solution) => {
//!         // Go down, and then push right twice. An upper-case letter is a push.
//!         assert_eq!(solution.to_string(), "dRR");
//!         assert_eq!(solution.length(Metric::Moves), 3);
//!     }
//!     Outcome::Unsolvable => panic!("no sequence of moves wins"),
//!     Outcome::Undecided { lower_bound, .. } => panic!("a solution needs at least {lower_bound} moves"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Example: give a hint without stalling the game
//!
//! ```
//! use pargate_solver::{Board, Direction, Hint, Hinter};
//!
//! let board = Board::tiles(&["1 2 3", "_ 4 5"])?;
//! let mut hinter = Hinter::new();
//! let hint = loop {
//!     // A game would make this call once per frame, and draw the frame in between.
//!     if let Some(hint) = hinter.advance(&board, 2_000) {
//!         break hint;
//!     }
//! };
//! let Hint::Winnable { steps, next: Some(step) } = hint else { panic!("this level is easy") };
//! assert_eq!(steps, 2);
//! assert_eq!(step.direction, Direction::Right);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The documentation of [`Game`] has an example of a puzzle with its own rules.
//!
//! # Cargo features
//!
//! The `serde` feature adds the `json` module, which converts results to the JSON that the `pargate` command prints.
//!
//! # Reading the source
//!
//! These terms are used throughout the source, but not in the API:
//!
//! | Term | Meaning |
//! |---|---|
//! | Engine | One search algorithm, such as IDA* for sliding tiles. |
//! | Tick | The smallest piece of an engine's search. A search can pause only between ticks, so a slice is one or more ticks. |
//! | Effort | An estimate of running time in nanoseconds, which an engine counts from its operations. It is a finer unit than work: a search's work is its effort divided by 600, or its peak bytes divided by 20 if that is more. |
//! | Meter | The counters of one search: its effort, its peak memory and the states that it has visited. |
//!
//! The modules `search`, `grid`, `board`, `sokoban` and `tiles` each define their own terms at the top of `mod.rs`.

// A test's random input need not be the same on every platform.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod board;
mod game;
mod grid;
#[cfg(feature = "serde")]
pub mod json;
mod search;
mod sokoban;
#[cfg(test)]
mod testing;
mod tiles;

pub use board::any_hint::{ANY_HINT_BUDGET, AnyHint, AnyHinter};
pub use board::hint::{Hint, Hinter};
pub use board::kind::Kind;
pub use board::play::Board;
pub use board::recipe::{GenerateError, Recipe};
pub use board::search::{Search, Unsupported};
pub use board::shape::Shape;
pub use board::spec::LevelSpec;
pub use game::budget::DEFAULT_BUDGET;
pub use game::error::{GameError, GameFault};
pub use game::facts::{DeadEnds, MAX_SOLUTIONS, PositionCount, SolutionCount};
pub use game::outcome::{Found, Limit, Outcome};
pub use game::rules::{Expansion, Game, Move};
pub use game::solution::{Metric, Route, Solution, Step};
pub use game::square::{Direction, MAX_SIDE, Square};
pub use grid::error::{BoardError, ReplayError};
pub use grid::puzzle::SokobanRules;
pub use grid::rules::Obstacle;
pub use grid::{rows, run_length};
pub use search::analysis::Analysis;
pub use search::any_game_hinter::{AnyGameHint, AnyGameHinter};
pub use search::audit::audit_budget;
pub use search::executor::Executor;
pub use search::game_hinter::GameHinter;
pub use search::game_search::GameSearch;
pub use search::hint::{GameHint, HINT_BUDGET};
pub use search::options::{Algorithm, Options};
pub use search::replay::{frames, frames_along, replay};
pub use search::tables::Tables;
pub use search::trace::{Layer, Trace};
pub use search::without::Without;

/// Identifies this build of the solver, by its version and a hash of its sources.
///
/// Any two builds that might search differently have different ids, so include it in the key of any cached result.
pub const BUILD_ID: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_HASH"));
