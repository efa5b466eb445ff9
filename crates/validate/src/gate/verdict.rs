//! What the gate concludes about a level.

use std::fmt;
use std::time::Duration;

use pargate_solver::{Limit, Obstacle, Solution};

use super::Attempt;
use crate::input::{Finding, Level};

/// In the order of the JSON summary.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Ok,
    ParMismatch,
    Unsolvable,
    MissingPar,
    Undecided,
    Invalid,
}

impl Status {
    pub const ALL: [Self; 6] =
        [Self::Ok, Self::ParMismatch, Self::Unsolvable, Self::MissingPar, Self::Undecided, Self::Invalid];

    pub fn name(self) -> &'static str {
        ["ok", "par-mismatch", "unsolvable", "missing-par", "undecided", "invalid"][self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The proof that a par is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Shortest(u32),
    LowerBound(u32),
    /// The stored solution has this length, which is under par.
    StoredSolution(u32),
    /// Par is odd and every solution even, or the other way round.
    Parity,
}

#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub status: Status,
    /// Set exactly when the status is `par-mismatch`.
    pub mismatch: Option<Mismatch>,
    pub obstacle: Option<Obstacle>,
    pub shortest: Option<u32>,
    pub lower_bound: Option<u32>,
    /// `None` if no search was needed.
    pub attempt: Option<Attempt>,
    pub findings: Vec<Finding>,
}

impl Verdict {
    pub fn new(status: Status, findings: Vec<Finding>) -> Self {
        Self { status, mismatch: None, obstacle: None, shortest: None, lower_bound: None, attempt: None, findings }
    }

    /// A shortest one.
    pub fn solution(&self) -> Option<&Solution> {
        self.attempt.as_ref()?.outcome.solution()
    }

    pub fn limit(&self) -> Option<Limit> {
        self.attempt.as_ref()?.outcome.limit()
    }

    pub fn work(&self) -> u64 {
        self.attempt.as_ref().map_or(0, |attempt| attempt.work)
    }

    pub fn time(&self) -> Duration {
        self.attempt.as_ref().map_or(Duration::ZERO, |attempt| attempt.time)
    }
}

/// A level with its verdict.
#[derive(Debug)]
pub(crate) struct Checked {
    pub level: Level,
    pub verdict: Verdict,
}
