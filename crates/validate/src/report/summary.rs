//! The one line that sums up a run.

use pargate_formats::paths;
use pargate_levels::config::level_settings::Policy;
use pargate_levels::level::Level;
use pargate_levels::text::count;
use pargate_solver::{Found, Kind};

use super::run::Run;
use crate::gate::verdict::{Checked, Conclusion, Status, Verdict};
use crate::sanitize;

const STORED: &str = "a stored solution alone";
const FOUND: &str = "a found solution";
const PARITY: &str = "parity alone";

pub(super) fn line(run: &Run) -> String {
    let mut parts: Vec<_> = Status::ALL.into_iter().filter_map(|status| tally(run, status)).collect();
    let unmet = run.levels.iter().filter(|checked| checked.unmet_expectation().is_some()).count();
    parts.extend((unmet > 0).then(|| format!("{unmet} against `expect`")));
    parts.extend((run.error_count() > 0).then(|| count(run.error_count(), "error")));
    parts.extend(run.stale_snapshot().map(|_| "stale snapshot".into()));

    let levels = count(run.levels.len(), "level");
    let is_all_ok = run.passed() && run.count(Status::Ok) == run.levels.len();
    let mut line = if is_all_ok { format!("{levels} ok") } else { format!("{levels}: {}", parts.join(", ")) };
    let grounds: Vec<_> = run.levels.iter().filter_map(|checked| grounds(&checked.verdict)).collect();
    for means in [STORED, FOUND, PARITY] {
        if let levels @ 1.. = grounds.iter().filter(|&&it| it == means).count() {
            line += &format!(", {levels} by {means}");
        }
    }
    let mut claims: Vec<_> = run.levels.iter().filter_map(|checked| claim(&checked.level)).collect();
    claims.sort();
    claims.dedup();
    if !claims.is_empty() {
        line += &format!(" ({})", claims.join("; "));
    }
    line + &run.time.map_or_else(String::new, |time| format!(" in {:.2} s", time.as_secs_f64()))
}

/// What a level passes by, if that is not its shortest solution.
fn grounds(verdict: &Verdict) -> Option<&'static str> {
    match (&verdict.conclusion, verdict.found()) {
        (Conclusion::OkByStoredSolution, _) => Some(STORED),
        _ if verdict.status() != Status::Ok => None,
        (_, Some(Found::Parity)) => Some(PARITY),
        (_, found) => found.map(|_| FOUND),
    }
}

/// A level's status, with what `expect` makes of it.
pub(super) fn standing(checked: &Checked) -> String {
    let status = checked.verdict.status();
    match checked.unmet_expectation() {
        Some(expected) => format!("{status}, not {expected}"),
        None if checked.is_expected() => format!("{status}, as expected"),
        None => status.to_string(),
    }
}

fn tally(run: &Run, status: Status) -> Option<String> {
    let expected = run.levels.iter().filter(|it| it.is_expected() && it.verdict.status() == status).count();
    match run.count(status) {
        0 => None,
        all if expected == 0 => Some(format!("{all} {status}")),
        all if expected == all => Some(format!("{all} {status} as expected")),
        all => Some(format!("{all} {status} ({expected} as expected)")),
    }
}

/// The rules that a level was played by, and what its par was held to.
fn claim(level: &Level) -> Option<String> {
    let settings = level.settings;
    let own = level.custom();
    let kind = level.kind();
    let departures = [(settings.edge_is_wall, "the edge as a wall"), (settings.spare_goals, "spare goals")];
    let departures: Vec<_> = departures.iter().filter(|it| it.0).map(|it| it.1).collect();
    let rules = match kind {
        None => format!("the rules of {}", sanitize::line(&paths::display(&own?.rules.path))),
        Some(Kind::Sokoban) if !departures.is_empty() => format!("sokoban with {}", departures.join(" and ")),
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
