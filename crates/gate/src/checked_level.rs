//! Everything that the gate has concluded about one level. Every report is written from this.

use std::sync::Arc;
use std::time::Duration;

use pargate_levels::error::FileError;
use pargate_levels::finding::Finding;
use pargate_levels::level::Level;
use pargate_solver::{Found, Limit, Solution};

use crate::assertions::facts::Facts;
use crate::assertions::violation::Violation;
use crate::clock::Clock;
use crate::diagnosis::Diagnosis;
use crate::exit::Exit;
use crate::precheck::Precheck;
use crate::search::SearchResult;
use crate::time_split::RulesProfile;
use crate::verdict::{Mismatch, Status, Verdict};

/// A level with its verdict and the evidence for it. The functions of [`policy`](crate::policy) set the verdict.
#[derive(Debug)]
pub struct CheckedLevel {
    /// The level as it was read.
    pub level: Arc<Level>,
    /// What the evidence proves.
    pub verdict: Verdict,
    /// The reader's errors and warnings about the level, followed by the gate's own.
    pub findings: Vec<Finding>,
    /// What was learned before the search.
    pub precheck: Precheck,
    /// The result of the search, or `None` if the verdict needed no search.
    pub search: Option<SearchResult>,
    /// What is proved about the level for its assertions, or because it was asked for.
    pub facts: Facts,
    /// The assertions that the level breaks.
    pub violations: Vec<Violation>,
    /// Why an unsolvable Sokoban has no solution. It is empty for any other level.
    pub diagnosis: Diagnosis,
    /// What a game's own rules drew: the start and, if a report needs them, the states along the solution.
    pub frames: Vec<Vec<String>>,
    /// Why a game's own rules could not draw the states along the solution.
    pub drawing_error: Option<String>,
    /// The fields of a game's state that keep its positions from repeating. They are only looked for in a search that
    /// does not finish.
    pub counters: Vec<Counter>,
    /// A mistake in a game's own rules that would explain it if the level is unsolvable.
    pub rules_advice: Option<String>,
    /// Where a game's own rules spent their time, if the level ran for long enough to measure that.
    pub profile: Option<RulesProfile>,
}

/// A field of a game's state that only grows or only falls, such as a count of moves.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counter {
    /// The field's dotted path.
    pub path: String,
    /// Whether it falls.
    pub is_falling: bool,
}

impl CheckedLevel {
    /// Creates a checked level that has the reader's findings and no other evidence.
    pub fn new(level: &Arc<Level>, verdict: Verdict) -> Self {
        Self {
            level: Arc::clone(level),
            verdict,
            findings: level.findings.clone(),
            precheck: Precheck::default(),
            search: None,
            facts: Facts::default(),
            violations: Vec::new(),
            diagnosis: Diagnosis::default(),
            frames: Vec::new(),
            drawing_error: None,
            counters: Vec::new(),
            rules_advice: None,
            profile: None,
        }
    }

    /// Returns the name of the verdict.
    pub fn status(&self) -> Status {
        self.verdict.status()
    }

    /// Returns what this level means for the build, given its `expect` setting.
    pub fn exit(&self) -> Exit {
        match self.status() {
            _ if self.unmet_expectation().is_some() => Exit::Wrong,
            _ if self.is_known_failure() => Exit::Passed,
            _ if self.has_expected_status() && self.violations.is_empty() => Exit::Undecided,
            Status::Ok => Exit::Passed,
            Status::Undecided => Exit::Undecided,
            _ => Exit::Wrong,
        }
    }

    /// Returns whether the level passes on its own merits, and not as a known failure.
    pub fn is_ok(&self) -> bool {
        self.status() == Status::Ok && self.unmet_expectation().is_none()
    }

    /// Returns whether `expect` excuses all that is wrong with the level. Excusing its par excuses no assertion.
    pub fn is_known_failure(&self) -> bool {
        let is_about_par = matches!(self.status(), Status::ParMismatch | Status::MissingPar);
        let meets_assertions = self.violations.is_empty() && self.assertion_limit().is_none();
        self.has_expected_status() && (meets_assertions || !is_about_par)
    }

    /// Returns whether the level has the failing status that its `expect` setting names.
    pub(crate) fn has_expected_status(&self) -> bool {
        self.expectation() == Some(self.status()) && self.rules_error().is_none()
    }

    /// Returns the status that `expect` names, if the level has a different one.
    pub fn unmet_expectation(&self) -> Option<Status> {
        self.expectation().filter(|&expected| expected != self.status())
    }

    /// An interrupted level neither meets nor breaks its `expect` setting, so this returns `None` for it.
    fn expectation(&self) -> Option<Status> {
        self.level.settings.expect.map(Status::from).filter(|_| !self.is_interrupted())
    }

