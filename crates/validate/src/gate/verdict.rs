//! What the gate concludes about a level.

use std::fmt;
use std::time::Duration;

use pargate_levels::config::level_settings::KnownFailure;
use pargate_levels::config::slack::Slack;
use pargate_levels::error::FileError;
use pargate_levels::finding::Finding;
use pargate_levels::level::Level;
use pargate_solver::{Found, Limit, Obstacle, Solution};

use super::diagnosis::Diagnosis;
use super::playtest::Playtest;
use super::prover::Attempt;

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

impl From<KnownFailure> for Status {
    fn from(failure: KnownFailure) -> Self {
        match failure {
            KnownFailure::ParMismatch => Self::ParMismatch,
            KnownFailure::Unsolvable => Self::Unsolvable,
            KnownFailure::MissingPar => Self::MissingPar,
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

#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub conclusion: Conclusion,
    pub findings: Vec<Finding>,
    pub playtest: Playtest,
    pub diagnosis: Diagnosis,
}

/// A status with its proof.
#[derive(Debug, Clone)]
pub(crate) enum Conclusion {
    /// The findings say why.
    Invalid,
    /// It is unsolvable, as is plain without a search.
    Blocked(Obstacle),
    OkByStoredSolution,
    Searched(Attempt, Ruling),
    /// Nothing is proved, and the run has an error.
    RulesFailed(FileError),
}

/// What a search shows, under the level's policy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ruling {
    Ok,
    ParMismatch(Mismatch),
    Unsolvable,
    MissingPar,
    Undecided,
}

/// The proof that a par is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Shortest(u32),
    LowerBound(u32),
    /// The stored solution has this length, which is under par.
    StoredSolution(u32),
    /// So has one that was found.
    FoundSolution(u32),
    /// Par is odd and every solution even, or the other way round.
    Parity,
    /// A solution has this length, which is further under par than `max-slack` allows.
    Shortcut(u32, Slack),
}

impl Verdict {
    pub(super) fn new(conclusion: Conclusion, findings: Vec<Finding>, playtest: Playtest) -> Self {
        Self { conclusion, findings, playtest, diagnosis: Diagnosis::default() }
    }

    pub fn status(&self) -> Status {
        match self.conclusion {
            Conclusion::Invalid => Status::Invalid,
            Conclusion::OkByStoredSolution | Conclusion::Searched(_, Ruling::Ok) => Status::Ok,
            Conclusion::Blocked(_) | Conclusion::Searched(_, Ruling::Unsolvable) => Status::Unsolvable,
            Conclusion::Searched(_, Ruling::ParMismatch(_)) => Status::ParMismatch,
            Conclusion::Searched(_, Ruling::MissingPar) => Status::MissingPar,
            Conclusion::Searched(_, Ruling::Undecided) | Conclusion::RulesFailed(_) => Status::Undecided,
        }
    }

    /// `None` if no search was needed.
    pub fn attempt(&self) -> Option<&Attempt> {
        if let Conclusion::Searched(attempt, _) = &self.conclusion { Some(attempt) } else { None }
    }

    /// Whether it relies on what a search has ruled out, and not on a stored solution alone.
    pub(super) fn rests_on_search(&self) -> bool {
        match self.conclusion {
            Conclusion::Searched(_, Ruling::ParMismatch(Mismatch::StoredSolution(_))) => false,
            Conclusion::Searched(_, Ruling::MissingPar | Ruling::ParMismatch(Mismatch::Shortcut(..))) => {
                self.shortest().is_some()
            }
            _ => self.attempt().is_some(),
        }
    }

    pub fn error(&self) -> Option<&FileError> {
        if let Conclusion::RulesFailed(error) = &self.conclusion { Some(error) } else { None }
    }

    /// Whether it says something about the level, and another run would say the same.
    pub fn is_repeatable(&self) -> bool {
        self.error().is_none() && self.attempt().is_none_or(Attempt::is_repeatable)
    }

    /// Whether it is undecided only because a signal ended the run.
    pub fn is_interrupted(&self) -> bool {
        self.status() == Status::Undecided && self.limit() == Some(Limit::Interrupted)
    }

