//! The one line that sums up a run.

use pargate_solver::Kind;

use super::run::Run;
use crate::config::terms::Policy;
use crate::gate::verdict::{Checked, Conclusion, Status};
use crate::input::level::Level;
use crate::text::count;
use crate::{inert, paths};

pub(super) fn line(run: &Run) -> String {
    let statuses = Status::ALL.into_iter().filter(|&status| run.count(status) > 0);
    let mut parts: Vec<_> = statuses.map(|status| format!("{} {status}", run.count(status))).collect();
    parts.extend((run.error_count() > 0).then(|| count(run.error_count(), "error")));
    parts.extend(run.stale_snapshot().map(|_| "stale snapshot".into()));

    let levels = count(run.levels.len(), "level");
    let mut line = if run.passed() { format!("{levels} ok") } else { format!("{levels}: {}", parts.join(", ")) };
    let by_stored = |it: &&Checked| matches!(it.verdict.conclusion, Conclusion::OkByStoredSolution);
    if let unsearched @ 1.. = run.levels.iter().filter(by_stored).count() {
        line += &format!(", {unsearched} by a stored solution alone");
    }
    let mut claims: Vec<_> = run.levels.iter().filter_map(|checked| claim(&checked.level)).collect();
    claims.sort();
    claims.dedup();
    if !claims.is_empty() {
        line += &format!(" ({})", claims.join("; "));
    }
    line + &run.time.map_or_else(String::new, |time| format!(" in {:.2} s", time.as_secs_f64()))
}

/// The rules that a level was played by, and what its par was held to.
fn claim(Level { own, kind, terms, .. }: &Level) -> Option<String> {
    let departures = [(terms.edge_is_wall, "the edge as a wall"), (terms.spare_goals, "spare goals")];
    let departures: Vec<_> = departures.iter().filter(|it| it.0).map(|it| it.1).collect();
    let rules = match *kind {
        None => format!("the rules of {}", inert::line(&paths::display(&own.as_ref()?.rules.path))),
        Some(Kind::Sokoban) if !departures.is_empty() => format!("sokoban with {}", departures.join(" and ")),
        Some(kind) => format!("standard {kind}"),
    };
    Some(match terms.policy {
        Policy::Exact => format!("{rules}, par = fewest {}", terms.metric),
        Policy::Reachable => format!("{rules}, par >= fewest {}", terms.metric),
        Policy::Solvable => format!("{rules}, solvable"),
    })
}
