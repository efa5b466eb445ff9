//! Checks one level by its game's own rules.

use std::sync::Arc;

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::clock::Clock;
use pargate_gate::memory::MemoryContention;
use pargate_gate::policy;
use pargate_gate::precheck::Precheck;
use pargate_gate::search::SearchResult;
use pargate_gate::verdict::{Status, Verdict};
use pargate_levels::error::FileError;
use pargate_levels::finding::Fault;
use pargate_levels::level::{CustomLevel, Level, Moves};
use pargate_solver::{GameError, GameFault, Metric, Solution};

use crate::counter_watch::{self, CounterWatch};
use crate::error::SessionError;
use crate::session::{Audit, Session, SessionFactory};
use crate::transcript::Transcript;

/// A transcript that includes the states near the start or near the solution covers at least this many moves.
const SURROUNDING_MOVES: usize = 2_000;

const ONLY_SELF_LOOPS: &str = "no move changes the first state; if the game keeps its position elsewhere, as in \
    globals, the rules need `inputs`, `step`, `replay` and a `key` that reads it";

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
    let result = sessions.run(custom(level), |session| {
        let checked = search_and_audit(session, level, CounterWatch::new(sessions, level))?;
        if checked.is_repeatable() {
            let route = checked.best_solution().map_or_else(Vec::new, Solution::moves);
            session.check_stubs(&route, level.settings.algorithm, checked.work())?;
        }
        // A result that is not repeatable comes from a limit that killed the process, which can record nothing more.
        let needs_transcript = scope != ReplayScope::Nothing && checked.is_repeatable();
        let transcript = needs_transcript.then(|| transcript(session, &checked, scope)).transpose()?;
        Ok((checked, transcript))
    })?;
    let (mut checked, transcript) = result.unwrap_or_else(|error| (after_error(level, error, clock), None));
    checked.counters = counter_watch::after_search(sessions, &checked);
    // Drawing has a session of its own, so that asking for an HTML report cannot change the verdict.
    if let Some(solution) = checked.best_solution().filter(|_| draws_solution) {
        match sessions.run(custom(level), |session| session.frames(solution))? {
            Ok(frames) => checked.frames = frames,
            Err(error) => checked.drawing_error = Some(error.to_string()),
        }
    }
    Ok((checked, transcript))
}

/// Plays a checked level again, and returns the new transcript.
pub(crate) fn record_again(
    sessions: SessionFactory,
    checked: &CheckedLevel,
    scope: ReplayScope,
) -> Result<Result<Transcript, SessionError>, MemoryContention> {
    sessions.run(custom(&checked.level), |session| transcript(session, checked, scope))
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
    session: &Session,
    level: &Arc<Level>,
    mut watch: CounterWatch,
) -> Result<CheckedLevel, SessionError> {
    let mut precheck = Precheck::default();
    for stored in &level.solutions {
        precheck.add_replay(replay(session, &stored.value)?.map_err(Fault::BadMoves), Metric::Moves);
    }
    let root = session.open(&[], level.settings.algorithm)?;
    precheck.starts_won = root.is_won;
    let mut checked = policy::judge_without_search(level, precheck);
    checked.frames = vec![root.frame.clone()];
    if !checked.needs_search() {
        return Ok(checked);
    }

    let search = session.search_until(&root, level.settings.budget, |lower_bound| watch.should_stop(lower_bound))?;
    // A stored solution that the search has ruled out shows that the rules' key or lower bound is wrong.
    if let Some(stored) = &checked.precheck.best_stored {
        let cost = stored.length(Metric::Moves);
        if search.lower_bound().is_none_or(|bound| cost < bound) {
            return Err(GameFault::OverlookedWin { cost }.after(&stored.moves()).into());
        }
    }
    policy::judge_search(&mut checked, search.clone());
    let has_only_self_loops = search.visited == 1 && search.work > 0;
    checked.rules_advice = root.take_advice().or_else(|| has_only_self_loops.then(|| ONLY_SELF_LOOPS.into()));
    match checked.status() {
        _ if !checked.relies_on_search() => {}
        Status::Undecided => {}
        Status::Ok => session.audit(&[], &search, Audit::Brief)?,
        _ => session.audit(&[], &search, Audit::Thorough)?,
    }
    Ok(checked)
}

fn transcript(session: &Session, checked: &CheckedLevel, scope: ReplayScope) -> Result<Transcript, SessionError> {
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
