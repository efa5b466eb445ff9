//! The one line that sums up a run.

use std::collections::BTreeSet;

use super::Run;
use crate::gate::Status;
use crate::text::count;

pub(super) fn line(run: &Run) -> String {
    let statuses = Status::ALL.into_iter().filter(|&status| run.count(status) > 0);
    let mut parts: Vec<_> = statuses.map(|status| format!("{} {status}", run.count(status))).collect();
    if !run.errors.is_empty() {
        parts.push(count(run.errors.len(), "error"));
    }
    let kinds: BTreeSet<_> = run.levels.iter().filter_map(|checked| checked.level.kind).collect();
    let claims: Vec<_> = kinds.iter().map(|kind| format!("standard {kind}, par = fewest moves")).collect();

    let mut line = match run.levels.len() {
        all if run.count(Status::Ok) == all && run.errors.is_empty() => format!("{} ok", count(all, "level")),
        all => format!("{}: {}", count(all, "level"), parts.join(", ")),
    };
    if !claims.is_empty() {
        line += &format!(" ({})", claims.join("; "));
    }
    if let Some(time) = run.time {
        line += &format!(" in {:.2} s", time.as_secs_f64());
    }
    line
}
