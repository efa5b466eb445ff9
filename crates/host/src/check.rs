//! Checks one level by its game's own rules.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use pargate_gate::assertions;
use pargate_gate::assertions::violation::Violation;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::clock::Clock;
use pargate_gate::memory::MemoryContention;
use pargate_gate::policy::{self, SearchGoal};
use pargate_gate::precheck::Precheck;
use pargate_gate::search::SearchResult;
use pargate_gate::verdict::{Status, Verdict};
use pargate_levels::error::FileError;
use pargate_levels::finding::Fault;
use pargate_levels::level::{CustomLevel, Level, Moves};
use pargate_solver::{Algorithm, DeadEnds, GameError, Limit, Metric, Solution, SolutionCount};

use crate::counter_watch::CounterWatch;
use crate::error::SessionError;
use crate::session::audit::{Audit, Claim};
use crate::session::facts::HostedProver;
use crate::session::search::{SearchPlan, SearchRoot};
use crate::session::{Session, SessionFactory};
use crate::transcript::Transcript;

/// A transcript that includes the states near the start or near the solution covers at least this many moves.
const SURROUNDING_MOVES: usize = 2_000;

const ONLY_SELF_LOOPS: &str = "no move changes the first state; check that the inputs reach the game, and if it \
    keeps its position elsewhere, as in globals, that the rules have `step`, `replay` and a `key` that reads it";

/// How much of a level the [isolation](crate::isolation) check will replay in a fresh process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayScope {
    /// The level is the only one that its rules play, so no other level can affect it.
    Nothing,
    /// The states along the solution, with all their moves. Without a solution, the states near the start.
    Solution,
    /// The states along the solution, and the states near those.
    Surroundings,
}

/// What is left for another session, after a limit has killed a session's process.
#[derive(Default)]
struct Unfinished {
    /// The limit, if it came while the search went on from its first win. A search for par alone then has room.
    limit_after_win: Option<Limit>,
    /// The search, if its finder had a solution. That still has to be checked.
    search: Option<SearchResult>,
}

impl Unfinished {
    fn is_empty(&self) -> bool {
        self.limit_after_win.is_none() && self.search.is_none()
    }
}

/// Returns the level with its verdict, and the transcript of as much of it as `scope` covers.
///
/// With `draws_solution`, the rules also draw each state along the best solution.
///
/// # Panics
///
/// Panics if the level is played by the built-in rules.
pub fn check(
    sessions: SessionFactory,
    level: &Arc<Level>,
    scope: ReplayScope,
    draws_solution: bool,
) -> Result<(CheckedLevel, Option<Transcript>), MemoryContention> {
    let clock = sessions.searcher.start_clock();
    let watch = RefCell::new(CounterWatch::new(sessions, level));
    let should_stop = |depth| watch.borrow_mut().should_stop(depth);
    let unfinished = RefCell::new(Unfinished::default());
    let profile = Cell::new(None);
    let attempt = |earlier: Unfinished| {
        sessions.run(custom(level), |session| {
            unfinished.replace(Unfinished::default());
            let prover = HostedProver::new(session, level.settings, &should_stop);
            let result = check_in(prover, level, scope, &earlier, &mut unfinished.borrow_mut());
            profile.set(profile.take().or_else(|| session.profile()));
            result
        })
    };
    let mut result = attempt(Unfinished::default())?;
    // Each further attempt has less to do than the last, so there are at most three.
    while !unfinished.borrow().is_empty() {
        result = attempt(unfinished.take())?;
    }
    let (mut checked, transcript) = result.unwrap_or_else(|error| (after_error(level, error, clock), None));
    checked.profile = profile.take();
    checked.counters = watch.into_inner().finish(&checked);
    draw(sessions, &mut checked, draws_solution)?;
    Ok((checked, transcript))
}

fn check_in(
    prover: HostedProver,
    level: &Arc<Level>,
    scope: ReplayScope,
    earlier: &Unfinished,
    unfinished: &mut Unfinished,
) -> Result<(CheckedLevel, Option<Transcript>), SessionError> {
    let session = prover.session;
    let mut checked = search_and_audit(&prover, level, earlier, unfinished)?;
    // A result that is not repeatable comes from a limit that killed the process, which can record nothing more.
    let mut transcript = None;
    if checked.is_repeatable() || earlier.search.is_some() {
        check_variants(session, &checked, checked.work())?;
        transcript = (scope != ReplayScope::Nothing).then(|| record(session, &checked, scope)).transpose()?;
    }
    check_assertions(prover, &mut checked)?;
    Ok((checked, transcript))
}

