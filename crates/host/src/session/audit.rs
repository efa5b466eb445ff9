//! Searches a level again with less trust in its rules, to catch a wrong key or lower bound.

use pargate_gate::search::SearchResult;
use pargate_solver::{Game, GameFault, GameSearch, Limit, Metric, Solution, SolutionCount, Without, audit_budget};

use super::Session;
use crate::error::SessionError;
use crate::game::{HostedGame, PlayOptions};

/// The minimum work of a thorough audit.
const THOROUGH_AUDIT_WORK: u64 = 50_000;
/// A thorough audit does less work if its keys would take more bytes than this, as when each state holds a large table.
const THOROUGH_AUDIT_KEY_BYTES: usize = 16 << 20;

/// How much work an audit may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audit {
    /// The audit for a level that is about to pass. Most levels of most runs get this one, so it must be cheap.
    Brief,
    /// The audit for a level that is about to fail or to have its par written, and for a tool's answer.
    Thorough,
}

impl Audit {
    pub(super) fn budget(self, work: u64) -> u64 {
        audit_budget(work).max(if self == Self::Thorough { THOROUGH_AUDIT_WORK } else { 0 })
    }
}

/// What a search has concluded, for an audit to test.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    /// The moves that lead to the position that was searched.
    pub after: &'a [String],
    /// The mechanic that the search did not use.
    pub without: Option<&'a str>,
    /// The cost that every solution has at least, or `None` if there is no solution.
    pub lower_bound: Option<u32>,
    /// The number of shortest solutions.
    pub solutions: Option<u64>,
    /// The work that the search took, and the limit that ended it.
    pub work: u64,
    pub limit: Option<Limit>,
}

impl Claim<'_> {
    /// Returns the claim of a finished search from the level's start that found no solution.
    pub fn unsolvable(work: u64) -> Self {
        Self { after: &[], without: None, lower_bound: None, solutions: None, work, limit: None }
    }

    /// Returns the claim of a search from the level's start.
    pub fn of(result: &SearchResult) -> Self {
        Self { lower_bound: result.lower_bound(), limit: result.outcome.limit(), ..Self::unsolvable(result.work) }
    }

    /// Fails if the claim rules out a real solution, which shows that the rules' key or lower bound is wrong.
    pub fn check_against<'a>(&self, solutions: impl IntoIterator<Item = &'a Solution>) -> Result<(), SessionError> {
        for solution in solutions {
            let cost = solution.length(Metric::Moves);
            if self.lower_bound.is_none_or(|bound| cost < bound) {
                return Err(GameFault::OverlookedWin { cost }.after(&solution.moves()).into());
            }
        }
        Ok(())
    }
}

impl Session<'_> {
    /// Audits the claim of the session's last plain search, unless that search was its own audit.
    pub(crate) fn audit(&self, claim: Claim, audit: Audit) -> Result<(), SessionError> {
        // Any limit other than the budget has killed the process, so no audit can be run.
        if let Some(limit) = claim.limit.filter(|&limit| limit != Limit::Budget) {
            return Err(SessionError::Stopped(limit));
        }
        // An audit of the whole search is always enough. An `audited_work` of 0 means that nothing was audited.
        let work_to_audit = audit.budget(claim.work).min(claim.work).max(1);
        if self.audited_work.get() >= work_to_audit { Ok(()) } else { self.audit_afresh(claim, audit) }
    }

    /// Searches again, and fails if that finds a solution which the claim rules out, or another number of them.
    ///
    /// The first try uses neither the lower bound nor the key. If that runs out of work, a second try uses the key.
    pub(super) fn audit_afresh(&self, claim: Claim, audit: Audit) -> Result<(), SessionError> {
        if self.exports("key") && self.audit_with(false, claim, audit)? {
            return Ok(());
        }
        // A search that reached its answer has already given its lower bound a brief audit.
        let is_bound_audited = audit == Audit::Brief && claim.limit.is_none();
        if self.exports("lowerBound") && !is_bound_audited {
            self.audit_with(true, Claim { solutions: None, ..claim }, audit)?;
        }
        Ok(())
    }

    /// Runs one audit. Returns whether it was complete, having visited every state that the claim is about.
    fn audit_with(&self, uses_key: bool, claim: Claim, audit: Audit) -> Result<bool, SessionError> {
        let names_mechanics = claim.without.is_some();
        let game = self.game(PlayOptions { uses_key, names_mechanics, ..PlayOptions::after(claim.after) });
        game.open()?;
        // Long keys may shorten a thorough audit, but never to less than a brief one.
        let keys_that_fit = (THOROUGH_AUDIT_KEY_BYTES / game.key_length()) as u64;
        let affordable = audit_budget(claim.work).max(keys_that_fit);
        let budget = audit.budget(claim.work).min(affordable);
        match claim.without {
            Some(mechanic) => self.run_audit(&game, Without::new(&game, &[mechanic]), claim, budget),
            None => self.run_audit(&game, &game, claim, budget),
        }
    }

    /// Audits `searched`, which is `game` or a part of it.
    fn run_audit(
        &self,
        game: &HostedGame,
        searched: impl Game,
        claim: Claim,
        budget: u64,
    ) -> Result<bool, SessionError> {
        // A count can only be compared with a complete one, which takes at least the work of the claim's own search.
        let mut search = match claim.lower_bound.filter(|_| claim.solutions.is_some() && claim.work <= budget) {
            Some(shortest) => GameSearch::audit_counting(searched, shortest, budget),
            None => GameSearch::audit(searched, claim.lower_bound, budget),
        };
        let outcome = self.finish(game, &mut search, &|_| false)?;
        if let Some((claimed, found)) = claim.solutions.zip(search.solutions().and_then(SolutionCount::exact))
            && claimed != found
        {
            return Err(GameFault::Miscounted { claimed, found }.after(claim.after).into());
        }
        match outcome.limit() {
            None | Some(Limit::Satisfied) => Ok(true),
            Some(Limit::Budget) => Ok(false),
            Some(limit) => Err(SessionError::Stopped(limit)),
        }
    }
}
