//! Proves and audits the facts that a level's assertions are about, by its game's own rules.

use std::cell::Cell;
use std::collections::BTreeSet;

use pargate_gate::assertions::Prover;
use pargate_gate::search::{SLICE, SearchResult};
use pargate_levels::config::level_settings::LevelSettings;
use pargate_solver::{
    Algorithm, Analysis, DeadEnds, GameFault, GameSearch, Limit, Metric, Options, Outcome, PositionCount, Route,
    Solution, SolutionCount, Without,
};

use super::Session;
use super::audit::{Audit, Claim};
use super::search::SearchPlan;
use crate::error::SessionError;
use crate::game::{HostedGame, PlayOptions};

/// Runs the searches for one level's facts in its session.
pub(crate) struct HostedProver<'a, 's> {
    pub session: &'a Session<'s>,
    pub settings: LevelSettings,
    /// Solutions that have been replayed, with which a search must agree.
    pub known_solutions: Vec<Solution>,
    /// Returns whether a search that has come this far from the start should give up the rest of its budget.
    pub should_stop: &'a dyn Fn(u32) -> bool,
    /// The work of all the searches so far.
    pub work: Cell<u64>,
    /// Whether the last exploration came as far as a shortest solution.
    pub has_passed_win: Cell<bool>,
}

/// Turns the error of a process that a limit has killed into an undecided answer.
fn or_undecided<T>(result: Result<T, SessionError>, undecided: impl Fn(Limit) -> T) -> Result<T, SessionError> {
    match result {
        Err(SessionError::Stopped(limit)) => Ok(undecided(limit)),
        other => other,
    }
}

impl<'a, 's> HostedProver<'a, 's> {
    pub fn new(session: &'a Session<'s>, settings: LevelSettings, should_stop: &'a dyn Fn(u32) -> bool) -> Self {
        Self {
            session,
            settings,
            known_solutions: Vec::new(),
            should_stop,
            work: Cell::new(0),
            has_passed_win: Cell::new(false),
        }
    }

    fn options(&self, budget: u64) -> Options {
        Options::new().algorithm(self.algorithm()).budget(budget)
    }

    /// A fact needs a proof, which a solution from the finder is not.
    fn algorithm(&self) -> Algorithm {
        if self.settings.algorithm == Algorithm::Any { Algorithm::Auto } else { self.settings.algorithm }
    }

    fn play_options(&self) -> PlayOptions {
        PlayOptions { uses_bound: self.settings.algorithm != Algorithm::Bfs, ..PlayOptions::after(&[]) }
    }

    /// Runs an analysis of `game` to its answer.
    fn finish<T: Clone>(&self, game: &HostedGame, analysis: &mut Analysis<T>) -> Result<T, SessionError> {
        let answer = loop {
            match analysis.advance(SLICE).map_err(|error| game.explain(error))? {
                Some(answer) => break answer,
                None if (self.should_stop)(analysis.depth()) => break analysis.stop(Limit::Budget),
                None => self.session.report(game, analysis.memory(), analysis.depth(), analysis.visited()),
            }
        };
        self.work.update(|work| work + analysis.work());
        Ok(answer)
    }

    fn audited_count(&self) -> Result<SolutionCount, SessionError> {
        let root = self.session.open(&[], self.settings.algorithm)?;
        let plan = SearchPlan { counts: true, ..SearchPlan::new(self.algorithm(), self.settings.budget) };
        let (search, count) = self.session.search_until(&root, plan, self.should_stop)?;
        self.work.update(|work| work + search.work);
        let Some(count) = count.filter(|_| search.limit().is_none()) else {
            return Ok(SolutionCount::undecided(search.limit().unwrap_or(Limit::Budget)));
        };
        Claim::of(&search).check_against(&self.known_solutions)?;
        self.session.audit(Claim { solutions: count.exact(), ..Claim::of(&search) }, Audit::Brief)?;
        Ok(count)
    }

    /// Returns whether the search for dead ends begins just as the search for the shortest solution does, so that it
    /// can take the place of that one.
    pub fn can_solve_by_exploring(&self) -> bool {
        let has_bound = self.play_options().uses_bound && self.session.exports("lowerBound");
        self.settings.forbids_dead_ends && !self.settings.counts_solutions && !has_bound
    }

