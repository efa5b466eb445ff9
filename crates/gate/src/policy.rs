//! Decides a level's verdict from the evidence, under its `par-policy`.
//!
//! [`judge_without_search`] comes first. If that leaves the level undecided, the caller searches it and passes the
//! result to [`judge_search`]. The level's assertions are judged last.

use std::sync::Arc;

use pargate_levels::config::level_settings::{LevelSettings, Policy};
use pargate_levels::finding::{Fault, Severity};
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board};

use crate::checked_level::CheckedLevel;
use crate::precheck::Precheck;
use crate::search::SearchResult;
use crate::verdict::{Mismatch, Status, Verdict};

/// Returns the level with the verdict that needs no search, or else as undecided.
pub fn judge_without_search(level: &Arc<Level>, precheck: Precheck) -> CheckedLevel {
    let mut findings = level.findings.clone();
    findings.extend(precheck.refusal.clone().map(|fault| fault.at(level.at)));
    for (replay, moves) in precheck.replays.iter().zip(&level.solutions) {
        findings.extend(replay.clone().err().map(|fault| fault.at(moves.span)));
    }
    let has_error = findings.iter().any(|finding| finding.fault.severity() == Severity::Error);
    let is_invalid = has_error || matches!(**level, Level::Invalid { .. });
    if precheck.starts_won && !is_invalid {
        findings.push(Fault::StartsSolved.at(level.board_span));
    }
    let verdict = if is_invalid {
        Verdict::Invalid
    } else if let Some(obstacle) = level.board().and_then(Board::obstacle) {
        Verdict::Unsolvable(Some(obstacle))
    } else if is_ok_by_stored_solution(level, &precheck) {
        Verdict::Ok
    } else {
        Verdict::Undecided
    };
    CheckedLevel { findings, precheck, ..CheckedLevel::new(level, verdict) }
}

/// What a search has to find to settle a level under its policy.
#[derive(Clone, Copy)]
pub struct SearchGoal {
    /// The level's algorithm. It is `any` only if a solution alone can pass the level.
    pub algorithm: Algorithm,
    /// The length at which the finder may stop shortening its solution.
    pub good_enough: Option<u32>,
}

/// Returns the goal of the search for a level's verdict.
pub fn search_goal(level: &Level) -> SearchGoal {
    let settings = level.settings;
    let par = level.par();
    // The finder may stop at a solution that settles the verdict. Under `reachable`, that is any solution within par.
    // Under `exact` and `max-slack`, a found solution cannot pass the level, but a short one proves its par wrong.
    let good_enough = match (settings.policy, settings.max_slack) {
        (Policy::Exact, _) => par.map(|par| par.saturating_sub(1)),
        (Policy::Reachable, Some(slack)) => par.map(|par| slack.longest_failing_solution(par)),
        (Policy::Reachable, None) => par,
        (Policy::Solvable, _) => None,
    };
    let algorithm = match settings.algorithm {
        Algorithm::Any if !settings.can_pass_by_any_solution(par) => Algorithm::Auto,
        algorithm => algorithm,
    };
    SearchGoal { algorithm, good_enough }
}

/// Records the search of a level that needed one, and sets the verdict that it proves.
pub fn judge_search(checked: &mut CheckedLevel, search: SearchResult) {
    let level = &checked.level;
    let budget = level.settings.budget;
    if search.limit().is_none() && search.work > budget / 2 {
        checked.findings.push(Fault::NearBudget { work: search.work, budget }.at(level.at));
    }
    checked.verdict = verdict(level, &checked.precheck, &search);
    checked.search = Some(search);
}

/// Changes the verdict on a level whose par is not known to be wrong, if its assertions are broken or open.
pub(crate) fn judge_assertions(checked: &mut CheckedLevel) {
    match checked.verdict {
        Verdict::Ok | Verdict::Undecided if !checked.violations.is_empty() => {
            checked.verdict = Verdict::AssertionFailed
        }
        Verdict::Ok if checked.assertion_limit().is_some() => checked.verdict = Verdict::AssertionUndecided,
        _ => {}
    }
    // Where a count is only reported, nothing else would say that it is missing.
    let settings = checked.level.settings;
    let is_only_reported = settings.max_solutions.is_none() && !settings.analyzes && checked.status() == Status::Ok;
    if let Some(limit) = checked.facts.solutions.as_ref().and_then(|count| count.limit).filter(|_| is_only_reported) {
        checked.findings.push(Fault::NotCounted(limit).at(checked.level.at));
    }
}

