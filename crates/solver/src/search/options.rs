//! The settings of a search.

use std::fmt;

use super::executor::{Executor, Threads};
use super::tables::Tables;
use crate::game::budget::DEFAULT_BUDGET;
use crate::game::solution::Metric;

/// The search algorithm. All algorithms that reach an answer agree on solvability and on the shortest length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest search that proves a shortest solution for the kind of puzzle.
    #[default]
    Auto,
    /// A plain breadth-first search with nothing pruned. It is slow, but it is the reference that defines "shortest".
    Bfs,
    /// Textbook A*. The heuristic is the Manhattan distance for sliding tiles, and a [`Game`](crate::Game)'s own lower
    /// bound for that game. Sokoban does not support it.
    AStar,
    /// A search that stops at any solution that is [good enough](Options::good_enough), for levels that are too hard to
    /// solve optimally.
    ///
    /// The solution is in [`Search::found`](crate::Search::found), or for a game in
    /// [`GameSearch::found`](crate::GameSearch::found), unless it is proved to be the shortest.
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

/// The settings of a search. The default is the fewest moves, by [`Algorithm::Auto`], within [`DEFAULT_BUDGET`].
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
    /// Creates the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Chooses whether to minimize moves or pushes. See [`Kind::metric`](crate::Kind::metric).
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the most work that the search may do. [`DEFAULT_BUDGET`] explains the unit.
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Sets whether [`Algorithm::Auto`] also looks for any solution, in case it cannot prove the shortest. Such a
    /// solution is in [`Search::found`](crate::Search::found).
    ///
    /// This takes up to an eighth of the budget in addition. It changes neither the reported work nor the solution of a
    /// level that is proved.
    #[must_use]
    pub fn also_find(self, also_finds: bool) -> Self {
        Self { also_finds, ..self }
    }

    /// Returns whether a finder takes turns with the exact search.
    pub(crate) fn runs_finder(&self) -> bool {
        self.algorithm == Algorithm::Any || self.algorithm == Algorithm::Auto && self.also_finds
    }

    /// Sets a target length for a solution that is not proved to be the shortest. The search keeps shortening its
    /// solution until it is no longer than this. With `None`, it spends a limited amount of work on shortening.
    #[must_use]
    pub fn good_enough(self, good_enough: Option<u32>) -> Self {
        Self { good_enough, ..self }
    }

    /// Shares `tables` with other searches. Searches that use the same `Options`, or its clones, already share their
    /// tables.
    #[must_use]
    pub fn tables(self, tables: &Tables) -> Self {
        Self { tables: tables.clone(), ..self }
    }

    /// Lets a [`Board`](crate::Board)'s fast search use the executor's threads on a hard level. The outcome, the
    /// solution and the work stay the same.
    #[must_use]
    pub fn executor(self, executor: impl Executor + 'static) -> Self {
        Self { threads: Threads::new(executor), ..self }
    }
}