fn check_variants(session: &Session, checked: &CheckedLevel, work: u64) -> Result<(), SessionError> {
    let route = checked.best_solution().map_or_else(Vec::new, Solution::moves);
    session.check_variants(&route, checked.level.settings.algorithm, work)
}

fn check_assertions(mut prover: HostedProver, checked: &mut CheckedLevel) -> Result<(), SessionError> {
    let session = prover.session;
    let searched = checked.search.as_ref().and_then(SearchResult::best_solution);
    prover.known_solutions.extend(searched.into_iter().chain(&checked.precheck.best_stored).cloned());
    assertions::check(checked, &prover)?;
    // These searches may have gone further than the first, to where play depends on a stub.
    if prover.work.get() > 0 && checked.facts.resource_limit().is_none() {
        check_variants(session, checked, prover.work.get())?;
        checked.update_time(session.clock);
    }
    Ok(())
}

/// Has the rules draw each witness and, with `draws_solution`, the best solution. Drawing has sessions of its own, so
/// that it cannot change the verdict.
fn draw(sessions: SessionFactory, checked: &mut CheckedLevel, draws_solution: bool) -> Result<(), MemoryContention> {
    let level = custom(&checked.level);
    if let Some(solution) = checked.best_solution().filter(|_| draws_solution) {
        match sessions.run(level, |session| session.frames(solution))? {
            Ok(frames) => checked.frames = frames,
            Err(error) => checked.drawing_error = Some(error.to_string()),
        }
    }
    for witness in checked.violations.iter_mut().flat_map(Violation::witnesses_mut) {
        match sessions.run(level, |session| session.frames_along(&witness.route))? {
            Ok(frames) => witness.frames = frames,
            Err(error) => checked.drawing_error = Some(error.to_string()),
        }
    }
    Ok(())
}

/// Plays a checked level again, and returns the new transcript.
pub(crate) fn record_again(
    sessions: SessionFactory,
    checked: &CheckedLevel,
    scope: ReplayScope,
) -> Result<Result<Transcript, SessionError>, MemoryContention> {
    sessions.run(custom(&checked.level), |session| record(session, checked, scope))
}

/// Returns the verdict on a level whose session ended in `error`.
pub(crate) fn after_error(level: &Arc<Level>, error: SessionError, clock: Clock) -> CheckedLevel {
    match error {
        SessionError::Failed(failure) => {
            CheckedLevel::new(level, Verdict::RulesFailed(FileError::at(&level.source, level.at, *failure)))
        }
        SessionError::Refused(fault) => {
            policy::judge_without_search(level, Precheck { refusal: Some(fault), ..Precheck::default() })
        }
        SessionError::Stopped(limit) => {
            let mut checked = policy::judge_without_search(level, Precheck::default());
            if checked.needs_search() {
                policy::judge_search(&mut checked, SearchResult::not_started(Metric::Moves, limit, clock));
            }
            checked
        }
    }
}

fn custom(level: &Level) -> &CustomLevel {
    level.custom().expect("the level has its game's own rules")
}

fn search_and_audit(
    prover: &HostedProver,
    level: &Arc<Level>,
    earlier: &Unfinished,
    unfinished: &mut Unfinished,
) -> Result<CheckedLevel, SessionError> {
    let session = prover.session;
    session.check_stubs_at_start()?;
    let mut precheck = Precheck::default();
    for stored in &level.solutions {
        precheck.add_replay(replay(session, &stored.value)?.map_err(Fault::BadMoves), Metric::Moves);
    }
    let root = session.open(&[], level.settings.algorithm)?;
    precheck.starts_won = root.is_won;
    let mut checked = policy::judge_without_search(level, precheck);
    checked.frames = vec![root.frame.clone()];
    if let Some(verdict) = assertions::verdict_without_uses(level).filter(|_| !session.exports("uses")) {
        return Ok(CheckedLevel::new(level, verdict));
    }
    if !checked.needs_search() {
        return Ok(checked);
    }

    let mut search = match &earlier.search {
        Some(search) => search.clone(),
        None => search(prover, root, &mut checked, earlier.limit_after_win, &mut unfinished.limit_after_win)?,
    };
    // An interrupted run starts no process that could check the finder's solution.
    if search.limit() == Some(Limit::Interrupted) {
        search.found = None;
    }
    let mut claim = Claim { solutions: checked.facts.solution_count(), ..Claim::of(&search) };
    if earlier.search.is_some() {
        // This session has a process for the audit, as it would after a budget that ran out.
        claim.limit = Some(Limit::Budget);
    } else if let Some(limit) = search.limit().filter(|_| search.found.is_some() && !search.is_repeatable()) {
        unfinished.search = Some(search).filter(|_| unfinished.limit_after_win.is_none());
        return Err(SessionError::Stopped(limit));
    }
    session.confirm_found(&[], &search)?;
    claim.check_against(&checked.precheck.best_stored)?;
    policy::judge_search(&mut checked, search.clone());
    match checked.status() {
        _ if !checked.relies_on_search() => {}
        Status::Undecided => {}
        Status::Ok => session.audit(claim, Audit::Brief)?,
        _ => session.audit(claim, Audit::Thorough)?,
    }
    Ok(checked)
}