/// Judges a level again after `--fix`. Only its par has changed, so the earlier evidence still holds.
pub fn judge_after_fix(level: &Arc<Level>, earlier: CheckedLevel) -> CheckedLevel {
    if earlier.rules_error().is_some() {
        return CheckedLevel::new(level, earlier.verdict);
    }
    let CheckedLevel { verdict, precheck, search, facts, violations, diagnosis, frames, drawing_error, .. } = earlier;
    let mut checked = CheckedLevel { facts, diagnosis, frames, drawing_error, ..judge_without_search(level, precheck) };
    match search {
        _ if !checked.needs_search() => {}
        Some(search) => judge_search(&mut checked, search),
        // Another process edited this par during `--fix` and has checked the new one, so the earlier verdict stays.
        None => checked.verdict = verdict,
    }
    checked.violations = violations;
    judge_assertions(&mut checked);
    checked
}

fn is_ok_by_stored_solution(level: &Level, precheck: &Precheck) -> bool {
    let meets_policy = |stored_length| match level.settings.policy {
        Policy::Exact => false,
        // `max-slack` forbids shortcuts, and only a search can rule those out.
        Policy::Reachable => level.par().is_some_and(|par| stored_length <= par) && level.settings.max_slack.is_none(),
        Policy::Solvable => true,
    };
    precheck.is_complete(level) && precheck.best_stored_length.is_some_and(meets_policy)
}

fn verdict(level: &Level, precheck: &Precheck, search: &SearchResult) -> Verdict {
    let Some(lower_bound) = search.lower_bound() else { return Verdict::Unsolvable(None) };
    let upper_bound = search.upper_bound().into_iter().chain(precheck.best_stored_length).min();
    let bounds = Bounds { lower: lower_bound, upper: upper_bound };
    let is_solvable = upper_bound.is_some() || search.found.is_some();
    let lacks_par = level.par.is_none() && level.settings.policy != Policy::Solvable;
    match mismatch(level, precheck, search.shortest(), bounds) {
        Some(mismatch) => Verdict::ParMismatch(mismatch),
        None if lacks_par && is_solvable => Verdict::MissingPar,
        None if search.shortest().is_some() => Verdict::Ok,
        None if is_solvable && is_ok_within(level, bounds) && precheck.is_complete(level) => Verdict::Ok,
        None => Verdict::Undecided,
    }
}

/// What is proved about the length of the shortest solution.
#[derive(Clone, Copy)]
struct Bounds {
    lower: u32,
    /// The length of the best solution known.
    upper: Option<u32>,
}

/// Returns whether a solvable level meets its policy, wherever between the bounds its shortest solution lies.
fn is_ok_within(level: &Level, bounds: Bounds) -> bool {
    let LevelSettings { policy, max_slack, .. } = level.settings;
    match (policy, level.par()) {
        (Policy::Solvable, _) => true,
        (Policy::Reachable, Some(par)) => {
            let is_reachable = bounds.upper.is_some_and(|length| length <= par);
            let is_within_slack = max_slack.is_none_or(|slack| u64::from(par) <= slack.highest_par(bounds.lower));
            is_reachable && is_within_slack
        }
        (Policy::Exact, Some(par)) => bounds.upper == Some(par) && bounds.lower == par,
        (_, None) => false,
    }
}

/// Returns the proof that par breaks the policy, if the evidence has one.
fn mismatch(level: &Level, precheck: &Precheck, shortest: Option<u32>, bounds: Bounds) -> Option<Mismatch> {
    let policy = level.settings.policy;
    let par = level.par().filter(|_| policy != Policy::Solvable)?;
    if bounds.lower > par {
        return Some(shortest.map_or(Mismatch::LowerBound(bounds.lower), Mismatch::Shortest));
    }
    if policy == Policy::Reachable {
        let best = bounds.upper?;
        let slack = level.settings.max_slack?;
        return (u64::from(par) > slack.highest_par(best)).then_some(Mismatch::Shortcut(best, slack));
    }
    match bounds.upper {
        Some(best) if shortest.is_some() => (best < par).then_some(Mismatch::Shortest(best)),
        Some(best) if best < par && Some(best) == precheck.best_stored_length => Some(Mismatch::StoredSolution(best)),
        Some(best) if best < par => Some(Mismatch::FoundSolution(best)),
        _ => level.board()?.rules_out_length(par).then_some(Mismatch::Parity),
    }
}
