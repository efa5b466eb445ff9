//! Says what is known about a level whose search ended at a limit, and which settings would settle it.

use pargate_levels::config::level_settings::Policy;
use pargate_levels::level::Level;
use pargate_levels::text::{clip, length, quote};
use pargate_solver::{Algorithm, Limit};

use super::diagnostic::Diagnostic;
use super::time_split::add_time_split;
use crate::checked_level::{CheckedLevel, Counter};
use crate::verdict::Status;

pub(super) const NOTHING_WRONG: &str = "this does not mean that anything is wrong with the level";

pub(super) fn undecided(checked: &CheckedLevel) -> Diagnostic {
    let level = &*checked.level;
    let at = level.par.as_ref().map_or(level.at, |par| par.span);
    let message = match checked.is_solvable() {
        true => format!("par is not proved: it is {}", bounds(checked)),
        false => "the search ended before it had a proof".into(),
    };
    Diagnostic::error(level, checked.status().name(), vec![at], message).note(NOTHING_WRONG)
}

/// Describes what is proved about the length of the shortest solution.
fn bounds(checked: &CheckedLevel) -> String {
    let level = &checked.level;
    let lower_bound = checked.lower_bound().unwrap_or(0);
    let length = |steps| length(steps, level.settings.metric);
    match checked.upper_bound() {
        Some(best) => format!("solvable in {}; the shortest is at least {lower_bound}", length(best)),
        None if checked.is_solvable() => {
            format!("solvable, by its parity; the shortest is at least {}", length(lower_bound))
        }
        None => format!("any solution has at least {}", length(lower_bound)),
    }
}

/// Adds the limit that ended the search, and the ways to get past it. `table_name` is how a `level` table of
/// pargate.toml should name the level.
pub(super) fn add_limit_advice(
    diagnostic: Diagnostic,
    checked: &CheckedLevel,
    limit: Limit,
    table_name: &str,
) -> Diagnostic {
    if !checked.counters.is_empty() {
        return add_counter_advice(diagnostic, checked);
    }
    let (ended, helps) = describe_limit(&checked.level, limit, table_name);
    if limit == Limit::Interrupted {
        return diagnostic.note(format!("{ended}; {}", bounds(checked)));
    }
    let are_bounds_in_message = checked.status() == Status::Undecided && checked.is_solvable();
    let note = if are_bounds_in_message { ended } else { format!("{ended}; {}", bounds(checked)) };
    let helps = helps.into_iter().chain(other_settings(checked, &level_table(table_name)));
    helps.fold(add_time_split(diagnostic.note(note), checked, limit), Diagnostic::help)
}

/// Returns what ended a search of the level, and the ways to let it go further.
pub(super) fn describe_limit(level: &Level, limit: Limit, table_name: &str) -> (String, Vec<String>) {
    const KEY_ADVICE: &str = "first check that the rules export a `key` which leaves out whatever does not affect \
        play, such as a move counter; otherwise the search visits the same position many times";
    let budget = level.settings.budget;
    let larger_budget = budget.saturating_mul(4).max(1_000_000);
    let table = level_table(table_name);
    let (ended, help) = match limit {
        Limit::Interrupted => return ("the run was interrupted".into(), Vec::new()),
        Limit::Timeout => ("time ran out".into(), "raise `--timeout`, or leave it out".into()),
        Limit::Memory => ("memory ran out".into(), "raise `--max-memory`".into()),
        _ => (
            format!("the budget of {budget} ran out"),
            format!("raise the budget: `--budget {larger_budget}`, or `budget = {larger_budget}` under {table}"),
        ),
    };
    let key_advice = level.custom().map(|_| KEY_ADVICE.to_owned());
    (ended, key_advice.into_iter().chain([help]).collect())
}

fn level_table(table_name: &str) -> String {
    format!("`[level.{:?}]` in pargate.toml", clip(table_name, 200))
}

/// Says that counters keep the search from finishing, which no higher limit would cure.
pub(super) fn add_counter_advice(diagnostic: Diagnostic, checked: &CheckedLevel) -> Diagnostic {
    let (problem, cure) = describe_counters(&checked.counters);
    let mistake = format!("{}: {problem}", diagnostic.code);
    diagnostic
        .caused_by_rules(&checked.level, &mistake)
        .note(format!("the search was cut short, and {problem}"))
        .help(cure)
}

/// Returns what is wrong with a key that includes these counters, and the cure.
pub fn describe_counters(counters: &[Counter]) -> (String, String) {
    let trend = |it: &Counter| format!("{} only {}", quote(&it.path), if it.is_falling { "falls" } else { "grows" });
    let trends = Vec::from_iter(counters.iter().map(trend)).join(" and ");
    let names = Vec::from_iter(counters.iter().map(|counter| quote(&counter.path))).join(" and ");
    let affect = if counters.len() == 1 { "it affects" } else { "they affect" };
    let problem = format!("no position ever repeats, because {trends}");
    (problem, format!("unless {affect} play, export a `key` that leaves out {names}"))
}

/// Suggests the settings that would settle a level without a longer search. `table` names its table in pargate.toml.
fn other_settings(checked: &CheckedLevel, table: &str) -> Vec<String> {
    let level = &checked.level;
    let settings = level.settings;
    let reaches_par = checked.upper_bound().zip(level.par()).is_some_and(|(best, par)| best <= par);
    let set = |settings: &str, why: &str| format!("or set {settings} under {table}, {why}");
    let reachable = r#"`par-policy = "reachable"`"#;
    let solvable = r#"`par-policy = "solvable"`"#;
    let any = r#"`algorithm = "any"`"#;
    let is_mismatch = checked.status() == Status::ParMismatch;
    match checked.upper_bound() {
        _ if reaches_par && settings.policy == Policy::Exact => vec![set(reachable, "since par can be reached")],
        _ if is_mismatch => vec![],
        _ if reaches_par => vec!["or remove `max-slack`, if a shortcut need not be ruled out".into()],
        Some(best) => vec![
            match settings.policy {
                Policy::Reachable => format!("or make par {best} or more"),
                _ => format!("or make par {best} or more, with {reachable} under {table}"),
            },
            set(solvable, "if par need not be checked"),
        ],
        None if checked.is_solvable() => vec![set(solvable, "if par need not be checked")],
        None if settings.max_slack.is_some() => vec![],
        None => {
            let finder = match settings.can_pass_by_any_solution(level.par()) {
                true => set(any, "which spends the budget on any solution"),
                false if settings.algorithm == Algorithm::Any => set(solvable, "if it only has to be solvable"),
                false => set(&format!("{solvable} and {any}"), "if it only has to be solvable"),
            };
            let has_tried_it = settings.algorithm == Algorithm::Any && settings.can_pass_by_any_solution(level.par());
            let finder = Some(finder).filter(|_| !has_tried_it);
            let store = match settings.policy {
                Policy::Exact => format!(
                    "or store a `solution`, which needs no search with {reachable} or `\"solvable\"` under {table}"
                ),
                _ => "or store a `solution`, which needs no search".into(),
            };
            finder.into_iter().chain([store]).collect()
        }
    }
}