/// Searches for the shortest solution. Adds to `checked` whatever else the same search can prove.
///
/// `limit_after_win` is set if a limit kills the process while it goes on from the first win. Another call then
/// gets it as `earlier_limit`, and searches only for the shortest solution.
fn search<'s>(
    prover: &HostedProver<'_, 's>,
    mut root: SearchRoot<'s>,
    checked: &mut CheckedLevel,
    earlier_limit: Option<Limit>,
    limit_after_win: &mut Option<Limit>,
) -> Result<SearchResult, SessionError> {
    let HostedProver { session, settings, should_stop, .. } = *prover;
    let SearchGoal { algorithm, good_enough } = policy::search_goal(&checked.level);
    if earlier_limit.is_some() {
        checked.facts.solutions = earlier_limit.filter(|_| settings.counts_solutions).map(SolutionCount::undecided);
        checked.facts.dead_ends = earlier_limit.filter(|_| settings.forbids_dead_ends).map(DeadEnds::Undecided);
    } else if algorithm != Algorithm::Any && prover.can_solve_by_exploring() {
        let (dead_ends, solved) = prover.explore().inspect_err(|error| {
            if let SessionError::Stopped(limit @ (Limit::Timeout | Limit::Memory)) = *error {
                *limit_after_win = prover.has_passed_win.get().then_some(limit);
            }
        })?;
        checked.facts.dead_ends = Some(dead_ends);
        if let Some(search) = solved {
            return Ok(search);
        }
        // The process has discarded the root's state in the meantime.
        root = session.open(&[], settings.algorithm)?;
    }
    let plan = SearchPlan {
        runs_finder: true,
        good_enough,
        counts: settings.counts_solutions && earlier_limit.is_none() && algorithm != Algorithm::Any,
        ..SearchPlan::new(algorithm, settings.budget)
    };
    let (search, count) = session.search_until(&root, plan, should_stop)?;
    if let Some(count) = count {
        *limit_after_win = count.limit.filter(|limit| matches!(limit, Limit::Timeout | Limit::Memory));
        checked.facts.solutions = Some(count);
    }
    let has_only_self_loops = search.visited == 1 && search.work > 0;
    checked.rules_advice = root.take_advice().or_else(|| has_only_self_loops.then(|| ONLY_SELF_LOOPS.into()));
    Ok(search)
}

fn record(session: &Session, checked: &CheckedLevel, scope: ReplayScope) -> Result<Transcript, SessionError> {
    let solution = checked.best_solution().map(Solution::moves);
    let min_moves = if scope == ReplayScope::Solution && solution.is_some() { 0 } else { SURROUNDING_MOVES };
    session.transcript(&solution.unwrap_or_default(), checked.level.settings.algorithm, min_moves)
}

/// Replays a stored solution, and returns it or the reason that it does not win.
///
/// A solution in one string is read as names separated by white space, and then as one name for each character.
/// Trying both is sound, because whichever wins is a real solution.
fn replay(session: &Session, stored: &Moves) -> Result<Result<Solution, GameError>, SessionError> {
    let text = match stored {
        Moves::Names(names) => return session.replay(names),
        Moves::Text(text) => text,
    };
    let words: Vec<_> = text.split_whitespace().map(String::from).collect();
    let error = match session.replay(&words)? {
        Ok(solution) => return Ok(Ok(solution)),
        Err(error) => error,
    };
    let characters: Vec<_> = text.split_whitespace().flat_map(str::chars).map(String::from).collect();
    Ok(session.replay(&characters)?.or(Err(error)))
}
