//! Decides when a file in a compiled language is read as a text collection.
//!
//! A board that stands on lines of its own, in a multi-line string, can be read without understanding the code around
//! it. Configs rely on that, so it is tried where reading the file as code fails.

use pargate_formats::format::Format;

use crate::config::level_settings::Policy;
use crate::file::File;
use crate::finding::Severity;
use crate::level::LevelInfo;

/// Whether the file may be read as text. A file that uses a declared constructor is meant to be read as code.
pub(crate) fn applies_to(file: &File) -> bool {
    let words = || file.source.text.split(|it: char| !it.is_alphanumeric() && it != '_');
    let is_used = |constructor: &String| constructor.split('.').all(|name| words().any(|word| word == name));
    matches!(Format::by_extension(&file.source.path), Some(Format::Source(language)) if language.is_compiled())
        && !file.settings.constructors.iter().any(is_used)
}

/// Whether the text alone gives a whole level: a board with no code among its squares, and a par if one is checked.
pub(crate) fn is_complete(level: &LevelInfo) -> bool {
    let has_error = level.findings.iter().any(|finding| finding.fault.severity() == Severity::Error);
    !has_error && (level.par.is_some() || level.settings.policy == Policy::Solvable)
}
