//! What a caller can choose about a search.

use std::fmt;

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
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::AStar => "astar",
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
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Auto, metric: Metric::Moves, budget: DEFAULT_BUDGET, tables: Tables::new() }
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

    /// Shares `tables` with other searches. Searches from one `Options` and its clones do so anyway.
    #[must_use]
    pub fn tables(self, tables: &Tables) -> Self {
        Self { tables: tables.clone(), ..self }
    }
}
