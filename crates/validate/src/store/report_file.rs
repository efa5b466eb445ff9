//! `--report`, which replaces an earlier report and never a file that matters to the gate.

use std::path::Path;

use same_file::Handle;

use super::failure::Failure;
use super::write;
use crate::config::file::FILE_NAME;
use crate::config::settings::Settings;
use crate::error::FileError;
use crate::input::discover::Files;
use crate::input::file::{File, Origin};
use crate::input::{own_report, read};
use crate::paths;

pub(crate) fn save(path: &Path, text: &str, files: &Files, snapshot: Option<&Path>) -> Result<(), FileError> {
    check(path, files, snapshot).map_err(|failure| FileError::new(path, failure))?;
    write::in_place(path, text.as_bytes()).map_err(|error| FileError::new(path, Failure::ReportUnwritable(error)))
}

/// Adds what `addition` gives to GitHub's job summary. It is told the summary's length.
pub(crate) fn append_to_summary(addition: impl FnOnce(usize) -> String) -> Result<(), FileError> {
    const VARIABLE: &str = "GITHUB_STEP_SUMMARY";
    let Some(path) = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()) else { return Ok(()) };
    write::append(path.as_ref(), addition).map_err(|error| FileError::new(VARIABLE, Failure::SummaryUnwritable(error)))
}

fn check(path: &Path, files: &Files, snapshot: Option<&Path>) -> Result<(), Failure> {
    // Opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let target = handle(path);
    let spelled = |path: &Path| paths::absolute(&paths::relative(path, Path::new(".")));
    let is_target = |input: &Path| match &target {
        Some(target) => handle(input).as_ref() == Some(target),
        None => spelled(input) == spelled(path),
    };
    let mut other_inputs = files.other_inputs.iter().chain(&files.excluded).map(AsRef::as_ref).chain(snapshot);
    if other_inputs.any(is_target) {
        return Err(Failure::ReportOverInput);
    }
    if path.ends_with(FILE_NAME) {
        return Err(Failure::ReportOverData);
    }
    if target.is_none() {
        return Ok(());
    }

    let holds_no_level = |file: &File| read::whole(file).is_ok_and(|content| content.is_empty());
    if let Some(input) = files.files.iter().find(|file| is_target(&file.source.path)) {
        // A report that is kept among the levels is found with them.
        let is_report = input.bytes.is_empty() || own_report::is_one(&input.source.text) && holds_no_level(input);
        return if is_report && input.origin == Origin::Found { Ok(()) } else { Err(Failure::ReportOverInput) };
    }
    // A file that was not read may be excluded, or be one that a broken config would have named.
    let Ok(old) = File::open(path, Settings::default(), Origin::Found) else { return Ok(()) };
    let is_report = old.bytes.is_empty() || own_report::is_one(&old.source.text);
    let holds_levels = read::whole(&old).is_ok_and(|content| !content.is_empty());
    let may_matter = files.has_bad_config || files.excludes(path) || holds_levels;
    if may_matter && !is_report { Err(Failure::ReportOverData) } else { Ok(()) }
}
