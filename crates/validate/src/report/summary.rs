//! The one line that sums up a run.

use pargate_formats::paths;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::verdict::Status;
use pargate_levels::config::level_settings::Policy;
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::{clip, count};
use pargate_solver::{Found, Kind};

use super::run::Run;

// The kinds of evidence, other than a shortest solution, by which a level can pass.
const STORED: &str = "a stored solution alone";
const FOUND: &str = "a found solution";
const PARITY: &str = "parity alone";

const MAX_STUBS_CHARS: usize = 500;

/// Returns the summary, such as `3 levels: 2 ok, 1 par-mismatch (standard sokoban, par = fewest moves)`.
pub(super) fn line(run: &Run) -> String {
    let mut parts: Vec<_> = Status::ALL.into_iter().filter_map(|status| tally(run, status)).collect();
    let unmet = run.levels.iter().filter(|checked| checked.unmet_expectation().is_some()).count();
    parts.extend((unmet > 0).then(|| format!("{unmet} with an unexpected status")));
    parts.extend((run.error_count() > 0).then(|| count(run.error_count(), "error")));
    parts.extend(run.stale_snapshot().map(|_| "stale snapshot".into()));

    let levels = count(run.levels.len(), "level");
    let is_all_ok = run.passed() && run.count(Status::Ok) == run.levels.len();
    let mut line = if is_all_ok { format!("{levels} ok") } else { format!("{levels}: {}", parts.join(", ")) };
    let weaker_evidence: Vec<_> = run.levels.iter().filter_map(weaker_evidence).collect();
    for evidence in [STORED, FOUND, PARITY] {
        if let levels @ 1.. = weaker_evidence.iter().filter(|&&it| it == evidence).count() {
            line += &format!(", {levels} by {evidence}");
        }
    }
    let mut claims: Vec<_> = run.levels.iter().filter_map(|checked| claim(&checked.level)).collect();
    claims.sort();
    claims.dedup();
    claims.extend(assertions(run));
    if !run.stubs_read.is_empty() {
        claims.push(format!("stubs read: {}", sanitize::line(&clip(&run.stubs_read.join(", "), MAX_STUBS_CHARS))));
    }
    if !claims.is_empty() {
        line += &format!(" ({})", claims.join("; "));
    }
    line + &run.time.map_or_else(String::new, |time| format!(" in {:.2} s", time.as_secs_f64()))
}

/// Says how many levels have each kind of assertion, so that a green run shows what it has proved.
fn assertions(run: &Run) -> Option<String> {
    type Setting = (&'static str, fn(&Level) -> bool);
    let kinds: [Setting; 3] = [
        ("requires", |level| !level.requires.is_empty()),
        ("max-solutions", |level| level.settings.max_solutions.is_some()),
        ("dead-ends", |level| level.settings.forbids_dead_ends),
    ];
    let describe = |(name, is_set): Setting| {
        let levels = run.levels.iter().filter(|checked| is_set(&checked.level)).count();
        (levels > 0).then(|| format!("{name} on {levels}"))
    };
    let described: Vec<_> = kinds.into_iter().filter_map(describe).collect();
    (!described.is_empty()).then(|| described.join(", "))
}

/// Returns the evidence by which a level passes, if that is not a shortest solution.
fn weaker_evidence(checked: &CheckedLevel) -> Option<&'static str> {
    match checked.found() {
        _ if checked.status() != Status::Ok => None,
        _ if checked.search.is_none() => Some(STORED),
        Some(Found::Parity) => Some(PARITY),
        found => found.map(|_| FOUND),
    }
}

/// Returns a level's status, and how it compares with the level's `expect` setting.
pub(super) fn status_label(checked: &CheckedLevel) -> String {
    let status = checked.status();
    match checked.unmet_expectation() {
        Some(expected) => format!("{status}, not {expected}"),
        None if checked.is_known_failure() => format!("{status}, as expected"),
        None => status.to_string(),
    }
}

fn tally(run: &Run, status: Status) -> Option<String> {
    let expected = run.levels.iter().filter(|it| it.is_known_failure() && it.status() == status).count();
    match run.count(status) {
        0 => None,
        all if expected == 0 => Some(format!("{all} {status}")),
        all if expected == all => Some(format!("{all} {status} as expected")),
        all => Some(format!("{all} {status} ({expected} as expected)")),
    }
}

/// Describes the rules that a level was played by, and what its par was checked against.
fn claim(level: &Level) -> Option<String> {
    let settings = level.settings;
    let custom = level.custom();
    let kind = level.kind();
    let variants = [(settings.edge_is_wall, "the edge as a wall"), (settings.spare_goals, "spare goals")];
    let variants: Vec<_> = variants.into_iter().filter_map(|(is_set, words)| is_set.then_some(words)).collect();
    let rules = match kind {
        None => format!("the rules of {}", sanitize::line(&paths::display(&custom?.rules.path))),
        Some(Kind::Sokoban) if !variants.is_empty() => format!("sokoban with {}", variants.join(" and ")),
        Some(kind) => format!("standard {kind}"),
    };
    Some(match settings.policy {
        Policy::Exact => format!("{rules}, par = fewest {}", settings.metric),
        Policy::Reachable => {
            let slack = settings.max_slack.map_or_else(String::new, |slack| format!(" by at most {slack}"));
            format!("{rules}, par >= fewest {}{slack}", settings.metric)
        }
        Policy::Solvable => format!("{rules}, solvable"),
    })
}
