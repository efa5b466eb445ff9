//! The problems of a run, in the order in which reports give them.

use super::run::Run;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::verdicts;

/// Those of whole files first, then the levels' in order.
pub(super) fn all(run: &Run) -> impl Iterator<Item = Diagnostic> {
    of_files(run).into_iter().chain(verdicts::levels(&run.levels).flat_map(|(_, diagnostics)| diagnostics))
}

pub(super) fn of_files(run: &Run) -> Vec<Diagnostic> {
    let errors = run.errors.iter().map(Diagnostic::of_file);
    let warnings = run.warnings.iter().map(Diagnostic::of_warning);
    let snapshot = run.stale_snapshot().map(|change| Diagnostic::of_snapshot(&change.file, &change.diff));
    errors.chain(warnings).chain(snapshot).collect()
}
