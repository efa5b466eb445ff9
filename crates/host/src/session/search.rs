//! Runs a session's search for a solution, and its finder.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use pargate_gate::search::{SLICE, SearchResult};
use pargate_solver::{
    Algorithm, Found, Game, GameError, GameFault, GameSearch, Limit, Metric, Options, Outcome, Solution, SolutionCount,
    audit_budget,
};

use super::Session;
use super::audit::{Audit, Claim};
use crate::error::SessionError;
use crate::game::{HostedGame, PlayOptions};
use crate::workers::Workers;

/// Beside a search for the shortest solution, the finder waits until the budget has run out, so that a level which is
/// proved pays nothing for it. In case another limit comes first, it waits at most this long, or half of the timeout.
const MAX_FINDER_DELAY: Duration = Duration::from_secs(60);

/// How to search from a position.
#[derive(Clone, Copy)]
pub struct SearchPlan {
    /// `Any` always runs the finder.
    pub algorithm: Algorithm,
    /// The most moves that the rules may return.
    pub budget: u64,
    /// Whether the finder runs beside `Auto`.
    pub runs_finder: bool,
    /// The length at which the finder may stop shortening its solution.
    pub good_enough: Option<u32>,
    /// Whether to count the shortest solutions too.
    pub counts: bool,
}

impl SearchPlan {
    /// Returns the plan that has nothing but an algorithm and a budget.
    pub fn new(algorithm: Algorithm, budget: u64) -> Self {
        Self { algorithm, budget, runs_finder: false, good_enough: None, counts: false }
    }

    fn options(self) -> Options {
        Options::new()
            .algorithm(self.algorithm)
            .budget(self.budget)
            .also_find(self.runs_finder)
            .good_enough(self.good_enough)
    }
}

/// A position that has been fetched from the rules, and is ready to be searched.
pub struct SearchRoot<'a> {
    game: HostedGame<'a>,
    /// Whether the position is already won.
    pub is_won: bool,
    /// The position as the rules draw it. It is empty if they do not draw.
    pub frame: Vec<String>,
}

impl SearchRoot<'_> {
    /// Returns what the host has seen in a search that would explain why there is no solution.
    pub(crate) fn take_advice(&self) -> Option<String> {
        self.game.take_advice()
    }
}

