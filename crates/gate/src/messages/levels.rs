//! Says what is wrong with a level, why that is certain, and what to do next.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use pargate_levels::config::level_settings::Policy;
use pargate_levels::level::Level;
use pargate_levels::table_names::TableNames;
use pargate_levels::text::{clip, count, length, quote};
use pargate_solver::{Kind, Metric, Solution, Square};

use super::assertions::{of_open_assertions, of_violation};
use super::diagnostic::Diagnostic;
use super::not_levels;
use super::shared_cause::{self, SharedCause};
use super::undecided::{add_limit_advice, undecided};
use crate::checked_level::{CheckedLevel, by_file};
use crate::diagnosis::repair::Repair;
use crate::verdict::{Mismatch, Status, Verdict};

/// The code for a level that does not have the status that its `expect` setting names.
pub const UNEXPECTED_STATUS: &str = "unexpected-status";

/// Returns each level with the diagnostics about it.
pub fn with_diagnostics<'a>(levels: &'a [CheckedLevel]) -> impl Iterator<Item = (&'a CheckedLevel, Vec<Diagnostic>)> {
    let are_some_played = levels.iter().any(not_levels::is_played);
    let mechanics_seen = levels.iter().flat_map(|checked| &checked.facts.mechanics_seen).map(String::as_str);
    let mechanics_seen = Rc::new(BTreeSet::from_iter(mechanics_seen));
    shared_cause::packs(levels).flat_map(move |pack| {
        // A file of several levels is a pack by itself.
        let may_be_index = are_some_played && by_file(pack).any(not_levels::is_suspected);
        let mut causes = if may_be_index { Vec::new() } else { SharedCause::all_in(pack) };
        let mechanics_seen = Rc::clone(&mechanics_seen);
        let of_file = move |file: &'a [CheckedLevel]| {
            let mechanics_seen = Rc::clone(&mechanics_seen);
            let table_names = TableNames::among(file.iter().map(|checked| &**checked.level));
            file.iter()
                .map(move |checked| (checked, of_level(checked, table_names.of(&checked.level), &mechanics_seen)))
        };
        by_file(pack).flat_map(of_file).map(move |(checked, mut diagnostics)| {
            for diagnostic in &mut diagnostics {
                causes.iter_mut().for_each(|cause| cause.apply(checked, diagnostic));
                if may_be_index {
                    not_levels::advise(pack, diagnostic);
                }
            }
            (checked, diagnostics)
        })
    })
}

/// Keeps only the first diagnostic with each cause, and has it name the other levels with that cause.
pub fn once_for_each_cause<'a>(diagnostics: impl Iterator<Item = (&'a Level, Diagnostic)>) -> Vec<Diagnostic> {
    const MAX_NAMED: usize = 5;
    let mut groups: Vec<(Diagnostic, Vec<&Level>)> = Vec::new();
    let mut group_of_cause = HashMap::new();
    for (level, diagnostic) in diagnostics {
        let first = diagnostic.cause.clone().map(|cause| *group_of_cause.entry(cause).or_insert(groups.len()));
        match first.and_then(|index| groups.get_mut(index)) {
            Some((_, others)) => others.push(level),
            None => groups.push((diagnostic, Vec::new())),
        }
    }
    let merge = |(first, others): (Diagnostic, Vec<&Level>)| {
        if others.is_empty() {
            return first;
        }
        let ids: Vec<_> = others.iter().take(MAX_NAMED).map(|level| quote(&level.id)).collect();
        let more = if others.len() > MAX_NAMED { ", ..." } else { "" };
        first.note(format!("the same goes for {}: {}{more}", count(others.len(), "more level"), ids.join(", ")))
    };
    groups.into_iter().map(merge).collect()
}

