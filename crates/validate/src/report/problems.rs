//! The problems of a run, in the order in which reports give them.

use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_gate::messages::levels::{once_for_each_cause, with_diagnostics};

use super::run::Run;

/// Returns the problems of whole files, and then those of each level.
///
/// Levels that an interrupted run never started are only counted in the summary, since they would bury what it proved.
pub(super) fn all(run: &Run) -> impl Iterator<Item = Diagnostic> {
    let begun = with_diagnostics(&run.levels).filter(|(it, _)| !it.is_interrupted() || it.work() > 0);
    let of_levels = begun.flat_map(|(checked, diagnostics)| diagnostics.into_iter().map(|it| (&*checked.level, it)));
    of_files(run).into_iter().chain(once_for_each_cause(of_levels))
}

pub(super) fn of_files(run: &Run) -> Vec<Diagnostic> {
    let errors = run.errors.iter().map(Diagnostic::of_file);
    let warnings = run.warnings.iter().map(Diagnostic::of_warning);
    let snapshot = run.stale_snapshot().map(|change| Diagnostic::of_snapshot(&change.file, &change.diff));
    errors.chain(warnings).chain(snapshot).collect()
}
