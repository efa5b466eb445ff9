//! Checks a level that is played by the built-in rules, which are Sokoban's and those of sliding tiles.

use std::sync::Arc;

use pargate_levels::level::Level;
use pargate_solver::{Board, DeadEnds};

use crate::assertions::Prover;
use crate::assertions::boards::BoardProver;
use crate::checked_level::CheckedLevel;
use crate::clock::Clock;
use crate::diagnosis::Diagnosis;
use crate::memory::MemoryContention;
use crate::policy::SearchGoal;
use crate::search::{SearchRequest, SearchResult, Searcher};
use crate::verdict::Status;
use crate::{assertions, policy, stored_solutions};

/// Replays the level's stored solutions, and searches it if they do not settle it. Then diagnoses it if it is
/// unsolvable, or else checks its assertions.
pub fn check(searcher: &Searcher, level: &Arc<Level>, clock: Clock) -> Result<CheckedLevel, MemoryContention> {
    let precheck = stored_solutions::precheck(level, clock);
    let has_no_time_to_search = !precheck.is_complete(level) || clock.is_interrupted();
    let mut checked = policy::judge_without_search(level, precheck);
    let Some(board) = level.board() else { return Ok(checked) };
    if let Some(verdict) = assertions::verdict_without_uses(level) {
        return Ok(CheckedLevel::new(level, verdict));
    }

    if checked.needs_search() {
        let search = match clock.limit() {
            Some(limit) if has_no_time_to_search => SearchResult::not_started(level.settings.metric, limit, clock),
            _ => searcher.search(&request(level, board), clock)?,
        };
        policy::judge_search(&mut checked, search);
    }
    if checked.status() == Status::Unsolvable {
        checked.diagnosis = Diagnosis::new(searcher, board, level.settings, checked.work(), clock)?;
    }
    let request = SearchRequest::new(level, board, level.settings.algorithm);
    assertions::check(&mut checked, &BoardProver { searcher, request, clock })?;
    checked.update_time(clock);
    Ok(checked)
}

/// Finds the nearest dead end of `board`, which is a position of `level`, whether or not the level forbids one.
pub fn find_dead_end(
    searcher: &Searcher,
    level: &Level,
    board: &Board,
    clock: Clock,
) -> Result<DeadEnds, MemoryContention> {
    let request = SearchRequest::new(level, board, level.settings.algorithm);
    BoardProver { searcher, request, clock }.find_dead_end()
}

/// Returns the search that can settle the level under its policy.
fn request<'a>(level: &'a Level, board: &'a Board) -> SearchRequest<'a> {
    let SearchGoal { algorithm, good_enough } = policy::search_goal(level);
    SearchRequest { runs_finder: true, good_enough, ..SearchRequest::new(level, board, algorithm) }
}
