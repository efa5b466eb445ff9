//! What is proved about a level besides its shortest solution.

use std::collections::BTreeSet;

use pargate_levels::level::Level;
use pargate_solver::{DeadEnds, Limit, Outcome, PositionCount, SolutionCount};

/// The facts that a level's settings asked for. Each of the others is `None` or empty.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// The number of shortest solutions.
    pub solutions: Option<SolutionCount>,
    /// The nearest position that cannot be won.
    pub dead_ends: Option<DeadEnds>,
    /// The number of positions, and of those that cannot be won.
    pub positions: Option<PositionCount>,
    /// Each mechanic, with the outcome of a search that did not use it.
    pub without: Vec<(String, Outcome)>,
    /// The mechanics of all the moves that those searches tried.
    pub mechanics_seen: BTreeSet<String>,
}

/// One thing that a level's settings assert.
#[derive(Debug, Clone, Copy)]
pub enum Assertion<'a> {
    /// Every solution uses this mechanic.
    Requires(&'a str),
    /// There are at most this many shortest solutions.
    MaxSolutions(u64),
    /// A win can be reached from every position that can be reached.
    NoDeadEnds,
}

impl Facts {
    /// Returns the exact number of shortest solutions, if it was asked for and proved.
    pub fn solution_count(&self) -> Option<u64> {
        self.solutions.as_ref()?.exact()
    }

    /// Returns the outcome of the search without `mechanic`.
    pub fn outcome_without(&self, mechanic: &str) -> Option<&Outcome> {
        self.without.iter().find(|(name, _)| name == mechanic).map(|(_, outcome)| outcome)
    }

    /// Returns the limit of each search that ended early.
    pub fn limits(&self) -> impl Iterator<Item = Limit> {
        let of_count = self.solutions.as_ref().and_then(|count| count.limit);
        let of_dead_ends = self.dead_ends.as_ref().and_then(DeadEnds::limit);
        let of_positions = self.positions.and_then(|count| count.limit);
        let of_mechanics = self.without.iter().map(|(_, outcome)| outcome.limit());
        [of_count, of_dead_ends, of_positions].into_iter().chain(of_mechanics).flatten()
    }

    /// Returns the limit on time or memory that ended a search, if one did. Unlike the budget, it leaves nothing for
    /// another search, and another run may not reach it.
    pub fn resource_limit(&self) -> Option<Limit> {
        self.limits().find(|&limit| limit != Limit::Budget)
    }

    /// Returns each assertion of `level` that these facts neither prove nor break, with the limit that left it open.
    pub fn open_assertions<'a>(&self, level: &'a Level) -> Vec<(Assertion<'a>, Limit)> {
        let of_mechanic = |name: &'a str| Some((Assertion::Requires(name), self.outcome_without(name)?.limit()?));
        let mut open: Vec<_> = level.requires.iter().filter_map(|mechanic| of_mechanic(&mechanic.value)).collect();
        if let Some(max) = level.settings.max_solutions
            && let Some(SolutionCount { count, limit: Some(limit), .. }) = self.solutions
            && count <= max
        {
            open.push((Assertion::MaxSolutions(max), limit));
        }
        if let Some(DeadEnds::Undecided(limit)) = self.dead_ends
            && level.settings.forbids_dead_ends
        {
            open.push((Assertion::NoDeadEnds, limit));
        }
        open
    }
}