    /// Finds the nearest dead end, and audits that. Also returns the result of the search for the shortest solution,
    /// if it came that far, which still has to be audited.
    pub fn explore(&self) -> Result<(DeadEnds, Option<SearchResult>), SessionError> {
        let game = self.session.game(self.play_options());
        let mut analysis = Analysis::find_dead_end(&game, &self.options(self.settings.budget));
        let dead_ends = self.finish(&game, &mut analysis);
        self.has_passed_win.set(analysis.has_passed_win());
        let dead_ends = dead_ends?;
        let work = analysis.work();
        if let Some(route) = dead_ends.route() {
            let claim = Claim { after: &route.moves(), ..Claim::unsolvable(work) };
            self.session.audit_afresh(claim, Audit::Thorough)?;
        }
        if dead_ends.limit().is_none() && self.session.exports("key") {
            let shortest = analysis.shortest_solution().map(|(solution, _)| solution.length(Metric::Moves));
            self.audit_nearest(dead_ends.route(), shortest, work)?;
        }
        let time = self.session.clock.elapsed();
        let solved = |(solution, work): (&Solution, u64)| SearchResult {
            outcome: Outcome::Solved(solution.clone()),
            found: None,
            metric: Metric::Moves,
            work,
            visited: analysis.visited(),
            time,
        };
        Ok((dead_ends, analysis.shortest_solution().map(solved)))
    }

    /// Explores again without trust in the key, and fails if that finds a nearer dead end than `claimed`, or a
    /// win below `shortest`. That makes it the audit of the shortest solution too.
    fn audit_nearest(&self, claimed: Option<&Route>, shortest: Option<u32>, work: u64) -> Result<(), SessionError> {
        let game = self.session.game(PlayOptions { uses_key: false, ..PlayOptions::after(&[]) });
        let mut audit = Analysis::audit_dead_ends(&game, shortest.unwrap_or(0), Audit::Brief.budget(work));
        let found = self.finish(&game, &mut audit)?;
        self.session.audited_work.set(shortest.map_or(0, |_| audit.work()));
        let cost = |route: &Route| route.length(Metric::Moves);
        match found.filter(|found| claimed.is_none_or(|claimed| cost(found) < cost(claimed))) {
            Some(nearer) => Err(GameFault::OverlookedDeadEnd.after(&nearer.moves()).into()),
            None => Ok(()),
        }
    }

    fn audited_search_without(&self, mechanic: &str, seen: &mut BTreeSet<String>) -> Result<Outcome, SessionError> {
        let game = self.session.game(PlayOptions { names_mechanics: true, ..self.play_options() });
        let without = Without::new(&game, &[mechanic]);
        let mut search = GameSearch::new(&without, &self.options(self.settings.budget));
        let outcome = self.session.finish(&game, &mut search, self.should_stop)?;
        self.work.update(|work| work + search.work());
        seen.extend(without.mechanics_seen());
        if outcome.limit().is_some() {
            return Ok(outcome);
        }
        let mut bypasses = Vec::new();
        for solution in &self.known_solutions {
            bypasses.extend(super::replay(&game, &without, &solution.moves())?);
        }
        let lower_bound = outcome.lower_bound(Metric::Moves);
        let claim = Claim { lower_bound, without: Some(mechanic), ..Claim::unsolvable(search.work()) };
        claim.check_against(&bypasses)?;
        // Only a search that found no bypass can turn the gate green, so that one gets the thorough audit.
        self.session.audit_afresh(claim, if lower_bound.is_none() { Audit::Thorough } else { Audit::Brief })?;
        Ok(outcome)
    }
}

impl Prover for HostedProver<'_, '_> {
    type Error = SessionError;

    fn count_solutions(&self) -> Result<SolutionCount, SessionError> {
        or_undecided(self.audited_count(), SolutionCount::undecided)
    }

    fn find_dead_end(&self) -> Result<DeadEnds, SessionError> {
        or_undecided(self.explore().map(|(dead_ends, _)| dead_ends), DeadEnds::Undecided)
    }

    fn count_positions(&self, budget: u64, seen: &mut BTreeSet<String>) -> Result<PositionCount, SessionError> {
        let game =
            self.session.game(PlayOptions { names_mechanics: self.session.exports("uses"), ..PlayOptions::after(&[]) });
        let observed = Without::new(&game, &[]);
        // A mechanic that every solution needs is in each known solution, so none is missed if the count ends early.
        let replayed =
            self.known_solutions.iter().try_for_each(|it| super::replay(&game, &observed, &it.moves()).map(drop));
        let mut analysis = Analysis::count_positions(&observed, &self.options(budget));
        let count = replayed.and_then(|()| self.finish(&game, &mut analysis));
        seen.extend(observed.mechanics_seen());
        or_undecided(count, |limit| PositionCount { reachable: 1, lost: 0, limit: Some(limit) })
    }

    fn search_without(&self, mechanic: &str, seen: &mut BTreeSet<String>) -> Result<Outcome, SessionError> {
        or_undecided(self.audited_search_without(mechanic, seen), |limit| Outcome::Undecided { limit, lower_bound: 0 })
    }
}
