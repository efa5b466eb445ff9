//! Recognizes a file that a game's own rules cannot play at all. Beside real levels, that is usually an index of their
//! ids and pars, so the report says that once.

use pargate_levels::finding::Fault;
use pargate_levels::text::count;

use super::diagnostic::Diagnostic;
use crate::checked_level::CheckedLevel;

/// Returns whether a game's own rules played the level without an error.
pub(super) fn is_played(checked: &CheckedLevel) -> bool {
    checked.level.custom().is_some() && !is_unplayable(checked)
}

/// Returns whether the file has several levels, and the rules threw on each of them.
pub(super) fn is_suspected(file: &[CheckedLevel]) -> bool {
    file.len() > 1 && file.iter().all(|checked| is_unplayable(checked) && !checked.is_known_failure())
}

fn is_unplayable(checked: &CheckedLevel) -> bool {
    let is_refused = checked.findings.iter().any(|finding| matches!(finding.fault, Fault::Refused { .. }));
    is_refused || checked.rules_error().is_some()
}

/// Gives the file's failures one cause, and suggests leaving the file out.
pub(super) fn advise(file: &[CheckedLevel], diagnostic: &mut Diagnostic) {
    if !["rules-refused", "rules-failed"].contains(&diagnostic.code) {
        return;
    }
    let name = &file[0].level.source.name;
    diagnostic.cause = Some(name.clone());
    let advice = format!(
        "the rules can play none of the {} in {name}; if that file holds no levels, as with \
         an index of ids and pars, add it to `exclude` in pargate.toml",
        count(file.len(), "item")
    );
    diagnostic.helps.insert(0, advice);
}