    /// Returns the par that `--fix` should write, if any.
    ///
    /// A known failure keeps its par. A level with a shortcut keeps it too, since the designer may prefer to close the
    /// shortcut.
    pub fn par_to_write(&self) -> Option<u32> {
        match self.verdict {
            _ if self.has_expected_status() => None,
            Verdict::ParMismatch(Mismatch::Shortest(_)) | Verdict::MissingPar => self.shortest(),
            _ => None,
        }
    }

    /// Returns whether the verdict is still open and no search has been tried.
    pub fn needs_search(&self) -> bool {
        matches!(self.verdict, Verdict::Undecided) && self.search.is_none()
    }

    /// Returns whether the verdict relies on what the search ruled out. A verdict that a replayed solution proves by
    /// itself does not.
    pub fn relies_on_search(&self) -> bool {
        match self.verdict {
            Verdict::ParMismatch(Mismatch::StoredSolution(_) | Mismatch::FoundSolution(_)) => false,
            Verdict::Ok if self.level.settings.can_pass_by_any_solution(self.level.par()) => self.shortest().is_some(),
            Verdict::MissingPar | Verdict::ParMismatch(Mismatch::Shortcut(..)) => self.shortest().is_some(),
            _ => self.search.is_some(),
        }
    }

    /// Returns the failure of the game's own rules, if they failed on this level.
    pub fn rules_error(&self) -> Option<&FileError> {
        match &self.verdict {
            Verdict::RulesFailed(error) => Some(error),
            _ => None,
        }
    }

    /// Returns whether another run would reach the same verdict. That is not so after a timeout, for example.
    pub fn is_repeatable(&self) -> bool {
        self.rules_error().is_none()
            && self.search.as_ref().is_none_or(SearchResult::is_repeatable)
            && self.assertion_limit().is_none_or(|limit| limit == Limit::Budget)
    }

    /// Returns whether the level is undecided only because a signal ended the run.
    pub fn is_interrupted(&self) -> bool {
        self.status() == Status::Undecided && [self.limit(), self.assertion_limit()].contains(&Some(Limit::Interrupted))
    }

    /// Returns the length of the shortest solution, if the search proved it.
    pub fn shortest(&self) -> Option<u32> {
        self.search.as_ref()?.shortest()
    }

    /// Returns a shortest solution, if the search proved one.
    pub fn shortest_solution(&self) -> Option<&Solution> {
        self.search.as_ref()?.outcome.solution()
    }

    /// Returns the length that the search proved every solution to have at least.
    pub fn lower_bound(&self) -> Option<u32> {
        self.search.as_ref()?.lower_bound()
    }

    /// Returns the length of the best solution known, whether it was proved shortest, found or stored.
    pub fn upper_bound(&self) -> Option<u32> {
        let searched = self.search.as_ref().and_then(SearchResult::upper_bound);
        let stored = self.precheck.best_stored_length.filter(|_| self.status() != Status::Invalid);
        searched.into_iter().chain(stored).min()
    }

    /// Returns the best solution known. This is `None` if that solution is a stored one that was too long to keep.
    pub fn best_solution(&self) -> Option<&Solution> {
        let upper_bound = self.upper_bound()?;
        match &self.search {
            Some(search) if search.upper_bound() == Some(upper_bound) => search.best_solution(),
            _ => self.precheck.best_stored.as_ref(),
        }
    }

    /// Returns the finder's proof that the level is solvable. There is none once the shortest solution is proved.
    pub fn found(&self) -> Option<&Found> {
        self.search.as_ref()?.found.as_ref()
    }

    /// Returns whether the level is proved to have a solution.
    pub fn is_solvable(&self) -> bool {
        self.upper_bound().is_some() || self.found().is_some()
    }

    /// Returns the limit that ended the search early, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.search.as_ref()?.limit()
    }

    /// Returns the limit that has left an assertion open, if one has. That is the budget only if it was no other.
    pub fn assertion_limit(&self) -> Option<Limit> {
        let open = self.facts.open_assertions(&self.level);
        open.into_iter().map(|(_, limit)| limit).max_by_key(|&limit| limit != Limit::Budget)
    }

    /// Returns the work that the search took.
    pub fn work(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.work)
    }

    /// Makes the level's [`time`](Self::time) include the searches after the main one.
    pub fn update_time(&mut self, clock: Clock) {
        self.search.iter_mut().for_each(|search| search.time = clock.elapsed());
    }

    /// Returns the wall-clock time that the level took, or zero if it needed no search.
    pub fn time(&self) -> Duration {
        self.search.as_ref().map_or(Duration::ZERO, |search| search.time)
    }
}

/// Splits a run's levels into one slice for each file.
pub fn by_file(levels: &[CheckedLevel]) -> impl Iterator<Item = &[CheckedLevel]> {
    levels.chunk_by(|one, other| one.level.shares_file_with(&other.level))
}