/// Returns the diagnostics about one level: its verdict's, its findings' and its violations', in that order.
/// `table_name` is how a `level` table of pargate.toml should name it.
fn of_level(checked: &CheckedLevel, table_name: &str, mechanics_seen: &BTreeSet<&str>) -> Vec<Diagnostic> {
    let main = of_verdict(checked, table_name);
    let findings = checked.findings.iter().map(|finding| Diagnostic::of_finding(&checked.level, finding));
    let violations = checked.violations.iter().map(|violation| of_violation(&checked.level, violation, mechanics_seen));
    // Another failure may have taken the place of the open assertions' own verdict.
    let has_other_failure =
        matches!(checked.status(), Status::ParMismatch | Status::MissingPar | Status::AssertionFailed);
    let open = has_other_failure.then(|| of_open_assertions(checked, table_name)).flatten();
    let downgrade_if = |is_excused: bool| move |it: Diagnostic| if is_excused { it.into_known_failure() } else { it };
    let of_status = main.into_iter().chain(findings).map(downgrade_if(checked.has_expected_status()));
    let of_assertions = violations.chain(open).map(downgrade_if(checked.is_known_failure()));
    of_status.chain(of_assertions).chain(unmet_expectation(checked)).collect()
}

fn unmet_expectation(checked: &CheckedLevel) -> Option<Diagnostic> {
    let expected = checked.unmet_expectation()?;
    let status = checked.status();
    let message = format!("pargate.toml has `expect = \"{expected}\"` for this level, but its status is `{status}`");
    let help = match status {
        Status::Ok => "it has been fixed, so remove that setting".into(),
        _ => format!("fix the level and remove that setting, or make it `expect = \"{status}\"`"),
    };
    Some(Diagnostic::error(&checked.level, UNEXPECTED_STATUS, vec![checked.level.at], message).help(help))
}

/// Describes the level's verdict. Returns `None` for `ok`, and where the findings or the violations explain it.
fn of_verdict(checked: &CheckedLevel, table_name: &str) -> Option<Diagnostic> {
    let level = &checked.level;
    let mut diagnostic = match &checked.verdict {
        Verdict::Invalid | Verdict::Ok | Verdict::AssertionFailed => return None,
        Verdict::AssertionUndecided => return of_open_assertions(checked, table_name),
        Verdict::RulesFailed(error) => return Some(Diagnostic::of_rules_error(level, error)),
        Verdict::Unsolvable(Some(obstacle)) => unsolvable(checked, &obstacle.reason, &obstacle.squares),
        Verdict::Unsolvable(None) => {
            let blame = checked.diagnosis.blame.as_deref().unwrap_or_default();
            let reason = describe_blame(blame).unwrap_or("the search ruled out every sequence of moves".into());
            unsolvable(checked, &reason, blame)
        }
        Verdict::ParMismatch(proof) => mismatch(level, *proof)?,
        Verdict::MissingPar => missing_par(checked),
        Verdict::Undecided => undecided(checked),
    };
    if let Some(start) = checked.frames.first() {
        diagnostic = diagnostic.with_start(start);
    }
    if let Some(solution) = checked.shortest_solution().filter(|solution| !solution.moves().is_empty()) {
        diagnostic = diagnostic.note(format!("a shortest solution: {}", moves_to_show(solution)));
        if level.kind() == Some(Kind::Sokoban)
            && level.settings.metric == Metric::Moves
            && level.par() == Some(solution.length(Metric::Pushes))
            && level.par() != Some(0)
        {
            diagnostic =
                diagnostic.help("par equals this solution's pushes; if the game counts pushes, use `--metric pushes`");
        }
    }
    if let Some(solution) = checked.best_solution().filter(|_| checked.found().is_some()) {
        diagnostic = diagnostic.note(format!("a solution, perhaps not the shortest: {}", moves_to_show(solution)));
    }
    Some(match (checked.par_to_write().map(|par| (par, level.edit_for(par))), checked.limit()) {
        (Some((par, Ok(_))), _) => diagnostic.help(format!("set par to {par}, or let `validate --fix` do it")),
        (Some((_, Err(instead))), _) => diagnostic.help(instead.to_string()),
        (_, Some(limit)) => add_limit_advice(diagnostic, checked, limit, table_name),
        _ => diagnostic,
    })
}

