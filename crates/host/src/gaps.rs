//! Finds the gaps in a rules module that `pargate init` wrote.
//!
//! Such a module is a guess, and a verdict must not rest on one. So it is not run while it has a [`MARKER`].

use std::sync::Arc;

use pargate_formats::encoding;
use pargate_formats::source_text::{Source, Span};
use pargate_levels::config::rules::{Rules, RulesProgram};
use pargate_levels::error::{Cause, FileError};
use pargate_levels::text::clip;

/// The text that starts each comment about a gap or a guess. It counts wherever it is in the module, so that the check
/// does not depend on parsing the module.
pub const MARKER: &str = "TODO(pargate):";

const MAX_TASK_CHARS: usize = 500;
const MAX_LINE_LIST_CHARS: usize = 200;

#[derive(Debug, thiserror::Error)]
#[error("{}", if task.is_empty() { "this line is marked as unfinished".into() } else { clip(task, MAX_TASK_CHARS) })]
struct Gap {
    /// The words after the marker.
    task: String,
    /// The numbers of all marked lines. Only the first gap has them, so that the advice is given once.
    lines: Option<String>,
}

impl Cause for Gap {
    fn code(&self) -> &'static str {
        "unfinished-rules"
    }

    fn help(&self) -> Option<String> {
        let lines = clip(self.lines.as_ref()?, MAX_LINE_LIST_CHARS);
        Some(format!(
            "the module does not run while it has a `{MARKER}` comment; do what each says, and delete it ({lines})"
        ))
    }
}

/// Returns an error at each marked line of the module. A module that cannot be read fails later, when it is started.
pub(crate) fn errors(rules: &Rules) -> Vec<FileError> {
    let is_module = matches!(rules.program, RulesProgram::Module { .. }) && rules.path.is_file();
    let Some(Ok(bytes)) = is_module.then(|| std::fs::read(&rules.path)) else { return Vec::new() };
    let source = Arc::new(Source::new(&rules.path, encoding::decode(&bytes, None).0));
    let mut starts: Vec<_> = source.text.match_indices(MARKER).map(|(start, _)| start).collect();
    starts.dedup_by_key(|start| source.line(*start));
    let numbers: Vec<_> = starts.iter().map(|&start| source.line(start).to_string()).collect();
    let mut lines = Some(format!("{} {}", if numbers.len() == 1 { "line" } else { "lines" }, numbers.join(", ")));
    let error = |start: usize| {
        let end = start + MARKER.len();
        let task = source.text[end..].lines().next().unwrap_or_default().trim().into();
        FileError::at(&source, Span::new(start..end), Gap { task, lines: lines.take() })
    };
    starts.into_iter().map(error).collect()
}
