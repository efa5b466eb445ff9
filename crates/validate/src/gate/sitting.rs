//! Work on one level under its game's own rules, within the level's time and memory.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use pargate_levels::error::Cause;
use pargate_levels::level::CustomLevel;
use pargate_solver::{
    Algorithm, Game, GameError, GameFault, GameSearch, Limit, Metric, Options, Outcome, Solution, Trace, audit_budget,
};

use super::playtest::Transcript;
use super::prover::{Attempt, Clock, Prover, SLICE};
use super::threads::Crowded;
use super::transcript;
use crate::rules::failure::{Failure, Setback, Unusable};
use crate::rules::game::{HostedGame, Mode};
use crate::rules::hosts::Hosts;
use crate::rules::process::Process;

/// The least work of a thorough audit.
const THOROUGH_MOVES: u64 = 50_000;
/// It is less where the keys of so many moves would take more than this, as when each shows a large table.
const THOROUGH_KEY_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audit {
    /// For a level that is about to pass, which most levels of most runs are.
    Brief,
    /// For a level that is about to fail or have its par written, and for a tool's answer.
    Thorough,
}

impl Audit {
    fn budget(self, work: u64) -> u64 {
        audit_budget(work).max(if self == Self::Thorough { THOROUGH_MOVES } else { 0 })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    pub prover: &'a Prover,
    pub hosts: &'a Hosts,
}

pub(crate) struct Sitting<'a> {
    process: &'a RefCell<Process>,
    level: &'a CustomLevel,
    is_careful: bool,
    clock: Clock,
    usage: &'a Usage,
    /// For this much of its work, the last search went just as an audit would.
    audited_work: Cell<u64>,
}

/// What the thread that watches the process shares with the one that searches.
#[derive(Default)]
struct Usage {
    search_bytes: AtomicU64,
    is_crowded: AtomicBool,
}

/// The rules, ready for one search.
pub(crate) struct Opening<'a> {
    game: HostedGame<'a>,
    algorithm: Algorithm,
    pub is_won: bool,
    pub frame: Vec<String>,
}

impl Referee<'_> {
    /// What `work` gives. If the process dies among several states, it is all done again one state at a time,
    /// to find the moves that lead there.
    pub fn sit<T>(
        self,
        level: &CustomLevel,
        work: impl Fn(&Sitting) -> Result<T, Setback>,
    ) -> Result<Result<T, Setback>, Crowded> {
        let first = self.sit_once(level, false, &work)?;
        if !matches!(&first, Err(Setback::Failed(failure)) if !failure.is_placed) {
            return Ok(first);
        }
        let second = self.sit_once(level, true, &work)?;
        Ok(if matches!(second, Err(Setback::Failed(_))) { second } else { first })
    }

    fn sit_once<T>(
        self,
        level: &CustomLevel,
        is_careful: bool,
        work: impl Fn(&Sitting) -> Result<T, Setback>,
    ) -> Result<Result<T, Setback>, Crowded> {
        let process = match self.hosts.take(&level.rules) {
            Ok(process) => process,
            Err(Unusable::Stopped(limit)) => return Ok(Err(Setback::Stopped(limit))),
            Err(unusable) => {
                let stack = unusable.notes().join("\n");
                let failure = Failure { error: GameError::new(unusable), stack, is_placed: true };
                return Ok(Err(Setback::Failed(Box::new(failure))));
            }
        };
        let clock = self.prover.start_clock();
        let mut allowance = self.prover.allowance(clock);
        let usage = Arc::new(Usage::default());
        let watched = Arc::clone(&usage);
        process.set_guard(Some(Box::new(move |process_bytes| {
            allowance.check(process_bytes + watched.search_bytes.load(Relaxed), 0).unwrap_or_else(|Crowded| {
                watched.is_crowded.store(true, Relaxed);
                Some(Limit::Memory)
            })
        })));
        let process = RefCell::new(process);
        let result =
            work(&Sitting { process: &process, level, is_careful, clock, usage: &usage, audited_work: Cell::new(0) });
        self.hosts.give_back(&level.rules, process.into_inner());
        if usage.is_crowded.load(Relaxed) { Err(Crowded) } else { Ok(result) }
    }
}

