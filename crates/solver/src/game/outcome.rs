//! How a search ends.

use std::fmt;

use super::solution::{Metric, Solution};

/// The three answers. The first two are proofs; the third says nothing about solvability.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// No solution is shorter than this one.
    Solved(Solution),
    /// No solution exists.
    Unsolvable,
    /// A limit came first.
    Undecided {
        /// The limit that ended the search.
        limit: Limit,
        /// If a solution exists, it is at least this long.
        lower_bound: u32,
    },
}

impl Outcome {
    /// The shortest solution, if it is solved.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }

    /// The limit that ended the search, if it is undecided.
    pub fn limit(&self) -> Option<Limit> {
        if let Self::Undecided { limit, .. } = self { Some(*limit) } else { None }
    }

    /// What no solution is shorter than, in the search's `metric`. `None` if it is unsolvable.
    pub fn lower_bound(&self, metric: Metric) -> Option<u32> {
        match self {
            Self::Solved(solution) => Some(solution.length(metric)),
            Self::Unsolvable => None,
            Self::Undecided { lower_bound, .. } => Some(*lower_bound),
        }
    }

    /// `solved`, `unsolvable` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Undecided { .. } => "undecided",
        }
    }
}

/// The proof that a board can be won, where its shortest solution is not known.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The best solution that was found. It may not be the shortest.
    Solution(Solution),
    /// The parity of a tile board, for which no solution of at most 1,000,000 steps was built.
    Parity,
}

impl Found {
    /// The solution, if it is one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solution(solution) = self { Some(solution) } else { None }
    }
}

/// What can end a search early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The work allowed is spent.
    Budget,
    /// The caller's time is up.
    Timeout,
    /// The search does not fit in memory.
    Memory,
    /// [`Algorithm::Any`](crate::Algorithm::Any) has what it was asked for: see [`Search::found`](crate::Search::found).
    Satisfied,
    /// The caller was told to stop, as by Ctrl-C.
    Interrupted,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Budget => "budget",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Satisfied => "satisfied",
            Self::Interrupted => "interrupted",
        })
    }
}
