//! The problems of a run, in the order in which reports give them.

use super::run::Run;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::verdicts;

/// Those of whole files first, then the levels' in order. The levels that an interrupted run never began are left
/// to its summary, since they would bury what it has proved.
pub(super) fn all(run: &Run) -> impl Iterator<Item = Diagnostic> {
    let begun = verdicts::levels(&run.levels).filter(|(it, _)| !it.verdict.is_interrupted() || it.verdict.work() > 0);
    of_files(run).into_iter().chain(begun.flat_map(|(_, diagnostics)| diagnostics))
}

pub(super) fn of_files(run: &Run) -> Vec<Diagnostic> {
    let errors = run.errors.iter().map(Diagnostic::of_file);
    let warnings = run.warnings.iter().map(Diagnostic::of_warning);
    let snapshot = run.stale_snapshot().map(|change| Diagnostic::of_snapshot(&change.file, &change.diff));
    errors.chain(warnings).chain(snapshot).collect()
}