impl Sitting<'_> {
    fn game<'a>(&'a self, mode: Mode<'a>) -> HostedGame<'a> {
        HostedGame::new(self.process, self.level, mode, self.is_careful)
    }

    /// The position that `after` leads to, which must be known to be playable.
    pub fn open<'a>(&'a self, after: &'a [String], algorithm: Algorithm) -> Result<Opening<'a>, Setback> {
        let game = self.game(Mode { uses_bound: algorithm != Algorithm::Bfs, ..Mode::after(after) });
        let (is_won, frame) = game.open()?;
        Ok(Opening { game, algorithm, is_won, frame })
    }

    /// A limit that ends the process leaves the search undecided, with what it has proved.
    pub fn search(&self, opening: &Opening, budget: u64) -> Result<Attempt, Setback> {
        let mut search = GameSearch::new(&opening.game, &Options::new().algorithm(opening.algorithm).budget(budget));
        let exports = |name| self.process.borrow().exports(name);
        // Without a bound, the search is its own audit for as long as the key folds no states that differ.
        if exports("key") && (opening.algorithm == Algorithm::Bfs || !exports("lowerBound")) {
            opening.game.compare_keys();
        }
        // An error ends the search, which then gives it again.
        let has_failed = search.advance(audit_budget(0)).is_err();
        let was_key_exact = opening.game.stop_comparing_keys();
        self.audited_work.set(if was_key_exact && !has_failed { search.work() } else { 0 });
        let outcome = self.run(&opening.game, &mut search)?;
        let time = self.clock.elapsed();
        Ok(Attempt {
            outcome,
            found: None,
            metric: Metric::Moves,
            work: search.work(),
            visited: search.visited(),
            time,
        })
    }

    /// The search from the position that `after` leads to, with a second opinion on whatever it decides.
    pub fn decide(&self, after: &[String], algorithm: Algorithm, budget: u64) -> Result<Attempt, Setback> {
        let audited = self.open(after, algorithm).and_then(|opening| {
            let attempt = self.search(&opening, budget)?;
            if attempt.outcome.limit().is_none() {
                self.audit(after, &attempt, Audit::Thorough)?;
            }
            Ok(attempt)
        });
        match audited {
            Err(Setback::Stopped(limit)) => Ok(Attempt::stopped(Metric::Moves, limit, self.clock)),
            other => other,
        }
    }

    pub fn trace(&self, budget: u64) -> Result<Trace, Setback> {
        let game = self.game(Mode::after(&[]));
        let mut search = GameSearch::traced(&game, budget);
        self.run(&game, &mut search)?;
        Ok(search.trace()?)
    }

    fn run(&self, game: &HostedGame, search: &mut GameSearch<&HostedGame>) -> Result<Outcome, Setback> {
        loop {
            match search.advance(SLICE).map_err(|error| game.explain(error)) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) => self.usage.search_bytes.store(search.memory(), Relaxed),
                Err(Setback::Stopped(limit)) => return Ok(search.stop(limit)),
                Err(setback) => return Err(setback),
            }
        }
    }

    /// Fails if a search that trusts less finds a solution which `attempt` has ruled out. It does without the
    /// bound and the key, and if that settles nothing, without the bound alone.
    pub fn audit(&self, after: &[String], attempt: &Attempt, audit: Audit) -> Result<(), Setback> {
        // Any limit but the budget has ended the process, so there can be no second opinion.
        if let Some(limit) = attempt.outcome.limit().filter(|&limit| limit != Limit::Budget) {
            return Err(Setback::Stopped(limit));
        }
        if self.audited_work.get() >= audit.budget(attempt.work).min(attempt.work).max(1) {
            return Ok(());
        }
        let has_key = self.process.borrow().exports("key");
        if has_key && self.second_opinion(Mode { uses_key: false, ..Mode::after(after) }, attempt, audit)? {
            return Ok(());
        }
        // A search that has reached its answer has given its bound a brief audit by itself.
        let is_bound_audited = audit == Audit::Brief && attempt.outcome.limit().is_none();
        if self.process.borrow().exports("lowerBound") && !is_bound_audited {
            self.second_opinion(Mode::after(after), attempt, audit)?;
        }
        Ok(())
    }

    /// Returns whether it has seen every state that is cheaper than the solutions which `attempt` allows.
    fn second_opinion(&self, mode: Mode, attempt: &Attempt, audit: Audit) -> Result<bool, Setback> {
        let game = self.game(mode);
        game.open()?;
        let affordable = audit_budget(attempt.work).max((THOROUGH_KEY_BYTES / game.key_length()) as u64);
        let budget = audit.budget(attempt.work).min(affordable);
        match self.run(&game, &mut GameSearch::audit(&game, attempt.lower_bound(), budget))?.limit() {
            None | Some(Limit::Satisfied) => Ok(true),
            Some(Limit::Budget) => Ok(false),
            Some(limit) => Err(Setback::Stopped(limit)),
        }
    }

    /// How the rules play `route`, and at least so many moves around it.
    pub(super) fn transcript(
        &self,
        route: &[String],
        algorithm: Algorithm,
        least_moves: usize,
    ) -> Result<Transcript, Setback> {
        let game = self.game(Mode { uses_bound: algorithm != Algorithm::Bfs, ..Mode::after(&[]) });
        transcript::of(&game, route, least_moves).map_err(|error| game.explain(error))
    }

    /// These moves as a solution, or why they do not win.
    pub fn replay(&self, names: &[String]) -> Result<Result<Solution, GameError>, Setback> {
        let game = self.game(Mode::after(&[]));
        match pargate_solver::replay(&game, names) {
            Ok(solution) => Ok(Ok(solution)),
            Err(error) if matches!(error.fault, GameFault::NoSuchMove(_) | GameFault::NotWon) => Ok(Err(error)),
            Err(error) => Err(game.explain(error)),
        }
    }

    pub fn frames(&self, solution: &Solution) -> Result<Vec<Vec<String>>, Setback> {
        let game = self.game(Mode { draws: true, ..Mode::after(&[]) });
        Ok(pargate_solver::frames(&game, solution).map_err(|error| game.explain(error))?.collect())
    }

    /// The name and the cost of each move in the position that `after` leads to. A won one has none.
    pub fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, Setback> {
        let game = self.game(Mode::after(after));
        let moves = game.start().and_then(|here| if game.is_won(&here) { Ok(Vec::new()) } else { game.moves(&here) });
        let moves = moves.map_err(|error| game.explain(error))?;
        Ok(moves.into_iter().map(|offer| (offer.name().into(), offer.cost)).collect())
    }
}
