//! What the gate concludes about a level.

use std::fmt;
use std::time::Duration;

use pargate_solver::{Limit, Obstacle, Solution};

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
}

#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub status: Status,
    /// Set exactly when the status is `par-mismatch`.
    pub mismatch: Option<Mismatch>,
    pub obstacle: Option<Obstacle>,
    /// The proven shortest length, and a solution of that length.
    pub shortest: Option<u32>,
    pub solution: Option<Solution>,
    pub lower_bound: Option<u32>,
    pub limit: Option<Limit>,
    pub work: u64,
    pub time: Duration,
    pub findings: Vec<Finding>,
}

impl Verdict {
    pub fn new(status: Status, findings: Vec<Finding>) -> Self {
        Self {
            status,
            mismatch: None,
            obstacle: None,
            shortest: None,
            solution: None,
            lower_bound: None,
            limit: None,
            work: 0,
            time: Duration::ZERO,
            findings,
        }
    }
}

/// A level with its verdict.
#[derive(Debug)]
pub(crate) struct Checked {
    pub level: Level,
    pub verdict: Verdict,
}
