//! What the gate concludes about a level.

use std::fmt;

use pargate_levels::config::level_settings::KnownFailure;
use pargate_levels::config::slack::Slack;
use pargate_levels::error::FileError;
use pargate_solver::Obstacle;

/// The conclusion about one level, under its policy.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// The level is solvable, and its par meets the policy.
    Ok,
    /// The level's par breaks the policy.
    ParMismatch(Mismatch),
    /// The level has no solution. The obstacle is given where it proves that without a search.
    Unsolvable(Option<Obstacle>),
    /// The level is solvable, and the policy needs a par that the level does not state.
    MissingPar,
    /// The level breaks an assertion, and its par is not known to be wrong. Its violations say how.
    AssertionFailed,
    /// The level meets its policy and breaks no assertion, but a limit has left one open.
    AssertionUndecided,
    /// Nothing is proved yet, or a limit ended the search first.
    Undecided,
    /// The rules failed, or lack what an assertion needs, so nothing is proved and the run has an error.
    RulesFailed(FileError),
    /// The level is not well formed. Its findings say why.
    Invalid,
}

/// The proof that a par is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mismatch {
    /// The shortest solution has this length.
    Shortest(u32),
    /// Every solution has at least this length, which is above par.
    LowerBound(u32),
    /// The level's file stores a solution of this length, which is below par.
    StoredSolution(u32),
    /// The finder found a solution of this length, which is below par.
    FoundSolution(u32),
    /// Par is odd and the length of every solution is even, or the reverse.
    Parity,
    /// A solution has this length, which is further below par than `max-slack` allows.
    Shortcut(u32, Slack),
}

/// The name of a verdict in reports, snapshots and `expect`. The JSON summary lists the statuses in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant is documented on `Verdict`")]
pub enum Status {
    Ok,
    ParMismatch,
    Unsolvable,
    MissingPar,
    AssertionFailed,
    Undecided,
    Invalid,
}

impl Verdict {
    /// Returns the name that reports give this verdict.
    pub fn status(&self) -> Status {
        match self {
            Self::Ok => Status::Ok,
            Self::ParMismatch(_) => Status::ParMismatch,
            Self::Unsolvable(_) => Status::Unsolvable,
            Self::MissingPar => Status::MissingPar,
            Self::AssertionFailed => Status::AssertionFailed,
            Self::Undecided | Self::AssertionUndecided | Self::RulesFailed(_) => Status::Undecided,
            Self::Invalid => Status::Invalid,
        }
    }
}

impl Status {
    /// Every status, in order.
    pub const ALL: [Self; 7] = [
        Self::Ok,
        Self::ParMismatch,
        Self::Unsolvable,
        Self::MissingPar,
        Self::AssertionFailed,
        Self::Undecided,
        Self::Invalid,
    ];

    /// Returns the status as reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::ParMismatch => "par-mismatch",
            Self::Unsolvable => "unsolvable",
            Self::MissingPar => "missing-par",
            Self::AssertionFailed => "assertion-failed",
            Self::Undecided => "undecided",
            Self::Invalid => "invalid",
        }
    }
}

impl From<KnownFailure> for Status {
    fn from(failure: KnownFailure) -> Self {
        match failure {
            KnownFailure::ParMismatch => Self::ParMismatch,
            KnownFailure::Unsolvable => Self::Unsolvable,
            KnownFailure::MissingPar => Self::MissingPar,
            KnownFailure::AssertionFailed => Self::AssertionFailed,
            KnownFailure::Undecided => Self::Undecided,
            KnownFailure::Invalid => Self::Invalid,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