impl<'a> Session<'a> {
    /// Fetches the position that the moves in `after` lead to. The caller must know that they can be played.
    pub fn open(&self, after: &[String], algorithm: Algorithm) -> Result<SearchRoot<'a>, SessionError> {
        let game = self.game(PlayOptions { uses_bound: algorithm != Algorithm::Bfs, ..PlayOptions::after(after) });
        let (is_won, frame) = game.open()?;
        Ok(SearchRoot { game, is_won, frame })
    }

    /// Searches from a position, without an audit.
    ///
    /// If a limit kills the process, the result is undecided and keeps the bounds that were proved.
    pub fn search(&self, root: &SearchRoot<'a>, plan: SearchPlan) -> Result<SearchResult, SessionError> {
        Ok(self.search_until(root, plan, &|_| false)?.0)
    }

    /// Searches like [`search`](Self::search), but gives up the rest of the budget once `should_stop` returns true for
    /// the lower bound so far. A search that counts and has an answer, or was stopped after its first win, also returns
    /// its count.
    pub(crate) fn search_until(
        &self,
        root: &SearchRoot<'a>,
        plan: SearchPlan,
        should_stop: &dyn Fn(u32) -> bool,
    ) -> Result<(SearchResult, Option<SolutionCount>), SessionError> {
        let finder = self.finder_game(&root.game);
        let create = if plan.counts { GameSearch::counting } else { GameSearch::new };
        let mut search = create(&root.game, &plan.options()).finding_in(&finder);
        search.defer_finder(true);
        let finder_delay = self.clock.timeout().map_or(MAX_FINDER_DELAY, |timeout| MAX_FINDER_DELAY.min(timeout / 2));
        // Without a lower bound, the search is its own audit for as long as the key merges no states that differ.
        if self.exports("key") && (plan.algorithm == Algorithm::Bfs || !self.exports("lowerBound")) {
            root.game.compare_keys();
        }
        // The keys are only compared for as much work as the smallest audit takes.
        let smallest_audit_work = audit_budget(0);
        // An error is not handled here, because the search returns it again when it is next advanced.
        let has_failed = search.advance(smallest_audit_work).is_err();
        let is_own_audit = root.game.stop_comparing_keys() && !has_failed && !finder.has_started();
        self.audited_work.set(if is_own_audit { search.work() } else { 0 });

        // Beside a search for the shortest solution, a failure of the finder only ends the finder.
        let explain = |error| match plan.algorithm {
            Algorithm::Any if finder.has_failed() => finder.explain(error),
            _ => root.game.explain(error),
        };
        let mut outcome = self.run(&root.game, &mut search, explain, |search| {
            search.defer_finder(self.clock.elapsed() < finder_delay);
            if !search.is_finding() {
                finder.release_process();
            }
            should_stop(search.lower_bound())
        })?;
        if let Outcome::Undecided { limit: limit @ Limit::Budget, .. } = &mut outcome {
            *limit = finder.stopped_by().unwrap_or(Limit::Budget);
        }
        let cut_short =
            outcome.limit().filter(|_| search.has_passed_win() && plan.counts).map(SolutionCount::undecided);
        let result = SearchResult {
            outcome,
            found: search.found().cloned(),
            metric: Metric::Moves,
            work: search.work(),
            visited: search.visited(),
            time: self.clock.elapsed(),
        };
        Ok((result, cut_short.or(search.solutions().cloned())))
    }

    /// Returns the finder's instance of a game. It takes a process of its own when it is first played, because starting
    /// or replaying it would discard the other search's states.
    fn finder_game(&self, game: &HostedGame) -> HostedGame<'a> {
        let workers = Workers::new(self.factory.processes, &self.level.rules, self.usage, None);
        let options = PlayOptions { uses_estimate: self.exports("estimate"), ..game.options().clone() };
        HostedGame::new(Rc::new(RefCell::new(workers)), self.level, options, self.is_unbatched)
    }

    /// Searches from the position that `after` leads to, and checks whatever that proves.
    pub fn search_and_audit(&self, after: &[String], plan: SearchPlan) -> Result<SearchResult, SessionError> {
        let audited = self.open(after, plan.algorithm).and_then(|root| {
            let mut result = self.search(&root, plan)?;
            if !result.is_repeatable() {
                // The process is gone, so the finder's solution cannot be checked.
                result.found = None;
            }
            if result.outcome.limit().is_none() {
                self.audit(Claim { after, ..Claim::of(&result) }, Audit::Thorough)?;
            } else if !self.confirm_found(after, &result)? {
                return Ok(result);
            }
            let route = result.best_solution().map_or_else(Vec::new, Solution::moves);
            self.check_variants(&[after, &route].concat(), plan.algorithm, result.work)?;
            Ok(result)
        });
        match audited {
            Err(SessionError::Stopped(limit)) => Ok(SearchResult::not_started(Metric::Moves, limit, self.clock)),
            other => other,
        }
    }

    /// Replays the finder's solution in the main process, where the other checks run. Returns whether there is one.
    pub(crate) fn confirm_found(&self, after: &[String], result: &SearchResult) -> Result<bool, SessionError> {
        let Some(solution) = result.found.as_ref().and_then(Found::solution) else { return Ok(false) };
        match self.replay_after(after, &solution.moves())? {
            Ok(replayed) if replayed == *solution => Ok(true),
            _ => Err(GameFault::Unrepeatable.after(&[after, &solution.moves()].concat()).into()),
        }
    }

    /// Runs a search of `game`, or of a part of it, to its end.
    pub(super) fn finish(
        &self,
        game: &HostedGame,
        search: &mut GameSearch<impl Game>,
        should_stop: &dyn Fn(u32) -> bool,
    ) -> Result<Outcome, SessionError> {
        self.run(game, search, |error| game.explain(error), |search| should_stop(search.lower_bound()))
    }

    fn run<G: Game>(
        &self,
        game: &HostedGame,
        search: &mut GameSearch<G>,
        explain: impl Fn(GameError) -> SessionError,
        should_stop: impl Fn(&mut GameSearch<G>) -> bool,
    ) -> Result<Outcome, SessionError> {
        loop {
            match search.advance(SLICE).map_err(&explain) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) => self.report(game, search.memory(), search.lower_bound(), search.visited()),
                Err(SessionError::Stopped(limit)) => return Ok(search.stop(limit)),
                Err(error) => return Err(error),
            }
            if should_stop(search) {
                return Ok(search.stop(Limit::Budget));
            }
        }
    }
}
