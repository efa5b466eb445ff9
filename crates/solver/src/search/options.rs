//! What a caller can choose about a search.

use std::fmt;

use super::executor::{Executor, Threads};
use super::tables::Tables;
use crate::game::budget::DEFAULT_BUDGET;
use crate::game::solution::Metric;

/// How to search. All algorithms that reach an answer reach the same one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest search for the puzzle's kind.
    #[default]
    Auto,
    /// The plain breadth-first search that defines "shortest", with nothing pruned.
    Bfs,
    /// Textbook A*: for sliding tiles under Manhattan distance, and for a [`Game`](crate::Game) under its own bound.
    AStar,
    /// Stops at a solution that is [good enough](Options::good_enough), and leaves it in
    /// [`Search::found`](crate::Search::found) unless it is proved the shortest. For a [`Game`](crate::Game) it is `Auto`.
    Any,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::AStar => "astar",
            Self::Any => "any",
        })
    }
}

/// The settings of a search. By default: fewest moves, the fastest algorithm, [`DEFAULT_BUDGET`].
#[derive(Debug, Clone)]
pub struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) metric: Metric,
    pub(crate) budget: u64,
    pub(crate) tables: Tables,
    pub(crate) threads: Threads,
    pub(crate) also_finds: bool,
    pub(crate) good_enough: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            metric: Metric::Moves,
            budget: DEFAULT_BUDGET,
            tables: Tables::new(),
            threads: Threads::default(),
            also_finds: false,
            good_enough: None,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Chooses what to minimize. See [`Kind::metric`](crate::Kind::metric).
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the work allowed, in the units of [`DEFAULT_BUDGET`].
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Whether [`Algorithm::Auto`] looks for any solution too, in case the shortest is out of reach. That takes up
    /// to an eighth of the budget on top, and changes neither the work nor the solution of a level that is proved.
    #[must_use]
    pub fn also_find(self, also_finds: bool) -> Self {
        Self { also_finds, ..self }
    }

    /// Sets the length that a found solution should get down to. Without one, it is only shortened for a while.
    #[must_use]
    pub fn good_enough(self, good_enough: Option<u32>) -> Self {
        Self { good_enough, ..self }
    }

    /// Shares `tables` with other searches. Searches from one `Options` and its clones do so anyway.
    #[must_use]
    pub fn tables(self, tables: &Tables) -> Self {
        Self { tables: tables.clone(), ..self }
    }

    /// Lets the fast searches of a [`Board`](crate::Board) spread a hard level over the executor's threads.
    /// The outcome, the solution and the work stay the same.
    #[must_use]
    pub fn executor(self, executor: impl Executor + 'static) -> Self {
        Self { threads: Threads::new(executor), ..self }
    }
}