/// Returns the solution's moves, cut short if they would fill the screen.
fn moves_to_show(solution: &Solution) -> String {
    const MAX_CHARACTERS: usize = 3000;
    clip(&solution.to_string(), MAX_CHARACTERS).into_owned()
}

fn mismatch(level: &Level, proof: Mismatch) -> Option<Diagnostic> {
    let par = level.par.as_ref()?;
    let length = |steps| length(steps, level.settings.metric);
    let (fact, label) = match proof {
        Mismatch::Shortest(steps) => {
            let bound = if level.settings.policy == Policy::Reachable { "at least " } else { "" };
            (format!("the shortest solution is {}", length(steps)), format!("should be {bound}{steps}"))
        }
        Mismatch::LowerBound(steps) => (format!("every solution has at least {}", length(steps)), "too low".into()),
        Mismatch::StoredSolution(steps) => (format!("the stored solution is {}", length(steps)), "too high".into()),
        Mismatch::FoundSolution(steps) => (format!("the level can be won in {}", length(steps)), "too high".into()),
        Mismatch::Shortcut(steps, slack) => {
            let highest = slack.highest_par(steps);
            let message =
                format!("par is {}, but the level has a shortcut: it can be won in {}", par.value, length(steps));
            let help =
                format!("close the shortcut, or lower par: `max-slack` is {slack}, which allows {highest} at most");
            let diagnostic = Diagnostic::error(level, Status::ParMismatch.name(), vec![par.span], message);
            return Some(diagnostic.label(format!("should be at most {highest}")).help(help));
        }
        Mismatch::Parity => {
            let parity = if par.value % 2 == 0 { "odd" } else { "even" };
            (format!("every solution has an {parity} number of moves"), format!("should be {parity}"))
        }
    };
    let message = format!("par is {}, but {fact}", par.value);
    Some(Diagnostic::error(level, Status::ParMismatch.name(), vec![par.span], message).label(label))
}

fn describe_blame(boxes: &[Square]) -> Option<String> {
    const MAX_NAMED: usize = 4;
    let places = || boxes.iter().map(|square| format!("({square})")).collect::<Vec<_>>().join(" and ");
    Some(match boxes {
        [] => return None,
        [only] => format!("the box at {only} cannot reach a goal, even with no other box in the way"),
        _ if boxes.len() <= MAX_NAMED => {
            format!("the boxes at {} cannot all reach goals, even with all other boxes removed", places())
        }
        _ => format!("{} of its boxes cannot all reach goals, even with all other boxes removed", boxes.len()),
    })
}

fn unsolvable(checked: &CheckedLevel, reason: &str, squares: &[Square]) -> Diagnostic {
    let level = &checked.level;
    let message = format!("it has no solution: {reason}");
    let mut diagnostic = Diagnostic::error(level, Status::Unsolvable.name(), level.spans(squares), message);
    if let Some((board, blame)) = level.board().zip(checked.diagnosis.blame.as_ref()) {
        diagnostic = diagnostic.with_blame(board.rows(), blame);
    }
    if let Some(advice) = &checked.rules_advice {
        return diagnostic.caused_by_rules(level, advice).help(advice);
    }
    match &checked.diagnosis.repair {
        Some(Repair { edit, solution }) => {
            diagnostic.help(format!("to make it solvable, {edit}; one solution is then {}", moves_to_show(solution)))
        }
        None => diagnostic.help("change the board; no par can be right for this one"),
    }
}

fn missing_par(checked: &CheckedLevel) -> Diagnostic {
    let level = &checked.level;
    let shortest = checked.shortest().map_or("not known".into(), |steps| length(steps, level.settings.metric));
    let message = format!("no par is stated; the shortest solution is {shortest}");
    Diagnostic::error(level, checked.status().name(), vec![level.at], message)
}