    pub fn shortest(&self) -> Option<u32> {
        self.attempt()?.shortest()
    }

    pub fn lower_bound(&self) -> Option<u32> {
        self.attempt()?.lower_bound()
    }

    /// A shortest one.
    pub fn solution(&self) -> Option<&Solution> {
        self.attempt()?.outcome.solution()
    }

    pub fn limit(&self) -> Option<Limit> {
        self.attempt()?.limit()
    }

    /// The length of the best solution known: the shortest, or one that was found or stored.
    pub fn upper_bound(&self) -> Option<u32> {
        let stored = self.playtest.shortest_stored.filter(|_| self.status() != Status::Invalid);
        self.attempt().and_then(Attempt::upper_bound).into_iter().chain(stored).min()
    }

    /// That solution, unless it is stored as run lengths and is very long.
    pub fn best(&self) -> Option<&Solution> {
        let upper_bound = self.upper_bound()?;
        match self.attempt().filter(|attempt| attempt.upper_bound() == Some(upper_bound)) {
            Some(attempt) => attempt.best(),
            None => self.playtest.best_stored.as_ref(),
        }
    }

    /// What its search has to show that it is solvable, for want of the shortest solution.
    pub fn found(&self) -> Option<&Found> {
        self.attempt()?.found.as_ref()
    }

    pub fn is_solvable(&self) -> bool {
        self.upper_bound().is_some() || self.found().is_some()
    }

    pub fn work(&self) -> u64 {
        self.attempt().map_or(0, |attempt| attempt.work)
    }

    pub fn time(&self) -> Duration {
        self.attempt().map_or(Duration::ZERO, |attempt| attempt.time)
    }
}

/// What a level's status means for the gate, given its `expect`. The worst comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Wrong,
    Undecided,
    KnownFailure,
    Ok,
}

impl Grade {
    pub fn passes(self) -> bool {
        matches!(self, Self::KnownFailure | Self::Ok)
    }
}

/// A level with its verdict.
#[derive(Debug)]
pub(crate) struct Checked {
    pub level: Level,
    pub verdict: Verdict,
}

impl Checked {
    /// Whether it has the status that `expect` gives it.
    pub fn is_expected(&self) -> bool {
        self.expectation() == Some(self.verdict.status()) && self.verdict.error().is_none()
    }

    /// The status that `expect` gives it, if it has another.
    pub fn unmet_expectation(&self) -> Option<Status> {
        self.expectation().filter(|&expected| expected != self.verdict.status())
    }

    /// A level that was interrupted neither meets `expect` nor fails it.
    fn expectation(&self) -> Option<Status> {
        self.level.settings.expect.map(Status::from).filter(|_| !self.verdict.is_interrupted())
    }

    pub fn grade(&self) -> Grade {
        match self.verdict.status() {
            _ if self.unmet_expectation().is_some() => Grade::Wrong,
            _ if self.is_expected() => Grade::KnownFailure,
            Status::Ok => Grade::Ok,
            Status::Undecided => Grade::Undecided,
            _ => Grade::Wrong,
        }
    }

    pub fn is_ok(&self) -> bool {
        self.grade() == Grade::Ok
    }

    /// What `--fix` should make its par. A shortcut is for the designer to close, and a known failure to keep.
    pub fn par_to_write(&self) -> Option<u32> {
        match self.verdict.conclusion {
            _ if self.is_expected() => None,
            Conclusion::Searched(_, Ruling::ParMismatch(Mismatch::Shortest(_)) | Ruling::MissingPar) => {
                self.verdict.shortest()
            }
            _ => None,
        }
    }

    /// The names in its shortest solution, under a game's own rules.
    pub fn moves(&self) -> Option<Vec<String>> {
        self.level.custom().and(self.verdict.solution()).map(Solution::moves)
    }
}

/// The levels of each file.
pub(crate) fn by_file(levels: &[Checked]) -> impl Iterator<Item = &[Checked]> {
    levels.chunk_by(|one, other| one.level.shares_file_with(&other.level))
}
